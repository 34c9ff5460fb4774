import type { Span } from '../../../base/text/edit';
import type { SyntaxProblem, Token } from './tree';

const SPACES = /[^\S\r\n]*/y;
const WHITE_SPACE = /\s*/y;
/** What looks like a space or like nothing, such as the no-break spaces in text pasted from a web page. */
const HIDDEN = /(?![ \t\r\n])[\p{Zs}\p{Cc}\u200B\u2060\uFEFF]/u;
const COMMENT = /#[^\r\n]*/y;

// The usual white space is skipped by its code, which is quicker than starting a pattern.
const SPACE = 32;
const LINE_FEED = 10;
const isVisibleAscii = (code: number): boolean => code > SPACE && code < 127;

/** A position in the text, with what has been noted on the way there. Every pattern given to it must be sticky. */
export class Scanner {
  at = 0;
  /** The edges of the flow statements read so far, so that a limit is met before the whole tree is built. */
  edgeCount = 0;
  readonly errors: SyntaxProblem[] = [];
  readonly comments: Span[] = [];

  constructor(readonly text: string) {}

  get char(): string | undefined {
    return this.text[this.at];
  }

  sees(pattern: RegExp, offset = this.at): boolean {
    pattern.lastIndex = offset;
    return pattern.test(this.text);
  }

  take(pattern: RegExp): Token | undefined {
    return this.sees(pattern) ? this.takeTo(pattern.lastIndex) : undefined;
  }

  /** Like `take`, where the text is of no interest. */
  skip(pattern: RegExp): boolean {
    if (!this.sees(pattern)) return false;
    this.at = pattern.lastIndex;
    return true;
  }

  takeTo(to: number): Token {
    const from = this.at;
    this.at = to;
    return { from, to, text: this.text.slice(from, to) };
  }

  /** Like `takeTo`, but stops before any white space at the end. */
  takeTrimmed(to: number): Token {
    const from = this.at;
    const text = this.text.slice(from, to).trimEnd();
    this.at += text.length;
    return { from, to: this.at, text };
  }

  skipSpaces(): void {
    while (this.text.charCodeAt(this.at) === SPACE) this.at++;
    if (!isVisibleAscii(this.text.charCodeAt(this.at))) this.skip(SPACES);
  }

  /** Skips white space, line ends and comments. */
  skipTrivia(): void {
    for (;;) {
      let code = this.text.charCodeAt(this.at);
      while (code === SPACE || code === LINE_FEED) code = this.text.charCodeAt(++this.at);
      if (!isVisibleAscii(code)) this.skip(WHITE_SPACE);
      if (this.char !== '#') return;
      const comment = this.take(COMMENT);
      if (comment) this.comments.push(comment);
    }
  }

  /** Skips trivia if `pattern` comes after it, and otherwise stays. */
  skipTriviaBefore(pattern: RegExp): boolean {
    const from = this.at;
    this.skipTrivia();
    if (this.sees(pattern)) return true;
    this.backTo(from);
    return false;
  }

  backTo(offset: number): void {
    this.at = offset;
    while ((this.comments.at(-1)?.from ?? -1) >= offset) this.comments.pop();
  }

  fail({ from, to }: Span, message: string): void {
    const hidden = HIDDEN.exec(this.text.slice(from, Math.min(to, from + 200)))?.[0];
    const code = hidden?.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
    this.errors.push({
      from,
      to,
      message: code ? `${message} There is an invisible character here, U+${code}.` : message,
    });
  }
}

/** An array that has grown keeps room for 16 more items, and a tree has several such arrays for each node. */
export const trimmed = <T>(items: readonly T[]): T[] => items.slice();

export const isLineEnd = (char: string | undefined): boolean => char === undefined || char === '\n' || char === '\r';
export const isSpace = (char: string | undefined): boolean => char === ' ' || char === '\t';

/** Users' text for a message, cut to a readable length. */
export const excerpt = (text: string): string => `"${text.length > 40 ? `${text.slice(0, 39)}…` : text}"`;
