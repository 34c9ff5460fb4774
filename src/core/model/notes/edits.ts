import { applyEdits, replace, slice, type Span, type TextEdit } from '../../base/text/edit';
import { indentAt, lineBreakOf, lineStart, nextLineStart } from '../../base/text/lines';
import { groupBy } from '../lookup';
import type { ElementKey } from '../model';
import { textOf, withTextOf, type Source } from '../reading';
import { isSameRemarks, type Remarks } from '.';
import { linesAround, type FreeComment, type NotedLine } from './find';
import { asComment, linesOfComment, printFreeNote, Wording } from './wording';

export type FileEdit = TextEdit & { readonly file?: string };

export function withFileEdits(source: Source, edits: readonly FileEdit[]): Source {
  return [...groupBy(edits, ({ file }) => file)].reduce(
    (edited, [file, own]) => withTextOf(edited, file, applyEdits(textOf(source, file), own)),
    source,
  );
}

/** Writes notes into one document. It replaces only comments that were notes, and keeps how their lines were spelled. */
export class NoteEditor {
  private readonly ownComments = new Set<string>();
  private readonly spellings = new Map<string, string>();

  constructor(private readonly marker: string) {}

  /** Says that these comments are notes. */
  own(text: string, comments: readonly Span[]): void {
    for (const comment of comments.map((span) => slice(text, span).trimEnd())) {
      this.ownComments.add(comment);
      if (comment.startsWith(this.marker)) this.spellings.set(linesOfComment(comment).join(''), comment);
    }
  }

  private spell(lines: readonly string[], indent: string): string[] {
    return lines.map((line) => indent + (this.spellings.get(line) ?? asComment(this.marker, line)));
  }

  /** A comment that has only come to stand above the line is not its note. A blank line sets it apart. */
  above(source: Source, line: NotedLine, remarksOf: (key: ElementKey) => Remarks): FileEdit[] {
    const { file, start, subjects, comments, remarks } = line;
    if (subjects.every(({ key }) => isSameRemarks(remarks.get(key) ?? {}, remarksOf(key)))) return [];
    const text = textOf(source, file);
    const lastStranger = comments.findLastIndex((span) => !this.ownComments.has(slice(text, span).trimEnd()));
    const firstOwn = comments[lastStranger + 1];
    const lines = this.spell(new Wording(subjects).print(remarksOf), indentAt(text, start));
    const lineBreak = lineBreakOf(text);
    const insert = [...(lastStranger < 0 ? [] : ['']), ...lines].map((one) => one + lineBreak).join('');
    return [{ file, from: firstOwn ? lineStart(text, firstOwn.from) : start, to: start, insert }];
  }

  /** Without `note` the comment goes, with the blank line that set it apart. */
  freeNote(text: string, { comments }: FreeComment, note: string | undefined): TextEdit {
    const lines = linesAround(text, comments);
    if (note !== undefined)
      return replace(lines, this.spell(printFreeNote(note), indentAt(text, lines.to)).join(lineBreakOf(text)));
    const above = lines.from > 1 ? lineStart(text, lines.from - 1) : lines.from;
    const from = text.slice(above, lines.from).trim() === '' ? above : lines.from;
    return replace({ from, to: nextLineStart(text, lines.to) }, '');
  }

  /** New free notes go at the end of the text. */
  withFreeNotes(text: string, notes: readonly string[]): string {
    const lineBreak = lineBreakOf(text);
    const lines = notes.flatMap((note) => ['', ...this.spell(printFreeNote(note), '')]);
    const ended = lines.length === 0 || text === '' || text.endsWith('\n') ? text : text + lineBreak;
    return ended + lines.map((line) => line + lineBreak).join('');
  }
}
