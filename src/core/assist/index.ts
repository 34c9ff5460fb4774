import { refuse, type Refusal } from '../model/command';
import { hasSyntaxError, type Reading } from '../model/reading';
import { slice } from '../base/text/edit';
import { BOM, lineBreakOf } from '../base/text/lines';
import { firstDifference } from '../model/equal';
import { readIn } from '../model/read';

export { foldsIn } from './folding';
export { definitionsAt, occurrenceAt, referencesAt } from './navigate';
export { rename } from './rename';

function commentWords(reading: Reading): string {
  const { comments } = reading.topology.language.editor.outline(reading);
  return comments.map((comment) => slice(reading.source.text, comment).trim().replace(/\s+/g, ' ')).join('\n');
}

/** The text laid out anew, with its comments, line ends and meaning. */
export function formatDocument(reading: Reading): { readonly text: string } | Refusal {
  if (hasSyntaxError(reading)) return refuse('Fix the syntax errors first: broken text cannot be formatted safely.');
  const { source } = reading;
  const { language } = reading.topology;
  if (source.text.includes('\r') && !source.text.includes('\n'))
    return refuse('Its lines end in a lone carriage return. Save it with LF or CRLF line ends first.');
  const lines = language.editor.format(reading);
  const lineBreak = lineBreakOf(source.text);
  const text = (source.text.startsWith(BOM) ? BOM : '') + lines.map((line) => line + lineBreak).join('');
  const after = readIn(language, { ...source, text });
  const isSame = !hasSyntaxError(after) && firstDifference(reading.topology, after.topology) === undefined;
  if (isSame && commentWords(reading) !== commentWords(after))
    return refuse('Formatting would change a comment of this text, so it was left as it is.');
  return isSame ? { text } : refuse('Formatting would change what this text means, so it was left as it is.');
}
