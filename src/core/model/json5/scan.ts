import { LimitExceeded, LIMITS } from '../../base/limits';
import type { Span } from '../../base/text/edit';

const stringIn = (quote: string): string =>
  String.raw`${quote}[^${quote}\\\n]*(?:\\(?:\r\n|[^])[^${quote}\\\n]*)*${quote}?`;

/** The pattern of a string or a comment, either of which may be unclosed. */
export const STRING_OR_COMMENT = String.raw`${stringIn('"')}|${stringIn("'")}|//[^\r\n]*|/\*[^]*?(?:\*/|$)`;

const STRING_COMMENT_OR_BRACKET = new RegExp(String.raw`${STRING_OR_COMMENT}|[[\]{}]`, 'g');

/** Is told of each string and opening bracket before the text is parsed, with the offsets of the brackets around it. */
export type Watcher = (from: number, open: readonly number[]) => void;

export interface Scan {
  /** The text with its comments turned into spaces. */
  readonly code: string;
  readonly comments: readonly Span[];
  /** The objects two levels down, which in a config are its steps. */
  readonly objects: readonly Span[];
  /** The innermost bracket that is never closed. */
  readonly unclosed?: number;
}

/** The parser recurses on each level of nesting and on each comment in a row, so both are dealt with before it runs. */
export function scan(text: string, watch?: Watcher): Scan {
  const objects: Span[] = [];
  const comments: Span[] = [];
  const open: number[] = [];
  for (const { 0: token, index: from } of text.matchAll(STRING_COMMENT_OR_BRACKET)) {
    if (token === '}' || token === ']') {
      const start = open.pop() ?? 0;
      if (token === '}' && open.length === 2) objects.push({ from: start, to: from + 1 });
    } else if (token[0] !== '/') {
      watch?.(from, open);
      if ((token === '{' || token === '[') && open.push(from) > LIMITS.depth) throw new LimitExceeded('depth', from);
    } else if (token[1] === '/' || (token.endsWith('*/') && token.length > 3)) {
      comments.push({ from, to: from + token.length });
    }
  }
  const blanked = comments.map(
    ({ from, to }, index) =>
      text.slice(comments[index - 1]?.to ?? 0, from) +
      text.slice(from, to).replace(/[^\r\n]+/g, (run) => ' '.repeat(run.length)),
  );
  return { code: blanked.join('') + text.slice(comments.at(-1)?.to ?? 0), comments, objects, unclosed: open.at(-1) };
}
