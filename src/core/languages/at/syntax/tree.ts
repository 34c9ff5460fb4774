import type { Span } from '../../../base/text/edit';

export interface Token extends Span {
  readonly text: string;
}

export interface ScalarValue extends Token {
  readonly type: 'scalar';
}

export interface ListValue extends Span {
  readonly type: 'list';
  readonly items: readonly Token[];
}

/** The span takes in both braces, and `text` is what stands between them. */
export interface PromptValue extends Token {
  readonly type: 'prompt';
}

export type Value = ScalarValue | ListValue | PromptValue;

/** The span is what stands between the braces, or the whole text for the file itself. */
export interface Body extends Span {
  readonly items: readonly Item[];
}

/** `key: value`, `key name { }`, or both. */
export interface EntryItem extends Span {
  readonly type: 'entry';
  /** As written, so with any quotes or closing `?`. */
  readonly key: Token;
  readonly name?: Token;
  readonly colon: boolean;
  readonly value?: Value;
  readonly body?: Body;
}

export interface IncludeItem extends Span {
  readonly type: 'include';
  readonly path: Token;
}

export interface ImportItem extends Span {
  readonly type: 'import';
  /** `import "x" as y` is the compiler's form, and `import y from x` the manual's. */
  readonly form: 'as' | 'from';
  readonly alias: Token;
  readonly source: Token;
  readonly sha256?: Token;
  readonly parameters?: EntryItem;
}

/** One name, or several in brackets. */
export interface NodeGroup extends Span {
  readonly names: readonly Token[];
}

export interface Attribute extends Span {
  readonly key: Token;
  readonly value?: ScalarValue | ListValue;
}

/** One arrow of a flow statement with what follows it. */
export interface Hop {
  readonly arrow: Span;
  readonly onError?: string;
  readonly sources: NodeGroup;
  readonly targets: NodeGroup;
  readonly attributes: readonly Attribute[];
  readonly brackets: readonly Span[];
}

export interface FlowItem extends Span {
  readonly type: 'flow';
  readonly hops: readonly Hop[];
}

/** Text that could not be read. There is a syntax error for each. */
export interface StrayItem extends Span {
  readonly type: 'stray';
}

export type Item = EntryItem | IncludeItem | ImportItem | FlowItem | StrayItem;

export interface SyntaxProblem extends Span {
  readonly message: string;
}

export interface Tree {
  readonly file: Body;
  readonly root?: EntryItem;
  readonly comments: readonly Span[];
  readonly errors: readonly SyntaxProblem[];
}

export const ROOT_KEYWORDS = ['topology', 'fragment', 'library'] as const;
