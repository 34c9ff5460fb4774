import { linkedParts, hasSyntaxError, type Reading } from '../model/reading';
import { counted } from '../base/text/wording';
import { align, type Alignment } from './align';
import type { Change } from './change';
import { changesOf } from './changes';
import { noteChangesOf } from './notes';

export type { Change } from './change';

export interface Version {
  /** What the user calls it: a file's name, `main:flow.at`, `Saved version`. */
  readonly label: string;
  readonly reading: Reading;
}

export interface Comparison {
  readonly old: Version;
  readonly now: Version;
  readonly alignment: Alignment;
  readonly changes: readonly Change[];
  /** What changed in notes and frames, as sentences. */
  readonly noteChanges: readonly string[];
  /** What could not be compared, as sentences. */
  readonly caveats: readonly string[];
}

function caveatsOf({ label, reading }: Version): string[] {
  return [
    ...(hasSyntaxError(reading) ? [`${label} has a syntax error, so only what could be read is compared.`] : []),
    ...linkedParts(reading)
      .filter((link) => !reading.source.files.has(link))
      .map((link) => `${label} links ${link}, which is missing, so what it holds is not compared.`),
  ];
}

/** The changes in meaning from one version to another, in the same format or not. */
export function compare(old: Version, now: Version): Comparison {
  const alignment = align(old.reading, now.reading);
  return {
    old,
    now,
    alignment,
    changes: changesOf(alignment),
    noteChanges: noteChangesOf(alignment),
    caveats: [...caveatsOf(old), ...caveatsOf(now)],
  };
}

export function summaryOf(changes: readonly Change[]): string {
  const risky = changes.filter(({ risk }) => risk !== null).length;
  return changes.length === 0
    ? 'No change in meaning'
    : `${counted(changes.length, 'change')}, ${risky || 'none'} risky`;
}
