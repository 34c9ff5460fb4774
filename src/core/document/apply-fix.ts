import { applyCommand, type Applied } from './apply-command';
import { refuse, type Refusal } from '../model/command';
import { read } from './read';
import { syntaxErrors, type Reading } from '../model/reading';
import { applyEdits, type TextEdit } from '../base/text/edit';
import type { Fix } from '../model/finding';

/** Edits that would break the text are refused. */
export function applyTextEdits(reading: Reading, edits: readonly TextEdit[]): Applied | Refusal {
  const after = read({ ...reading.source, text: applyEdits(reading.source.text, edits) }, reading);
  if (syntaxErrors(after).length > syntaxErrors(reading).length)
    return refuse('This fix would break the text around it, so nothing was changed.');
  const { nodes, edges, schemas } = reading.topology;
  return { reading: after, keys: new Map([...nodes, ...edges, ...schemas].map(({ key }) => [key, key])) };
}

/** Applies a fix to the reading that it was found in. */
export function applyFix(reading: Reading, fix: Fix): Applied | Refusal {
  return 'command' in fix ? applyCommand(reading, fix.command) : applyTextEdits(reading, fix.edits);
}
