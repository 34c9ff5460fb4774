import { HANDED_VALUE, parseCondition, type Operator } from '../../../model/condition';
import { fieldsOf } from '../../../model/fields';
import { edgesInto, nodeNamed } from '../../../model/lookup';
import type { Edge, Topology, TopologyNode } from '../../../model/model';
import { outputOf } from '../../../model/outputs';
import { isHandOff } from '../../../meaning/anchors';
import { exitsOf, firstHop, type Plan } from './plan';

export const OPENING_LABEL = /^Your (role|job): /;
export const HAND_OFF_HEADING = '## What to return (generated from the topology)';

const quote = (text: string): string => JSON.stringify(text);

const COMPARISONS: Record<Operator, string> = {
  '==': 'is',
  '!=': 'is not',
  '>': 'is greater than',
  '>=': 'is at least',
  '<': 'is less than',
  '<=': 'is at most',
};

function conditionInWords(edge: Edge, when: string): string {
  const condition = parseCondition(when);
  if (!condition) return `this holds: ${when}`;
  const isHanded = condition.node === edge.from || (edge.chosen && condition.node === HANDED_VALUE);
  const owner = isHanded ? 'the value' : `what ${quote(condition.node)} gave`;
  const field = `\`${condition.path.join('.')}\``;
  return `${field} in ${owner} ${COMPARISONS[condition.operator]} ${condition.digits ?? JSON.stringify(condition.value)}`;
}

function exitInWords(plan: Plan, edge: Edge): string {
  const hop = firstHop(plan, edge);
  const target = hop === edge.to ? quote(hop) : `${quote(hop)} (the check before ${quote(edge.to)})`;
  const test = edge.when === undefined ? undefined : conditionInWords(edge, edge.when);
  const occasion = edge.chosen
    ? test
      ? `only if ${test}`
      : 'if you choose'
    : test
      ? `if and only if ${test}`
      : 'always';
  const bound =
    edge.max === undefined ? '' : `, but at most ${edge.max} ${edge.max === 1 ? 'time' : 'times'} in one run`;
  return `- ${target}: ${occasion}${bound}.`;
}

function valueInWords(topology: Topology, node: TopologyNode): string {
  if (node.kind === 'gate') return 'The value is the one in your own task, unchanged.';
  const fields = fieldsOf(outputOf(topology, node)).map(
    ({ name, required }) => `\`${name}\`${required ? '' : ' (optional)'}`,
  );
  if (fields.length > 0) return `The value is your result: an object with ${fields.join(', ')}.`;
  return 'The value is an object with what that step needs to know of your result.';
}

/** The closing part: what to return, to whom and when. Undefined where `next` alone says it all. */
export function handOffOf(plan: Plan, node: TopologyNode): string | undefined {
  const { topology } = plan;
  const placement = plan.gatePlacement(node);
  const exits = exitsOf(plan, node).filter(isHandOff);
  const onlyStep = placement?.forwardsTo ?? plan.gatesAfterEnd(node)[0]?.name;
  if (onlyStep === undefined && exits.length === 0) {
    const endsFlow =
      nodeNamed(topology, node.name) === node && edgesInto(topology, node.name).some(({ chosen }) => !chosen);
    return endsFlow ? `${HAND_OFF_HEADING}\n\nThis step ends its branch. When you are done, return \`[]\`.` : undefined;
  }
  const isFreeChoice = (edge: Edge): boolean =>
    !!edge.chosen && edge.when === undefined && edge.max === undefined && plan.gatesOn(edge).length === 0;
  if (onlyStep === undefined && exits.every(isFreeChoice)) return undefined;
  const lines =
    onlyStep === undefined
      ? exits.map((edge) => exitInWords(plan, edge))
      : [`- ${quote(onlyStep)}: ${placement ? 'if the work may go on' : 'always'}.`];
  const isChosen = onlyStep === undefined && exits.every(({ chosen }) => chosen);
  const mayBeNone =
    plan.gatesAfterEnd(node).length === 0 &&
    exits.every((edge) => edge.chosen || edge.when !== undefined || edge.max !== undefined);
  const closing = [
    ...(isChosen ? [] : [valueInWords(topology, node)]),
    ...(mayBeNone ? ['If none applies, return `[]`.'] : []),
  ];
  return [
    HAND_OFF_HEADING,
    'Return a JSON array with one task, `{"kind": STEP, "value": VALUE}`, for each of these steps that applies:',
    [...new Set(lines)].join('\n'),
    closing.join(' '),
  ].join('\n\n');
}
