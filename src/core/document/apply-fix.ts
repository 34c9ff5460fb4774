import { applyCommand, type Applied } from './apply-command';
import { isRefusal, refuse, type Refusal } from '../model/command';
import { read } from './read';
import { NO_FILES, syntaxErrors, textOf, withTextOf, type Reading } from '../model/reading';
import { applyEdits } from '../base/text/edit';
import type { Fix } from '../model/finding';

/** A text that has more syntax errors than before is refused. */
function withText(reading: Reading, file: string | undefined, text: string): Applied | Refusal {
  const after = read(withTextOf(reading.source, file, text), reading);
  if (syntaxErrors(after).length > syntaxErrors(reading).length)
    return refuse('This fix would break the text around it, so nothing was changed.');
  const { nodes, edges, schemas } = reading.topology;
  return { reading: after, keys: new Map([...nodes, ...edges, ...schemas].map(({ key }) => [key, key])) };
}

/** Applies a fix to the reading that it was found in. */
export function applyFix(reading: Reading, fix: Fix): Applied | Refusal {
  const text = textOf(reading.source, fix.file);
  if ('edits' in fix) return withText(reading, fix.file, applyEdits(text, fix.edits));
  if (fix.file === undefined) return applyCommand(reading, fix.command);
  const alone = applyCommand(read({ ...reading.source, text, files: NO_FILES }), fix.command);
  return isRefusal(alone) ? alone : withText(reading, fix.file, alone.reading.source.text);
}
