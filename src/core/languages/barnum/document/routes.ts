import { deepEqual } from 'fast-equals';
import type { ReaderFinding } from '../../../model/finding';
import type { Json } from '../../../model/json';
import { childAt, isTree } from '../../../model/json5/tree';
import type { Source } from '../../../model/reading';
import { START_STEP } from '../carried/hand-edits';
import type { LoweredConfig } from '../carried/lower';
import { ROUTES_FILE, SCRIPT_FILE } from '../folder/routes';
import type { BarnumDocument } from '.';
import { parseLinked } from './links';

/** The files of a folder export that no step links, and that a run needs all the same. */
export const ROUTING_FILES: readonly string[] = [ROUTES_FILE, SCRIPT_FILE];

/** Undefined when the file is missing or is no JSON. */
export function routesIn({ files }: Source): Json | undefined {
  const text = files.get(ROUTES_FILE);
  const tree = text === undefined ? undefined : parseLinked(files, text.replace(/^\uFEFF/, ''));
  return tree && isTree(tree) ? tree.root.value : undefined;
}

/** Where a real run of a folder export would not be the design that is shown. */
export function routingFindings(document: BarnumDocument, wanted: LoweredConfig): ReaderFinding[] {
  const { source, steps, tree } = document;
  const start = childAt(steps.get(START_STEP)?.child.node, 'action', 'script')?.node ?? tree.root;
  const at = { code: null, span: { from: start.from, to: start.to } };
  const findings = ROUTING_FILES.filter((path) => !source.files.has(path)).map((path): ReaderFinding => ({
    ...at,
    rule: 'missing-link',
    severity: 'error',
    message: `The linked file "${path}" is missing.`,
  }));
  const warning = { ...at, rule: 'generated-out-of-date', severity: 'warning' } as const;
  if (source.files.has(ROUTES_FILE) && !deepEqual(routesIn(source), wanted.routes)) {
    const message = `${ROUTES_FILE} no longer says what this design does, and a real run follows ${ROUTES_FILE}. Export the folder again.`;
    findings.push({ ...warning, message });
  }
  for (const [key, { step, child }] of steps) {
    if (deepEqual(step.next, wanted.steps.get(key)?.next ?? step.next)) continue;
    const { from, to } = childAt(child.node, 'next')?.node ?? child;
    const message = `"next" of "${step.name}" no longer matches the design. It does not decide what runs here: ${ROUTES_FILE} does.`;
    findings.push({ ...warning, message, span: { from, to } });
  }
  return findings;
}
