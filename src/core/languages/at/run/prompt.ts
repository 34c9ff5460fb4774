import type { Turn } from '../../../dry-run/attempt';
import { dataPart, ownPart, type PromptPart } from '../../../dry-run/prompt';
import { roleOf } from '../../../meaning/references/roles';
import { entryAt, listAt, textAt } from '../../../model/entries';
import type { Topology } from '../../../model/model';
import { outputSchema } from './output';

export function promptFor(topology: Topology, { node, speaksFor, value }: Turn): PromptPart[] {
  const { entries } = node;
  const script = listAt(entries, node.kind === 'gate' ? 'run' : 'commands').join('\n') || textAt(entries, 'script');
  const files = (key: string, title: string): PromptPart[] => ownPart(title, listAt(entries, key).join('\n'), true);
  const schema = outputSchema(topology, speaksFor);
  const isPath = entryAt(entries, 'prompt')?.quoted === true;
  return [
    ...ownPart('Role', node.kind === 'agent' ? roleOf(topology, node.name)?.value : undefined),
    ...ownPart('Description', textAt(entries, 'description')),
    ...ownPart(isPath ? 'Prompt file, which is not opened here' : 'Prompt', textAt(entries, 'prompt'), isPath),
    ...ownPart('Script, which is not run here', script, true),
    ...files('reads', 'Files to read'),
    ...files('writes', 'Files to write'),
    dataPart('Input', value),
    ...(schema === undefined ? [] : [dataPart('The output must fit', schema)]),
  ];
}
