import { summaryOf, type Change } from '../index';
import { NOTE_CHANGES } from '../notes';
import { piecesOf, type Piece } from '../pieces';
import { tagFor } from './pieces-markup';
import { changeGroups, findingGroups, linesIn, subjectOf, type Report } from './report';

/** With the marks of `git diff --word-diff`. */
function marked(change: Change, piece: Piece): string {
  const tag = tagFor(change, piece);
  return tag === 'del' ? `[-${piece.text}-]` : tag === 'ins' ? `{+${piece.text}+}` : piece.text;
}

function changeLines(change: Change): string[] {
  const detail = piecesOf(change).map((piece) => marked(change, piece));
  const lines = [
    ...(change.risk ? [`! ${change.risk}`] : []),
    ...(detail.length > 0 ? detail.join('').split('\n') : []),
  ];
  return [`  ${change.change} ${subjectOf(change)}`, ...lines.map((line) => `      ${line}`.trimEnd())];
}

export function reportLines({ comparison, findings }: Report): string[] {
  const changes = changeGroups(comparison.changes).map(({ title, items }) => [title, ...items.flatMap(changeLines)]);
  const found = findingGroups(findings).map(({ title, items, side, isNew }) => {
    if (!isNew && side === 'now') return [`${title}: ${items.length}`];
    const [{ label }, lines] = [comparison[side], linesIn(comparison[side])];
    return [
      title,
      ...items.map((item) => `  ${label}:${lines.ofFinding(item)}: ${item.severity}: ${item.message} [${item.rule}]`),
    ];
  });
  const notes = comparison.noteChanges.map((sentence) => `  ${sentence}`);
  return [
    ...[...changes, ...(notes.length > 0 ? [[NOTE_CHANGES, ...notes]] : []), ...found].flatMap((lines) => [
      ...lines,
      '',
    ]),
    `${summaryOf(comparison.changes)}.`,
  ];
}
