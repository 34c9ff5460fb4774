import { listed } from '../../../base/text/wording';
import { joinedSources } from '../../../meaning/joins';
import { listAt } from '../../../model/entries';
import { edgesFrom } from '../../../model/lookup';
import type { TopologyNode } from '../../../model/model';
import { HAND_OFF_HEADING } from '../generated/instructions';
import type { FolderPlan } from './plan';

const quote = (text = ''): string => JSON.stringify(text);
const response = (kind: string | undefined, value: string): string =>
  `\`[{"kind": ${quote(kind)}, "value": ${value}}]\``;

function inputInWords({ topology }: FolderPlan, { name }: TopologyNode): string {
  const sources = joinedSources(topology, name).map(quote);
  const joined = ` When several of ${listed(sources)} hand over together, it is an object of their outputs, by name.`;
  return [
    `What you were handed is under \`input\` in your task's value.${sources.length > 1 ? joined : ''}`,
    'If the value has `feedback`, that says why an earlier attempt failed.',
  ].join(' ');
}

function outputInWords(plan: FolderPlan, node: TopologyNode): string {
  const fields = plan.fieldsNeededOf(node).map((field) => `\`${field}\``);
  const shape =
    fields.length > 0 ? `an object with ${fields.join(', ')}` : 'what the next step needs to know of your result';
  const occasion = node.kind === 'gate' ? 'If the work passes' : 'When you are done';
  const own = `${occasion}, return ${response(plan.outputSteps.get(node), 'OUTPUT')}, where OUTPUT is ${shape}.`;
  const standIn =
    ' If the value has `answerAs`, you stand in for another step: use that as the kind, and follow its schema.';
  return plan.jobOf(node).repliesFor.length > 1 ? own + standIn : own;
}

function failureInWords(plan: FolderPlan, node: TopologyNode): string {
  const caught = edgesFrom(plan.topology, node.name).flatMap(({ onError }) => onError || []);
  const types = [...new Set([...caught, ...listAt(node.entries, 'retry', 'non-retryable')])].map(quote);
  const occasion = node.kind === 'gate' ? 'If it does not' : 'If you cannot do the job';
  const typed = types.length > 0 ? ` Where it applies, set \`error\` in that value to ${types.join(' or ')}.` : '';
  return `${occasion}, return ${response(plan.failedStepOf(node), '{"message": WHY}')}.${typed}`;
}

/** The closing part of an agent's instructions. It asks for the agent's own output, and for no decision. */
export const replyInstructions = (plan: FolderPlan, node: TopologyNode): string =>
  [HAND_OFF_HEADING, inputInWords(plan, node), outputInWords(plan, node), failureInWords(plan, node)].join('\n\n');
