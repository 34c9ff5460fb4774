// How notes are worded in comments, in any language:
//
//   # What the element below is for.       its note
//   # Frame: Review                        the frame that the node below is in
//   # a -> c: Only at night.               a note on an element that does not start the line below
//
//   # Note: Ask about the budget.          a free note, with a blank line after it
import type { ElementKey } from '../model';
import { LINE_BREAK, tidyNote, tidyTitle, type Remarks } from '.';

const FRAME = /^Frame: +(?=\S)/;
const FREE = /^Note: +(?=\S)/;
const BANNER = /^\s*(?:([-=*~_#+/])\1\1|[─━═—]{2}|(?:--|==) .* (?:--|==)$)/;
const DISABLED_CODE =
  /^\s*(?:[}\]],?|[\w-]+(?: [\w-]+)? \{|[\w-]+ +(?:->|-x->) +(?:[\w-]+|\[[^\]]*\])(?: +\[[^\]]*\])?)$/;

/** A banner, or code that was commented out. A note starts below such a line. */
export const isNoNote = (line: string): boolean => BANNER.test(line) || DISABLED_CODE.test(line);

/** The lines of one comment, without its marks. */
export function linesOfComment(comment: string): string[] {
  if (!comment.startsWith('/*')) return [comment.replace(/^(?:#|\/\/) ?/, '').trimEnd()];
  const lines = comment.slice(2, -2).replace(/^\*/, '').trim().split(LINE_BREAK);
  return lines.map((line) => line.replace(/^\s*(?:\*(?!\*) ?)?/, '').trimEnd());
}

/** An element on the line below a comment. Only the one that starts the line needs no label. */
export interface Subject {
  readonly key: ElementKey;
  readonly isNode: boolean;
  readonly label?: string;
}

const LONGEST_LABEL = 500;

/** Reads and prints the comment above one line of code. */
export class Wording {
  private readonly labelled: ReadonlyMap<string | undefined, Subject>;

  constructor(private readonly subjects: readonly Subject[]) {
    this.labelled = new Map(subjects.map((subject) => [subject.label, subject]));
  }

  private labelOf(line: string): Subject | undefined {
    for (let at = line.indexOf(': '); at >= 0 && at < LONGEST_LABEL; at = line.indexOf(': ', at + 1)) {
      const subject = this.labelled.get(line.slice(0, at));
      if (subject) return subject;
    }
    return undefined;
  }

  /** Whether a line of a note would be taken for something else. Such a line gets a backslash before it. */
  private misleads(line: string): boolean {
    const bare = line.replace(/^\\+/, '');
    return isNoNote(bare) || FRAME.test(bare) || this.labelOf(bare) !== undefined;
  }

  isAboutASubject(line: string): boolean {
    return this.labelled.has(undefined) || this.labelOf(line) !== undefined;
  }

  read(lines: readonly string[]): Map<ElementKey, Remarks> {
    const said = new Map<Subject, { lines: string[]; frame?: string }>();
    let subject = this.labelled.get(undefined);
    for (const whole of lines) {
      const named = this.labelOf(whole);
      const line = named ? whole.slice(`${named.label}: `.length) : whole;
      subject = named ?? subject;
      if (!subject) continue;
      const own = said.get(subject) ?? { lines: [] };
      said.set(subject, own);
      if (subject.isNode && own.frame === undefined && FRAME.test(line)) own.frame = tidyTitle(line.replace(FRAME, ''));
      else own.lines.push(line.startsWith('\\') && this.misleads(line) ? line.slice(1) : line);
    }
    return new Map(
      [...said].map(([{ key }, own]) => [key, { note: tidyNote(own.lines.join('\n')), frame: own.frame }]),
    );
  }

  print(remarksOf: (key: ElementKey) => Remarks): string[] {
    return this.subjects.flatMap(({ key, label }) => {
      const { note, frame } = remarksOf(key);
      const lines = [
        ...(note?.split('\n') ?? []).map((line) => (this.misleads(line) ? `\\${line}` : line)),
        ...(frame === undefined ? [] : [`Frame: ${frame}`]),
      ];
      return lines.map((line, index) => (index === 0 && label !== undefined ? `${label}: ${line}` : line));
    });
  }
}

export const readFreeNote = (lines: readonly string[]): string | undefined =>
  FREE.test(lines[0] ?? '') ? tidyNote(lines.join('\n').replace(FREE, '')) : undefined;

export const printFreeNote = (text: string): string[] => `Note: ${text}`.split('\n');

export const asComment = (marker: string, line: string): string => `${marker} ${line}`.trimEnd();
