import type { Reading } from '../model/reading';
import { identityOf, occurrencesIn, type Occurrence } from './symbols';

export function occurrenceAt(reading: Reading, offset: number): Occurrence | undefined {
  return occurrencesIn(reading).findLast(({ from, to }) => from < to && from <= offset && offset <= to);
}

/** The declarations and uses of what is named at the offset. */
export function referencesAt(reading: Reading, offset: number): Occurrence[] {
  const named = occurrenceAt(reading, offset)?.named;
  if (!named) return [];
  const identity = identityOf(named);
  return occurrencesIn(reading).filter(
    (other) => other.named.name === named.name && identityOf(other.named) === identity,
  );
}

export const definitionsAt = (reading: Reading, offset: number): Occurrence[] =>
  referencesAt(reading, offset).filter(({ declares }) => declares);
