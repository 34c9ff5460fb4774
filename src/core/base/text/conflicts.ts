// The markers that git leaves around a conflict, as git-merge(1) describes them under "How conflicts are presented".
import { applyEdits, replace, slice, type Span, type TextEdit } from './edit';

/** Each span takes in whole lines with their line breaks. */
export interface Conflict extends Span {
  readonly ours: Span;
  readonly theirs: Span;
  /** What stands after the first and the last marker, such as `HEAD` and a branch. */
  readonly labels: { readonly ours: string; readonly theirs: string };
}

export type Choice = 'ours' | 'theirs' | 'both';

const MARKER = /(?<=^\uFEFF?)(<{7,}|\|{7,}|={7,}|>{7,})(?:[ \t]([^\r\n]*))?(?:\r?\n|$)/gm;

interface Marker extends Span {
  readonly signs: string;
  readonly label: string;
}

export function conflictsIn(text: string): Conflict[] {
  if (!text.includes('<<<<<<<')) return [];
  const conflicts: Conflict[] = [];
  let [opening, base, divider]: (Marker | undefined)[] = [];
  for (const { 0: line, 1: signs = '', 2: label = '', index } of text.matchAll(MARKER)) {
    const marker = { from: index, to: index + line.length, signs, label: label.trim() };
    // Markers of another length belong to a conflict within this one, or underline a heading.
    if (opening && signs.length !== opening.signs.length) continue;
    if (signs.startsWith('<')) [opening, base, divider] = [marker, undefined, undefined];
    else if (signs.startsWith('|')) base ??= divider ? undefined : marker;
    else if (signs.startsWith('=')) divider ??= marker;
    else if (opening && divider) {
      conflicts.push({
        from: opening.from,
        to: marker.to,
        ours: { from: opening.to, to: (base ?? divider).from },
        theirs: { from: divider.to, to: marker.from },
        labels: { ours: opening.label, theirs: marker.label },
      });
      opening = undefined;
    }
  }
  return conflicts;
}

export function resolution(text: string, conflict: Conflict, choice: Choice): TextEdit {
  const kept = choice === 'both' ? [conflict.ours, conflict.theirs] : [conflict[choice]];
  return replace(conflict, kept.map((span) => slice(text, span)).join(''));
}

/** The text with one choice made for every conflict. */
export const resolved = (text: string, choice: Choice): string =>
  applyEdits(
    text,
    conflictsIn(text).map((conflict) => resolution(text, conflict, choice)),
  );

/** The text as our side has it, with spaces in place of the rest, so that every offset stays as it is. */
export function withOnlyOurs(text: string, conflicts: readonly Conflict[]): string {
  const blank = (span: Span): TextEdit => replace(span, slice(text, span).replace(/[^\r\n]/g, ' '));
  return applyEdits(
    text,
    conflicts.flatMap(({ from, to, ours }) => [blank({ from, to: ours.from }), blank({ from: ours.to, to })]),
  );
}
