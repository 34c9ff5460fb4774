import type { Command } from './command';
import type { Span, TextEdit } from '../base/text/edit';
import type { ElementKey } from './model';
import type { Location } from './place';

export type Severity = 'error' | 'warning' | 'info';

/** A remedy: a change of meaning, or for a matter of spelling, edits to a text. */
export type Fix = {
  readonly title: string;
  /** What had to be assumed, where the text did not say. */
  readonly choice?: string;
  /** The included file that it is made in, as if that were a document of its own. */
  readonly file?: string;
} & ({ readonly command: Command } | { readonly edits: readonly TextEdit[] });

/** What a reader can find. `syntax` marks a syntax error and `limit` a text that was refused unread. */
export type ReaderRuleId =
  | 'syntax'
  | 'limit'
  | 'missing-root'
  | 'missing-link'
  | 'missing-import'
  | 'include-cycle'
  | 'shape'
  | 'linked-syntax'
  | 'option-cast'
  | 'carried-orphan'
  | 'carried-unreadable'
  | 'generated-out-of-date'
  | 'linked-instructions';

export interface Finding<RuleId extends string = string> {
  /** A readable id. */
  readonly rule: RuleId;
  /** The compiler's number, such as `V3`. */
  readonly code: string | null;
  readonly severity: Severity;
  readonly message: string;
  /** In the main text. For a fault in another file, it is the link or `include` that leads there. */
  readonly span: Span;
  /** Where the fault itself is, if that is in an included or linked file. */
  readonly elsewhere?: Location;
  /** The element that it is about. */
  readonly key?: ElementKey;
  /** The name that the compiler's rule reports it on. */
  readonly node?: string;
  /** Set on a portability finding: a heading for those of its kind. */
  readonly portability?: string;
  readonly fixes?: readonly Fix[];
}

/** Where the fault itself is, in whichever file. */
export const locationOf = ({ span, elsewhere }: Pick<Finding, 'span' | 'elsewhere'>): Location => elsewhere ?? { span };

/** The message for a list that shows only places in the main text. */
export const messageWithFile = ({ message, elsewhere }: Pick<Finding, 'message' | 'elsewhere'>): string =>
  elsewhere ? `In "${elsewhere.file}": ${message}` : message;

export type ReaderFinding = Finding<ReaderRuleId>;

/** The rules whose findings the code treats in a way of their own. */
export type KnownRuleId = ReaderRuleId | 'unknown-node' | 'unwired-agent' | 'unreachable-node';

export const isFoundBy = (finding: Pick<Finding, 'rule'>, ...rules: readonly KnownRuleId[]): boolean =>
  rules.some((rule) => rule === finding.rule);

/** A misspelt key and a misplaced block are warnings in any case, and newer compilers refuse them. */
export const isUnportable = ({ portability, code }: Finding): boolean =>
  portability !== undefined || code === 'V102' || code === 'V98';
