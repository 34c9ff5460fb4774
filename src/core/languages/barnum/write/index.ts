import { applyEdits, type TextEdit } from '../../../base/text/edit';
import { isIdentical } from '../../../model/equal';
import { isJsonArray } from '../../../model/json';
import type { ElementKey, Topology } from '../../../model/model';
import { NO_FILES, withTextOf, type Source } from '../../../model/reading';
import { START_STEP } from '../carried/hand-edits';
import { lower, type LoweredConfig } from '../carried/lower';
import { configJson, stepJson, type Step } from '../config';
import { lowerFor, type BarnumDocument } from '../document';
import { routesIn } from '../document/routes';
import { jsonStamp } from '../folder/lower';
import { ROUTES_FILE } from '../folder/routes';
import { writeLinked } from '../document/links';
import { Patcher, type Pairing } from '../../../model/json5/patch';
import { printJsonFile } from '../../../model/json5/print';
import { childAt } from '../../../model/json5/tree';

/** A whole config in strict JSON, with the files that it links. With `plain` it has no carried data. */
export function printLowered(lowered: LoweredConfig, { plain = false } = {}): Source {
  const wanted = [...lowered.steps].filter(([key, { next }]) => !(plain && key === START_STEP && next.length === 0));
  const steps = wanted.map(([, step]) => stepJson(plain ? { ...step, carried: undefined } : step));
  const text = printJsonFile(configJson(lowered.settings, steps));
  return { format: 'barnum', text, files: writeLinked(NO_FILES, lowered.steps.values()) };
}

export function printBarnum(topology: Topology, { plain = false } = {}): { source: Source; lowered: LoweredConfig } {
  const lowered = lower(topology);
  return { source: printLowered(lowered, { plain }), lowered };
}

/** The edits that make the text say `wanted`. A step that `rewrites` turns down keeps its text. */
export function editsTowards(
  { tree, steps }: BarnumDocument,
  wanted: LoweredConfig,
  rewrites: (key: ElementKey, step: Step) => boolean,
): TextEdit[] {
  const patcher = new Patcher(tree);
  const list = childAt(tree.root, 'steps')?.node;
  if (!list?.children || !isJsonArray(list.value)) {
    return patcher.value(tree.root, configJson(wanted.settings, [...wanted.steps.values()].map(stepJson)));
  }
  // The steps in the text keep their order; a new one goes after the step that it follows in the topology.
  const first: Pairing[] = [];
  const runs = new Map<unknown, Pairing[]>([...steps.values()].map(({ child }) => [child, []]));
  let run = first;
  for (const [key, step] of wanted.steps) {
    const old = steps.get(key)?.child;
    run = runs.get(old) ?? run;
    run.push({ old, value: old && !rewrites(key, step) ? old.node.value : stepJson(step) });
  }
  const pairings = [...first, ...list.children.flatMap((old) => runs.get(old) ?? [{ old, value: old.node.value }])];
  return [...patcher.children(list, pairings), ...patcher.value(tree.root, configJson(wanted.settings, list.value))];
}

/** The routes follow the design, unless they were edited by hand. A step that was added by hand gets its hooks. */
function writeFolderConfig(
  document: BarnumDocument,
  wanted: LoweredConfig,
  changed: ReadonlyMap<ElementKey, Step>,
): Source {
  const rewrites = (key: ElementKey): boolean => changed.has(key) || !document.steps.get(key)?.step.carried;
  const { source } = document;
  const steps = [...wanted.steps].flatMap(([key, step]) => (rewrites(key) ? step : []));
  const text = applyEdits(source.text, editsTowards(document, wanted, rewrites));
  const written = { ...source, text, files: writeLinked(source.files, steps) };
  const stamp = jsonStamp(routesIn(source));
  if (stamp !== document.routesStamp || stamp === jsonStamp(wanted.routes)) return written;
  return withTextOf(written, ROUTES_FILE, printJsonFile(wanted.routes ?? {}));
}

/** `current` is the document's own topology, lowered. */
export function writeBarnum(document: BarnumDocument, current: LoweredConfig, next: Topology): Source {
  const wanted = lowerFor(document, next);
  const changed = new Map([...wanted.steps].filter(([key, step]) => !isIdentical(step, current.steps.get(key))));
  const gone = [...current.steps].filter(([key]) => !wanted.steps.has(key));
  if (changed.size + gone.length === 0 && isIdentical(wanted.settings, current.settings)) return document.source;
  if (wanted.routes) return writeFolderConfig(document, wanted, changed);

  // Steps that share a name share their edges, and carried data refers to other steps: such steps change together.
  const names = new Set([...changed, ...gone].flatMap(([key, step]) => [step.name, current.steps.get(key)?.name]));
  const rewrites = (key: ElementKey, step: Step): boolean =>
    names.has(step.name) || document.steps.get(key)?.step.carried !== undefined;
  const { source } = document;
  const text = applyEdits(source.text, editsTowards(document, wanted, rewrites));
  return { ...source, text, files: writeLinked(source.files, changed.values()) };
}
