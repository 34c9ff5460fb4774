import type { Span } from '../base/text/edit';
import type { PartList } from './parts';
import type { Reading } from './reading';
import type { Row } from './rows';

export interface Suggestion {
  readonly label: string;
  readonly kind: 'key' | 'block' | 'value' | 'node' | 'schema' | 'field' | 'operator';
  /** In snippet syntax. The default is the label, as plain text. */
  readonly snippet?: string;
  readonly detail?: string;
  /** Markdown. */
  readonly help?: string;
  /** Whether there is more to suggest right after it. */
  readonly leadsOn?: boolean;
}

export interface Completion {
  /** The text that a suggestion replaces. */
  readonly span: Span;
  readonly suggestions: readonly Suggestion[];
}

/** A word of the language itself, with its row of the vocabulary, or a line of help where it has no row. */
export type Keyword = { readonly span: Span; readonly word: string } & (
  { readonly row: Row } | { readonly help: string }
);

/** What can be said at a place in a text that may have syntax errors. It is no part of `Language`, so it loads with Monaco. */
export interface CursorHelp {
  complete(reading: Reading, offset: number): Completion | undefined;
  keywordAt(reading: Reading, offset: number): Keyword | undefined;
}

/** What only the language knows of a text that is being edited. The text may have syntax errors only for `outline`. */
export interface EditorHelp {
  /** The blocks, prompts and lists, each up to its closing bracket, and the comments. */
  outline(reading: Reading): { readonly blocks: readonly Span[]; readonly comments: readonly Span[] };
  /** The lines of the text, laid out anew. */
  format(reading: Reading): string[];
  /** The main text, as the parts that a merge pairs. */
  parts(reading: Reading): PartList;
}
