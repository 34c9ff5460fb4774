import type { Turn } from '../../../dry-run/attempt';
import { addedPart, dataPart, ownPart, type PromptPart } from '../../../dry-run/prompt';
import { textAt } from '../../../model/entries';
import { edgesFrom, nodeNamed } from '../../../model/lookup';
import type { Topology } from '../../../model/model';
import { optionOf } from './engine';

export function promptFor(topology: Topology, { node, value }: Turn): PromptPart[] {
  const task = dataPart(textAt(node.entries, 'pre') === undefined ? 'Task' : 'Task, before the pre hook changes it', {
    kind: node.name,
    value,
  });
  if (node.kind === 'action')
    return [...ownPart('Script, which is not run here', textAt(node.entries, 'script'), true), task];
  const timeout = optionOf(topology, node, 'timeout');
  const next = [...new Set(edgesFrom(topology, node.name).map(({ to }) => to))];
  const handOffs = next.map((name) => {
    const schema = nodeNamed(topology, name)?.inputSchema;
    return schema === undefined
      ? addedPart(`A task for ${name}`, 'Its value may be anything.')
      : dataPart(`The value of a task for ${name}`, schema);
  });
  return [
    addedPart(
      'Setting',
      `You are at the step ${node.name}. Nothing from earlier tasks is known to you.${timeout ? ` You have ${timeout} seconds.` : ''}`,
    ),
    ...ownPart('Instructions', textAt(node.entries, 'prompt')),
    addedPart(
      'What to return',
      next.length > 0
        ? 'A JSON array of tasks, each with a "kind" and a "value". It may be empty.'
        : 'No step follows this one, so return [].',
    ),
    ...handOffs,
    task,
  ];
}
