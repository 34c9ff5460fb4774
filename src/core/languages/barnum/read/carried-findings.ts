import { deepEqual } from 'fast-equals';
import type { ReaderFinding, Fix } from '../../../model/finding';
import { inlineLink } from '../../../commands/links';
import type { Span, TextEdit } from '../../../base/text/edit';
import { isJsonObject, member, without, type Json } from '../../../model/json';
import { nodeAt } from '../../../model/lookup';
import type { ElementKey } from '../../../model/model';
import { itemsIn, objectIn, stringIn } from '../../../carried/json';
import { CARRIED_KEY, type Step } from '../config';
import type { BarnumDocument } from '../document';
import { handOffOf } from '../generated/instructions';
import { isHandOff } from '../../../meaning/anchors';
import { exitsOf, planSteps, type Plan } from '../generated/plan';
import { Patcher } from '../../../model/json5/patch';
import { childAt, type JsonNode } from '../../../model/json5/tree';
import { editsTowards } from '../write';
import type { LoweredConfig } from '../carried/lower';
import { namesIn } from '../carried/names';

const MOST_OFFERS = 3;

type Warning = Pick<ReaderFinding, 'rule' | 'message' | 'fixes'> & { readonly span: Span };

function orphanWarnings(patcher: Patcher, step: Step, list: JsonNode | undefined, orphans: readonly Json[]): Warning[] {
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

function linkWarnings(plan: Plan, key: ElementKey, step: JsonNode): Warning[] {
  const node = nodeAt(plan.topology, key);
  if (node?.promptLink === undefined || !exitsOf(plan, node).some(isHandOff) || !handOffOf(plan, node)) return [];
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

/** Warnings about carried data that has no effect, and generated parts that no longer say what the topology does. */
export function carriedFindings(document: BarnumDocument, lowered: () => LoweredConfig): ReaderFinding[] {
  const { topology, tree, edits } = document;
  const steps = [...document.steps].filter(
    ([, { child }]) => member(member(child.node.value, 'action'), CARRIED_KEY) !== undefined,
  );
  if (steps.length === 0) return [];
  const plan = planSteps(topology);
  const patcher = new Patcher(tree);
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

  return steps.flatMap(([key, { step, child }]) => {
    const slot = childAt(child.node, 'action', CARRIED_KEY);
    const span = slot?.key ?? child;
    const warnings = [
      ...orphanWarnings(patcher, step, childAt(slot?.node, 'edges')?.node, edits.orphans.get(key) ?? []),
      ...linkWarnings(plan, key, child.node),
    ];
    if (!step.carried) {
      const message = 'This carried data has a version that this release does not know. It is kept, but has no effect.';
      warnings.push({ rule: 'carried-unreadable', message, span });
    } else if (isOutOfDate(step, lowered().steps.get(key))) {
      const message = `What was generated for "${step.name}" no longer matches the topology.`;
      warnings.push({ rule: 'generated-out-of-date', message, span, fixes: [refresh] });
    }
    const subject = nodeAt(topology, key) ? { key, node: step.name } : {};
    return warnings.map(({ span: { from, to }, ...warning }): ReaderFinding => ({
      ...warning,
      code: null,
      severity: 'warning',
      span: { from, to },
      ...subject,
    }));
  });
}
