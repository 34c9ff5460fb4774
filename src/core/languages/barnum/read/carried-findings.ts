import { deepEqual } from 'fast-equals';
import type { ReaderFinding, Fix } from '../../../model/finding';
import { inlineLink } from '../../../commands/links';
import type { Span, TextEdit } from '../../../base/text/edit';
import { isJsonObject, member, without } from '../../../model/json';
import { nodeAt } from '../../../model/lookup';
import type { ElementKey } from '../../../model/model';
import { itemsIn, objectIn, stringIn } from '../../../carried/json';
import { CARRIED_KEY, type Step } from '../config';
import type { BarnumDocument } from '../document';
import { handOffOf } from '../generated/instructions';
import { isHandOff } from '../../../meaning/anchors';
import { exitsOf, planSteps } from '../generated/plan';
import { Patcher } from '../../../model/json5/patch';
import { childAt, type JsonNode } from '../../../model/json5/tree';
import { editsTowards } from '../write';
import type { LoweredConfig } from '../carried/lower';
import { namesIn } from '../carried/names';

const MOST_OFFERS = 3;

type Warning = Pick<ReaderFinding, 'rule' | 'message' | 'fixes'> & { readonly span: Span };

/** A step with carried data. */
interface Carrier {
  readonly key: ElementKey;
  readonly step: Step;
  readonly node: JsonNode;
  /** Finds the key that the data stands under. */
  readonly slot: () => Span;
}

function orphanWarnings({ tree, edits }: BarnumDocument, { key, step, node: stepNode }: Carrier): Warning[] {
  const orphans = edits.orphans.get(key);
  if (!orphans?.length) return [];
  const [patcher, list] = [new Patcher(tree), childAt(stepNode, 'action', CARRIED_KEY, 'edges')?.node];
  const records = itemsIn(step.carried, 'edges');
  const described = new Set(namesIn(step.carried));
  const heirs = [...new Set(step.next)].filter((name) => !described.has(name)).slice(0, MOST_OFFERS);
  return orphans.flatMap((record) => {
    const node = list?.children?.[records.indexOf(record)]?.node;
    if (!list || !node || !isJsonObject(record)) return [];
    const offers = (record.onError === undefined ? heirs : []).map((to) => ({
      title: `Attach it to the edge to "${to}"`,
      edits: patcher.value(node, { ...without(record, 'via'), to }),
    }));
    const removal = {
      title: 'Remove the carried data',
      edits: patcher.value(
        list,
        records.filter((other) => other !== record),
      ),
    };
    const message = `"${step.name}" no longer leads to "${stringIn(record, 'to')}", so the data carried for that edge has no effect.`;
    return [{ rule: 'carried-orphan', message, span: childAt(node, 'to')?.node ?? node, fixes: [...offers, removal] }];
  });
}

function linkWarnings({ topology }: BarnumDocument, { key, node: step }: Carrier): Warning[] {
  const node = nodeAt(topology, key);
  if (node?.promptLink === undefined) return [];
  const plan = planSteps(topology);
  if (!exitsOf(plan, node).some(isHandOff) || !handOffOf(plan, node)) return [];
  const message = `Nothing is generated into "${node.promptLink}", so "${node.name}" is not told when to take each edge.`;
  const span = childAt(step, 'action', 'instructions', 'link')?.node ?? step;
  const fixes = [{ title: 'Inline the instructions', command: inlineLink(key, 'promptLink') }];
  return [{ rule: 'linked-instructions', message, span, fixes }];
}

function isOutOfDate(step: Step, wanted: Step | undefined): boolean {
  if (!objectIn(step.carried, 'generated')) return false;
  // Stamps are compared, and not texts, since the user may have written after a generated part.
  return (
    !wanted ||
    !deepEqual(step.carried?.generated, wanted.carried?.generated) ||
    !deepEqual(namesIn(step.carried).toSorted(), namesIn(wanted.carried).toSorted())
  );
}

function findingsOfCarriers(
  { steps, topology }: BarnumDocument,
  warningsOf: (carrier: Carrier) => readonly Warning[],
): ReaderFinding[] {
  return [...steps].flatMap(([key, { step, child }]) => {
    if (member(member(child.node.value, 'action'), CARRIED_KEY) === undefined) return [];
    const subject = nodeAt(topology, key) ? { key, node: step.name } : {};
    const slot = (): Span => childAt(child.node, 'action', CARRIED_KEY)?.key ?? child;
    return warningsOf({ key, step, node: child.node, slot }).map(
      ({ span: { from, to }, ...warning }): ReaderFinding => ({
        ...warning,
        code: null,
        severity: 'warning',
        span: { from, to },
        ...subject,
      }),
    );
  });
}

const UNKNOWN_VERSION =
  'This carried data has a version that this release does not know. It is kept, but has no effect.';

/** Warnings about carried data that has no effect. */
export function carriedFindings(document: BarnumDocument): ReaderFinding[] {
  return findingsOfCarriers(document, (carrier) => [
    ...orphanWarnings(document, carrier),
    ...linkWarnings(document, carrier),
    ...(carrier.step.carried
      ? []
      : [{ rule: 'carried-unreadable', message: UNKNOWN_VERSION, span: carrier.slot() } as const]),
  ]);
}

/** Warnings about generated parts that no longer say what the topology does. */
export function outdatedParts(document: BarnumDocument, lowered: () => LoweredConfig): ReaderFinding[] {
  let refreshing: TextEdit[] | undefined;
  const refresh: Fix = {
    title: 'Generate the out-of-date parts again',
    get edits() {
      return (refreshing ??= editsTowards(
        document,
        lowered(),
        (key) => document.steps.get(key)?.step.carried !== undefined,
      ));
    },
  };
  return findingsOfCarriers(document, ({ key, step, slot }) => {
    if (!step.carried || !isOutOfDate(step, lowered().steps.get(key))) return [];
    const message = `What was generated for "${step.name}" no longer matches the topology.`;
    return [{ rule: 'generated-out-of-date', message, span: slot(), fixes: [refresh] }];
  });
}
