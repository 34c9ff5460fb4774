import { refuse, type Refusal } from '../model/command';
import { read } from '../document/read';
import { isAtReading } from '../languages/at/read';
import { hasSyntaxError, type Reading } from '../model/reading';
import { BOM, lineBreakOf } from '../base/text/lines';
import { firstDifference } from '../model/equal';
import { completeAt } from '../languages/at/assist/complete';
import { completeBarnum } from '../languages/barnum/assist/complete';
import { formatAt } from '../languages/at/assist/format';
import { formatJson } from '../languages/barnum/assist/format';
import type { Completion } from './suggestion';

export { foldsIn } from './folding';
export { hoverAt } from './hover';
export { definitionsAt, occurrenceAt, referencesAt } from './navigate';
export { rename } from './rename';

const isRefused = ({ findings }: Reading): boolean => findings.some(({ rule }) => rule === 'limit');

export function complete(reading: Reading, offset: number): Completion | undefined {
  if (isRefused(reading)) return undefined;
  return isAtReading(reading) ? completeAt(reading, offset) : completeBarnum(reading, offset);
}

/** The text laid out anew, with its comments, line ends and meaning. */
export function formatDocument(reading: Reading): { readonly text: string } | Refusal {
  if (hasSyntaxError(reading)) return refuse('Fix the syntax errors first: broken text cannot be formatted safely.');
  const { source } = reading;
  const lines = isAtReading(reading) ? formatAt(reading.binding) : formatJson(source.text);
  const lineBreak = lineBreakOf(source.text);
  const text = (source.text.startsWith(BOM) ? BOM : '') + lines.map((line) => line + lineBreak).join('');
  const after = read({ ...source, text });
  const isSame = !hasSyntaxError(after) && firstDifference(reading.topology, after.topology) === undefined;
  return isSame ? { text } : refuse('Formatting would change what this text means, so it was left as it is.');
}
