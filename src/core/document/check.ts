// This runs Ajv: in the page, only a worker may import it.
import { allReaderFindings, hasSyntaxError, type Reading } from '../model/reading';
import type { TimeLimit } from '../base/limits';
import { isUnportable, locationOf, type Finding } from '../model/finding';
import { runRule } from '../checks/run';
import { rulesIn } from '../checks/rule';
import { read } from './read';
import { ruleSetOf } from './rules';

export { applyFix } from './apply-fix';

export interface CheckOptions {
  /** Makes errors of the portability findings. */
  readonly portable?: boolean;
  /** Put around each test of a value that might never end. The page has none, and restarts its worker instead. */
  readonly timeLimit?: TimeLimit;
}

/** The findings of another file stand together, at the link or `include` that leads to it. */
const inOrderOfText = (a: Finding, b: Finding): number =>
  a.span.from - b.span.from ||
  (a.elsewhere?.file ?? '').localeCompare(b.elsewhere?.file ?? '', 'en') ||
  locationOf(a).span.from - locationOf(b).span.from;

function allFindings(reading: Reading, timeLimit: TimeLimit | undefined, withNotes = true): Finding[] {
  const known = reading.unreadable ? [] : rulesIn(ruleSetOf(reading.topology.language));
  const rules = known.filter(({ severity }) => withNotes || severity !== 'info');
  return [...allReaderFindings(reading), ...rules.flatMap((rule) => runRule(reading, rule, timeLimit))];
}

/** All that is wrong with a document, the reader's own findings included, in the order of the text. */
export function check(reading: Reading, { portable = false, timeLimit }: CheckOptions = {}): Finding[] {
  // What the rules would find in our side alone may be gone with the next choice.
  if (reading.conflicts) return reading.findings.toSorted(inOrderOfText);
  const { withoutConsequences } = ruleSetOf(reading.topology.language);
  const found = allFindings(reading, timeLimit);
  const checkText = (text: string): Finding[] => allFindings(read({ ...reading.source, text }), timeLimit);
  const reported =
    hasSyntaxError(reading) && withoutConsequences ? withoutConsequences(reading, found, checkText) : found;
  return reported
    .map((finding): Finding => (portable && isUnportable(finding) ? { ...finding, severity: 'error' } : finding))
    .toSorted(inOrderOfText);
}

/** The errors and warnings that `check` gives. A third of its time goes to rules that only give notes. */
export function faultsIn(reading: Reading, timeLimit?: TimeLimit): Finding[] {
  const found =
    reading.conflicts || hasSyntaxError(reading)
      ? check(reading, { timeLimit })
      : allFindings(reading, timeLimit, false).toSorted(inOrderOfText);
  return found.filter(({ severity }) => severity !== 'info');
}
