import { defined, objectIn } from '../../carried/json';
import { member, type JsonObject } from '../../model/json';
import type { FormatId } from '../../model/model';
import type { Reading } from '../../model/reading';

/** The version of `Topology.spelling`, which holds a note under the id of the language that the note is for. */
const SPELLING_VERSION = 1;

/** What the other language is to carry of how this text is written. */
export function spellingToCarry(reading: Reading): JsonObject | undefined {
  const { id, exchange } = reading.topology.language;
  const note = exchange.spellingOf(reading);
  return note && defined({ version: SPELLING_VERSION, [id]: note });
}

/** How the document was written when it was last in `format`, if it carries that. */
export function spellingCarriedFor({ topology: { spelling } }: Reading, format: FormatId): JsonObject | undefined {
  return member(spelling, 'version') === SPELLING_VERSION ? objectIn(spelling, format) : undefined;
}
