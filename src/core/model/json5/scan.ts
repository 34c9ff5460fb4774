import { LimitExceeded, LIMITS } from '../../base/limits';
import type { Span } from '../../base/text/edit';

const stringIn = (quote: string): string =>
  String.raw`${quote}[^${quote}\\\n]*(?:\\(?:\r\n|[^])[^${quote}\\\n]*)*${quote}?`;

/** The pattern of a string or a comment, either of which may be unclosed. */
export const STRING_OR_COMMENT = String.raw`${stringIn('"')}|${stringIn("'")}|//[^\r\n]*|/\*[^]*?(?:\*/|$)`;

const STRING_COMMENT_OR_BRACKET = new RegExp(String.raw`${STRING_OR_COMMENT}|[[\]{}]`, 'g');

/** Is told of each string and opening bracket before the text is parsed, with the offsets of the brackets around it. */
export type Watcher = (from: number, open: readonly number[]) => void;

/** What can be read apart from the text around it: an object two levels down, which in a config is a step, or a long list. */
export interface Part extends Span {
  readonly parts: readonly Part[];
}

const LONG_LIST = 2000;

export interface Scan {
  /** The text with its comments turned into spaces. */
  readonly code: string;
  readonly comments: readonly Span[];
  readonly parts: readonly Part[];
  /** The innermost bracket that is never closed. */
  readonly unclosed?: number;
}

/** The parser recurses on each level of nesting and on each comment in a row, so both are dealt with before it runs. */
export function scan(text: string, watch?: Watcher): Scan {
  const parts: Part[] = [];
  const comments: Span[] = [];
  const open: number[] = [];
  let lastOpened: number | undefined;
  for (const { 0: token, index: from } of text.matchAll(STRING_COMMENT_OR_BRACKET)) {
    if (token === '}' || token === ']') {
      const start = open.pop();
      if (start === undefined) continue;
      const isPart =
        token === '}' ? open.length === 2 : start === lastOpened && text[start] === '[' && from - start > LONG_LIST;
      if (!isPart) continue;
      const inner = parts.splice(parts.findLastIndex((part) => part.from < start) + 1);
      parts.push({ from: start, to: from + 1, parts: inner });
    } else if (token[0] !== '/') {
      watch?.(from, open);
      if (token !== '{' && token !== '[') continue;
      lastOpened = from;
      if (open.push(from) > LIMITS.depth) throw new LimitExceeded('depth', from);
    } else if (token[1] === '/' || (token.endsWith('*/') && token.length > 3)) {
      comments.push({ from, to: from + token.length });
    }
  }
  const blanked = comments.map(
    ({ from, to }, index) =>
      text.slice(comments[index - 1]?.to ?? 0, from) +
      text.slice(from, to).replace(/[^\r\n]+/g, (run) => ' '.repeat(run.length)),
  );
  return { code: blanked.join('') + text.slice(comments.at(-1)?.to ?? 0), comments, parts, unclosed: open.at(-1) };
}
