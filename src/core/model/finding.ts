import type { Command } from './command';
import type { Span, TextEdit } from '../base/text/edit';
import type { ElementKey } from './model';

export type Severity = 'error' | 'warning' | 'info';

/** A remedy: a change of meaning, or for a matter of spelling, edits to the main text. */
export type Fix = {
  readonly title: string;
  /** What had to be assumed, where the text did not say. */
  readonly choice?: string;
} & ({ readonly command: Command } | { readonly edits: readonly TextEdit[] });

export interface Finding {
  /** A readable id. `syntax` marks a syntax error and `limit` a text that was refused unread. */
  readonly rule: string;
  /** The compiler's number, such as `V3`. */
  readonly code: string | null;
  readonly severity: Severity;
  readonly message: string;
  /** Always in the main text: a fault in a linked file is shown at its link. */
  readonly span: Span;
  /** The element that it is about. */
  readonly key?: ElementKey;
  /** The name that the compiler's rule reports it on. */
  readonly node?: string;
  /** Set on a portability finding: a heading for those of its kind. */
  readonly portability?: string;
  readonly fixes?: readonly Fix[];
}

/** A misspelt key and a misplaced block are warnings in any case, and newer compilers refuse them. */
export const isUnportable = ({ portability, code }: Finding): boolean =>
  portability !== undefined || code === 'V102' || code === 'V98';
