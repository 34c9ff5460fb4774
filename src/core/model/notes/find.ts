import { slice, type Span } from '../../base/text/edit';
import { lastAtOrBefore, lineEnd, lineStart, lineStartsOf, startsLine } from '../../base/text/lines';
import { groupBy } from '../lookup';
import type { Edge, ElementKey, TopologyContent, TopologyNode } from '../model';
import { textOf, type Source } from '../reading';
import { LINE_BREAK, type Remarks } from '.';
import { isNoNote, linesOfComment, readFreeNote, Wording, type Subject } from './wording';

/** What a language tells of a text, so that its notes can be found and written without knowing its syntax. */
export interface Commentary {
  /** What starts a comment that runs to the end of its line. */
  readonly marker: string;
  /** Whether the language's writer carries the notes that it is given. Otherwise only comments hold them. */
  readonly carriesNotes: boolean;
  /** The comments of each file, with the main text under `undefined`. */
  readonly comments: ReadonlyMap<string | undefined, readonly Span[]>;
  /** Where a node or an edge starts in its file, if a comment can stand above it. */
  startOf(key: ElementKey, file: string | undefined): number | undefined;
  /** The declarations of the main text, in order. A comment inside one is no free note. */
  declarations(): readonly Span[];
}

/** A line of code with the elements that start on it, and the comments above it that speak of them. */
export interface NotedLine {
  readonly file: string | undefined;
  readonly start: number;
  readonly subjects: readonly Subject[];
  readonly comments: readonly Span[];
  readonly remarks: ReadonlyMap<ElementKey, Remarks>;
}

export interface FreeComment {
  readonly text: string;
  readonly comments: readonly Span[];
}

export interface FoundNotes {
  readonly lines: readonly NotedLine[];
  readonly free: readonly FreeComment[];
}

const ONE_LINE_BREAK = /^[ \t]*\r?\n[ \t]*$/;
/** A blank line, or the end of a block or of the text. */
const BLANK_LINE_OR_END = /[ \t]*(?:\r?\n[ \t]*(?:\r?\n|$|[}\]])|$)/y;

/** The runs of comments that have their lines to themselves, by the start of the line after each run. */
function paragraphsIn(text: string, comments: readonly Span[]): Map<number, Span[]> {
  const runs: Span[][] = [];
  for (const comment of comments) {
    if (!startsLine(text, comment.from) || text.slice(comment.to, lineEnd(text, comment.to)).trim() !== '') continue;
    const run = runs.at(-1);
    const before = run?.at(-1);
    if (run && before && ONE_LINE_BREAK.test(text.slice(lineEnd(text, before.to - 1), comment.from))) run.push(comment);
    else runs.push([comment]);
  }
  return new Map(runs.map((run) => [text.indexOf('\n', (run.at(-1)?.to ?? 0) - 1) + 1 || Infinity, run]));
}

const labelOf = (element: TopologyNode | Edge): string =>
  ('kind' in element ? element.name : `${element.from} -> ${element.to}`).split(LINE_BREAK).join(' ');

interface Started {
  readonly element: TopologyNode | Edge;
  readonly offset: number;
}

/** The second of two with one label is `a -> b (2)`. */
function subjectsOf(text: string, started: readonly Started[]): Subject[] {
  const counts = new Map<string, number>();
  return started
    .toSorted((a, b) => a.offset - b.offset)
    .map(({ element, offset }, index) => {
      const [subject, label] = [{ key: element.key, isNode: 'kind' in element }, labelOf(element)];
      const count = (counts.get(label) ?? 0) + 1;
      counts.set(label, count);
      if (index === 0 && startsLine(text, offset)) return subject;
      return { ...subject, label: count === 1 ? label : `${label} (${count})` };
    });
}

const NO_REMARKS: NotedLine['remarks'] = new Map();

/** The comments from the first that speaks of one of the wording's subjects. */
export function commentsAbout(text: string, comments: readonly Span[], wording: Wording): Span[] {
  const first = comments.findIndex((comment) => wording.isAboutASubject(linesOfComment(slice(text, comment))[0] ?? ''));
  return first < 0 ? [] : comments.slice(first);
}

function remarksAbove(text: string, run: readonly Span[], subjects: readonly Subject[]): Partial<NotedLine> {
  const linesOf = (comment: Span): string[] => linesOfComment(slice(text, comment));
  const belowBanner = run.slice(run.findLastIndex((comment) => linesOf(comment).some(isNoNote)) + 1);
  const wording = new Wording(subjects);
  const comments = commentsAbout(text, belowBanner, wording);
  return { comments, remarks: wording.read(comments.flatMap(linesOf)) };
}

function freeNotesIn(text: string, runs: Iterable<Span[]>, commentary: Commentary): FreeComment[] {
  const candidates = [...runs].flatMap((comments) => {
    BLANK_LINE_OR_END.lastIndex = lineEnd(text, (comments.at(-1)?.to ?? 0) - 1);
    const lines = BLANK_LINE_OR_END.test(text) ? comments.flatMap((one) => linesOfComment(slice(text, one))) : [];
    const note = readFreeNote(lines);
    return note === undefined ? [] : [{ text: note, comments }];
  });
  if (candidates.length === 0) return [];
  const declarations = commentary.declarations();
  const starts = declarations.map(({ from }) => from);
  return candidates.filter(({ comments: [{ from } = { from: 0 }] }) => {
    const around = declarations[lastAtOrBefore(starts, from)];
    return !around || from < around.from || from >= around.to;
  });
}

/**
 * Finds the notes of a document. Only the lines that have a comment above them are listed, and those of the elements
 * that `alsoFor` picks.
 */
export function findNotes(
  source: Source,
  { nodes, edges }: TopologyContent,
  commentary: Commentary,
  alsoFor?: (key: ElementKey) => boolean,
): FoundNotes {
  const lines: NotedLine[] = [];
  let free: FreeComment[] = [];
  let elementsOf: Map<string | undefined, (TopologyNode | Edge)[]> | undefined;
  for (const [file, comments] of commentary.comments) {
    const text = textOf(source, file);
    const paragraphs = paragraphsIn(text, comments);
    if (paragraphs.size === 0 && !alsoFor) continue;
    if (file === undefined) free = freeNotesIn(text, paragraphs.values(), commentary);
    const starts = lineStartsOf(text);
    elementsOf ??= groupBy([...nodes, ...edges], (element) => element.file);
    const started = (elementsOf.get(file) ?? []).flatMap((element) => {
      const offset = commentary.startOf(element.key, file);
      return offset === undefined ? [] : [{ element, offset }];
    });
    for (const [start, own] of groupBy(started, ({ offset }) => starts[lastAtOrBefore(starts, offset)] ?? 0)) {
      const run = paragraphs.get(start);
      if (!run && !own.some(({ element }) => alsoFor?.(element.key))) continue;
      const subjects = subjectsOf(text, own);
      lines.push({
        file,
        start,
        subjects,
        comments: [],
        remarks: NO_REMARKS,
        ...(run && remarksAbove(text, run, subjects)),
      });
    }
  }
  return { lines, free };
}

/** The whole lines that some comments stand on, without the last line break. */
export const linesAround = (text: string, comments: readonly Span[]): Span => ({
  from: lineStart(text, comments[0]?.from ?? 0),
  to: lineEnd(text, (comments.at(-1)?.to ?? 1) - 1),
});
