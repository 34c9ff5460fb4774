import { compare, type Change, type Comparison } from '../diff';
import { takeBack } from '../diff/take-back';
import { isRefusal } from '../model/command';
import { applyCommand } from './apply-command';

const gistOf = ({ change, element, field, before, after }: Change): string =>
  JSON.stringify([change, element, field, before, after]);

/** Tries it out, and compares again: an edit after which the change is still listed has not taken it back. */
export function whyNotTakenBack(comparison: Comparison, change: Change): string | undefined {
  const { old, now } = comparison;
  const result = applyCommand(now.reading, takeBack(comparison, change));
  if (isRefusal(result)) return result.refusal;
  const gist = gistOf(change);
  const countIn = ({ changes }: Comparison): number => changes.filter((other) => gistOf(other) === gist).length;
  const isGone = countIn(compare(old, { ...now, reading: result.reading })) < countIn(comparison);
  return isGone ? undefined : 'This change cannot be taken back by itself. Change it in the text.';
}
