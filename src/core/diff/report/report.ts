import { lineColumnFinder } from '../../base/text/lines';
import type { Place } from '../../model/place';
import type { FindingsCompared, PlainFinding } from '../findings';
import type { Change, Comparison, Version } from '../index';

export interface Report {
  readonly comparison: Comparison;
  readonly findings: FindingsCompared;
}

export interface Group<T> {
  readonly title: string;
  readonly items: readonly T[];
}

/** `agent writer`, or `agent writer: tools`. */
export const subjectOf = ({ element, field }: Change): string => (field === null ? element : `${element}: ${field}`);

export function changeGroups(changes: readonly Change[]): Group<Change>[] {
  const risky = changes.filter(({ risk }) => risk !== null);
  return [
    { title: 'Risky changes', items: risky },
    { title: risky.length > 0 ? 'Other changes' : 'Changes', items: changes.filter(({ risk }) => risk === null) },
  ].filter(({ items }) => items.length > 0);
}

export interface FindingGroup extends Group<PlainFinding> {
  /** The version whose text the spans are in. */
  readonly side: 'old' | 'now';
  readonly isNew: boolean;
}

export function findingGroups({ introduced, resolved, existing }: FindingsCompared): FindingGroup[] {
  const groups: FindingGroup[] = [
    { title: 'New findings', items: introduced, side: 'now', isNew: true },
    { title: 'Resolved findings', items: resolved, side: 'old', isNew: false },
    { title: 'Findings that were there before', items: existing, side: 'now', isNew: false },
  ];
  return groups.filter(({ items }) => items.length > 0);
}

export interface Lines {
  ofPlace(place: Place | undefined): number | null;
  ofFinding(finding: PlainFinding): number;
}

export function linesIn({ reading }: Version): Lines {
  const find = lineColumnFinder(reading.source.text);
  return {
    ofPlace: (place) => (place ? find(reading.locate(place).from).line : null),
    ofFinding: ({ span }) => find(span.from).line,
  };
}

export function changeRecords({ changes, old, now }: Comparison): object[] {
  const [oldLines, newLines] = [linesIn(old), linesIn(now)];
  return changes.map(({ change, element, field, before, after, risk, oldPlace, newPlace }) => ({
    change,
    element,
    field,
    before,
    after,
    risk,
    oldLine: oldLines.ofPlace(oldPlace),
    newLine: newLines.ofPlace(newPlace),
  }));
}
