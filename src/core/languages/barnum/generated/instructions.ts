import { roleOf } from '../../../meaning/references';
import { HANDED_VALUE, parseCondition, type Operator } from '../../../model/condition';
import { listAt, textAt } from '../../../model/entries';
import { fieldsOf } from '../../../model/fields';
import { edgesInto, nodeNamed } from '../../../model/lookup';
import type { Edge, Topology, TopologyNode } from '../../../model/model';
import { outputOf } from '../../../model/outputs';
import { isHandOff } from '../../../meaning/anchors';
import { exitsOf, firstHop, promptFileOf, type Plan } from './plan';

export const OPENING_LABEL = /^Your (role|job): /;
export const HAND_OFF_HEADING = '## What to return (generated from the topology)';

const quote = (text: string): string => JSON.stringify(text);

function jobOf({ kind, entries }: TopologyNode, isRouted: boolean): string[] {
  const listed = (key: string, lead: string): string[] => {
    const items = listAt(entries, key);
    return items.length > 0 ? [[lead, ...items.map((item) => `- ${item}`)].join('\n')] : [];
  };
  switch (kind) {
    case 'action':
      return [
        'carry out this action.',
        ...listed('source', 'Work from:'),
        ...listed('commands', 'Run, in this order:'),
      ];
    case 'gate':
      return [
        isRouted
          ? 'check the work in your task.'
          : textAt(entries, 'behavior') === 'advisory'
            ? 'check the work in your task. Report what fails, and pass it on either way.'
            : 'check the work in your task. If a check fails, return `[]` to stop this branch.',
        ...listed('run', 'Run:'),
        ...listed('checks', 'Check:'),
      ];
    case 'human':
      return ['put this to a person and wait for the answer. Do not decide for them.'];
    case 'group':
      return [
        'hold a discussion, speaking for each member in turn.',
        ...listed('members', 'Members:'),
        ...listed('max-rounds', 'The most rounds to hold:'),
        ...listed('termination', 'Stop when:'),
      ];
    default:
      return ['coordinate the workflow and decide what happens next.'];
  }
}

/** The paragraph before the prompt: an agent's role, or the job of a node that Barnum has no kind for. */
export function openingOf(topology: Topology, node: TopologyNode, { isRouted = false } = {}): string | undefined {
  const description = textAt(node.entries, 'description');
  if (node.kind === 'agent') {
    const role = [roleOf(topology, node.name)?.value, topology.root && description].filter(Boolean).join('\n');
    const file = promptFileOf(node.entries);
    const job = file && `Your job: follow the instructions in the file ${file}.`;
    return [role && `Your role: ${role}`, job].filter(Boolean).join('\n') || undefined;
  }
  const [job, ...details] = jobOf(node, isRouted);
  return [`Your job: ${job}`, ...(description ? [description] : []), ...details].join('\n');
}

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
