// A file that git could not merge holds both versions between markers. It is read as our side has it, so that there is
// a picture to decide by, and each conflict is a syntax error, so that nothing runs or rewrites the file meanwhile.
import { conflictsIn, resolution, withOnlyOurs, type Choice, type Conflict } from '../base/text/conflicts';
import { applyEdits, replace, slice, type TextEdit } from '../base/text/edit';
import { lineColumnFinder, lineEnd } from '../base/text/lines';
import type { ReaderFinding } from '../model/finding';
import { hasSyntaxError, isPastLimit, textOf, withTextOf, type Reading, type Source } from '../model/reading';

type Read = (source: Source) => Reading;

export const CHOICES: Readonly<Record<Choice, string>> = {
  ours: 'Keep ours',
  theirs: 'Keep theirs',
  both: 'Keep both',
};

/** Instructions may show a conflict as an example, in a Markdown fence. */
function outsideFences(text: string, conflicts: readonly Conflict[]): Conflict[] {
  let [fences, done] = [0, 0];
  return conflicts.filter(({ from, to }) => {
    fences += text.slice(done, from).match(/^[ \t]*```/gm)?.length ?? 0;
    done = to;
    return fences % 2 === 0;
  });
}

/** Two members of a JSON list need a comma between them, which neither side has where it ends the list. */
function editFor(source: Source, file: string | undefined, conflict: Conflict, choice: Choice, read: Read): TextEdit {
  const text = textOf(source, file);
  const plain = resolution(text, conflict, choice);
  if (choice !== 'both') return plain;
  const parses = (edit: TextEdit): boolean => {
    const edited = applyEdits(text, [edit]);
    return !hasSyntaxError(read(withTextOf(source, file, withOnlyOurs(edited, conflictsIn(edited)))));
  };
  const ours = slice(text, conflict.ours).replace(/(?<=\S)(?=\s*$)/, ',');
  const withComma = replace(conflict, ours + slice(text, conflict.theirs));
  return !parses(plain) && parses(withComma) ? withComma : plain;
}

function findingsIn(
  source: Source,
  file: string | undefined,
  conflicts: readonly Conflict[],
  read: Read,
): ReaderFinding[] {
  const text = textOf(source, file);
  const placeOf = lineColumnFinder(text);
  return conflicts.map((conflict) => {
    const { from, to, labels } = conflict;
    const span = { from, to: lineEnd(text, from) };
    const sides = (['ours', 'theirs'] as const).map((side) =>
      ['', side].includes(labels[side]) ? side : `${side} (${labels[side]})`,
    );
    const link = file === undefined ? 0 : Math.max(0, source.text.indexOf(file));
    return {
      rule: 'syntax',
      code: null,
      severity: 'error',
      message: `A merge left a conflict on lines ${placeOf(from).line} to ${placeOf(to - 1).line}. Keep ${sides.join(', ')} or both.`,
      ...(file === undefined ? { span } : { span: { from: link, to: link }, elsewhere: { file, span } }),
      fixes: (Object.keys(CHOICES) as Choice[]).map((choice) => ({
        title: CHOICES[choice],
        file,
        get edits() {
          return [editFor(source, file, conflict, choice, read)];
        },
      })),
    };
  });
}

/** What `read` gives, unless one of the document's files has conflict markers. */
export function readAroundConflicts(source: Source, read: Read): Reading {
  const written = read(source);
  if (isPastLimit(written)) return written;
  const found = [undefined, ...new Set(written.links)].flatMap((file) => {
    const text = textOf(source, file);
    const conflicts = hasSyntaxError(written) ? conflictsIn(text) : outsideFences(text, conflictsIn(text));
    return conflicts.length > 0 ? [{ file, text, conflicts }] : [];
  });
  if (found.length === 0) return written;
  const ours = found.reduce(
    (all, { file, text, conflicts }) => withTextOf(all, file, withOnlyOurs(text, conflicts)),
    source,
  );
  return {
    ...read(ours),
    source,
    conflicts: found.find(({ file }) => file === undefined)?.conflicts ?? [],
    findings: found.flatMap(({ file, conflicts }) => findingsIn(source, file, conflicts, read)),
    outdatedParts: undefined,
    write: () => source,
  };
}
