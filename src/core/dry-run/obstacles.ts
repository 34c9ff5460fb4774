import type { Finding } from '../model/finding';
import { syntaxErrors, type Reading } from '../model/reading';

const HIDING_RULES: readonly Finding['rule'][] = ['shape', 'missing-link', 'linked-syntax'];

/** With any of these findings, what would run is not known, so no scenario passes or fails. */
export const obstaclesToRun = (reading: Reading): Finding[] => [
  ...syntaxErrors(reading),
  ...reading.findings.filter(({ rule }) => HIDING_RULES.includes(rule)),
];
