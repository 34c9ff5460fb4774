import type { Turn } from '../../../dry-run/attempt';
import { addedPart, dataPart, ownPart, type PromptPart } from '../../../dry-run/prompt';
import { entryAt, listAt, textAt } from '../../../model/entries';
import type { Topology } from '../../../model/model';
import { openingOf } from '../../barnum/generated/instructions';
import { outputSchema } from './output';

export function promptFor(topology: Topology, { node, speaksFor, value }: Turn): PromptPart[] {
  const { entries } = node;
  const script = listAt(entries, node.kind === 'gate' ? 'run' : 'commands').join('\n');
  const opening = script ? undefined : openingOf(topology, node);
  const files = (key: string, title: string): PromptPart[] => ownPart(title, listAt(entries, key).join('\n'), true);
  const schema = outputSchema(topology, speaksFor);
  const isPath = entryAt(entries, 'prompt')?.quoted === true;
  return [
    ...(opening ? [addedPart('Setting', opening)] : []),
    ...ownPart(isPath ? 'Prompt file, which is not opened here' : 'Prompt', textAt(entries, 'prompt'), isPath),
    ...ownPart('Script, which is not run here', script, true),
    ...files('reads', 'Files to read'),
    ...files('writes', 'Files to write'),
    dataPart('Input', value),
    ...(schema === undefined ? [] : [dataPart('The output must fit', schema)]),
  ];
}
