import { applyFix } from './apply-fix';
import { isUnportable, type Finding, type Fix } from '../model/finding';
import type { Rule } from '../checks/rule';
import { runRule } from '../checks/run';
import { isRefusal, sequence } from '../model/command';
import type { TextEdit } from '../base/text/edit';
import type { ElementKey } from '../model/model';
import { hasSyntaxError, textOf, type Reading } from '../model/reading';
import { groupBy } from '../model/lookup';
import { isSameSource } from './source-patch';
import { ruleSetOf } from './rules';

export interface Portable {
  readonly reading: Reading;
  /** The kinds of finding that were mended, how many of each, and how many of those are among the choices. */
  readonly applied: readonly { readonly title: string; readonly count: number; readonly chosen: number }[];
  /** What had to be assumed. */
  readonly choices: readonly string[];
  /** For each of the choices, the element that it was made for. */
  readonly chosenFor: ReadonlyMap<string, ElementKey | undefined>;
  /** What no fix could mend. */
  readonly remaining: readonly Finding[];
}

/** A fix can uncover another, as a nested block does its fields, but not without end. */
const MOST_ROUNDS = 12;

/** As many of the fixes as can be applied together: none touches what an earlier one does. */
function compatible(length: number, fixes: readonly Fix[]): { fixes: Fix[]; edits: TextEdit[] } {
  // Two cells for each offset: the place between two characters, and the character after it.
  const taken = new Uint8Array(2 * length + 2);
  const cells = ({ from, to }: TextEdit): Uint8Array =>
    from === to ? taken.subarray(2 * from, 2 * from + 1) : taken.subarray(2 * from + 1, 2 * to);
  const chosen: { fixes: Fix[]; edits: TextEdit[] } = { fixes: [], edits: [] };
  for (const fix of new Set(fixes)) {
    const isFree = (change: TextEdit): boolean =>
      cells(change).every((cell) => cell === 0 || (cell === 1 && change.from === change.to));
    if (!('edits' in fix) || !fix.edits.every(isFree)) continue;
    for (const change of fix.edits) {
      cells(change).fill(change.from === change.to ? 1 : 2);
      chosen.edits.push(change);
    }
    chosen.fixes.push(fix);
  }
  return chosen;
}

/** Applies a batch of the fixes, which are all for one file, or failing that the first that works alone. */
function applySome(reading: Reading, all: readonly Fix[]): { reading: Reading; fixes: readonly Fix[] } | undefined {
  const file = all[0]?.file;
  const { fixes, edits } = compatible(textOf(reading.source, file).length, all);
  const command = sequence(...all.flatMap((fix) => ('command' in fix ? fix.command : [])));
  const batch = applyFix(reading, { title: '', file, ...(fixes.length > 0 ? { edits } : { command }) });
  if (!isRefusal(batch)) return { reading: batch.reading, fixes: fixes.length > 0 ? fixes : all };
  for (const fix of all.slice(0, MOST_ROUNDS)) {
    const single = applyFix(reading, fix);
    if (!isRefusal(single)) return { reading: single.reading, fixes: [fix] };
  }
  return undefined;
}

const findingsOf = (reading: Reading, rule: Rule): Finding[] => runRule(reading, rule).filter(isUnportable);

/** What a compiler would ignore, misread or refuse. */
export const unportableIn = (reading: Reading): Finding[] =>
  ruleSetOf(reading.topology.language).towardsPortable.flatMap((rule) => findingsOf(reading, rule));

/**
 * Applies every portability fix, or those of one rule, so that compilers 0.2.5 and 0.13.1 read what the text means.
 * Broken text is left alone.
 */
export function makePortable(original: Reading, onlyRule?: string): Portable {
  const rules = ruleSetOf(original.topology.language).towardsPortable.filter(({ id }) => id === (onlyRule ?? id));
  let reading = original;
  const counts = new Map<string, number>();
  const chosenCounts = new Map<string, number>();
  const choices = new Map<string, ElementKey | undefined>();

  function mend(title: string, findings: readonly Finding[]): boolean {
    const fixes = findings.flatMap((finding) => finding.fixes?.[0] ?? []);
    const step = fixes.length > 0 && !hasSyntaxError(reading) ? applySome(reading, fixes) : undefined;
    if (!step || isSameSource(step.reading.source, reading.source)) return false;
    reading = step.reading;
    counts.set(title, (counts.get(title) ?? 0) + step.fixes.length);
    const keys = new Map(findings.map(({ fixes: offered, key }) => [offered?.[0], key]));
    const known = choices.size;
    for (const fix of step.fixes) if (fix.choice) choices.set(fix.choice, keys.get(fix));
    chosenCounts.set(title, (chosenCounts.get(title) ?? 0) + choices.size - known);
    return true;
  }

  mend(
    'A missing root block',
    reading.findings.filter(({ rule }) => rule === 'missing-root' && !onlyRule),
  );
  for (let round = 0, changed = true; changed && round < MOST_ROUNDS; round++) {
    changed = false;
    for (const rule of rules) {
      const byFile = groupBy(findingsOf(reading, rule), ({ fixes }) => fixes?.[0]?.file ?? '');
      for (const findings of byFile.values())
        changed = mend(rule.portability ?? 'Misspelt or misplaced keys', findings) || changed;
    }
  }
  return {
    reading,
    applied: [...counts].map(([title, count]) => ({ title, count, chosen: chosenCounts.get(title) ?? 0 })),
    choices: [...choices.keys()],
    chosenFor: choices,
    remaining: rules.flatMap((rule) => findingsOf(reading, rule)),
  };
}
