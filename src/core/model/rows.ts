import type { Severity } from './finding';
import type { NodeKind } from './model';

/** `string` is written in quotes and `word` bare; `prompt` and `script` are long text; a `flag` has no value. */
export type FieldType =
  'string' | 'word' | 'integer' | 'number' | 'boolean' | 'duration' | 'list' | 'prompt' | 'script' | 'flag';

interface RowBase {
  /** The entry key, or `*` for any key that has no row of its own. */
  readonly key: string;
  /** What the form calls it, where the key will not do. */
  readonly label?: string;
  readonly help: string;
  /** Shown in the inspector before it is set. */
  readonly common?: boolean;
  /** Added after compiler 0.2.5, which ignores it. */
  readonly newer?: boolean;
}

export interface FieldRow extends RowBase {
  readonly type: FieldType;
  /** The allowed values. */
  readonly values?: readonly string[];
  /** A shape that is allowed besides `values`, and how to say it: `a quorum such as 3-of-5`. */
  readonly form?: { readonly pattern: RegExp; readonly name: string };
  /** Values to offer where any is allowed. */
  readonly suggestions?: readonly string[];
  readonly range?: { readonly min?: number; readonly max?: number };
  /** Compilers take a word with or without quotes, or a list of one without brackets. */
  readonly eitherWay?: boolean;
  /** What applies when the field is absent. */
  readonly default?: string;
  /** What the value, or each item, names: `node` (of any kind), a node kind, or a block keyword such as `store`. */
  readonly refers?: string;
  /** The word before the name, where only some values hold one: `fallback`. */
  readonly refersAfter?: string;
  /** Values that name nothing, although the row has `refers`. */
  readonly refersExcept?: RegExp;
  /** Whether the field only says where a node stands, and so is removed together with the node that it names. */
  readonly goesWithNode?: boolean;
  /**
   * Names inside a value that may also hold other things, such as the server in `mcp.maps.*`. A rename follows them, but
   * they are never required to be declared. The pattern has the flags `dg`, and each name is in a capturing group.
   */
  readonly mentions?: { readonly refers: string; readonly pattern: RegExp };
  /** Whether the text shows tasks by example, in which `"kind": "NAME"` names a node. */
  readonly holdsTasks?: boolean;
  /** What the key of a `*` row names, if anything has that name. */
  readonly keyRefers?: NodeKind;
  /** The compiler's rule for a bad value, and its level. A bad value with no rule is a warning. */
  readonly code?: string;
  readonly severity?: Severity;
  /** Whether that rule lets a value that is no number pass. */
  readonly codeForRangeOnly?: boolean;
  /** The compiler's rule for a name that is not declared, and its level. `false` where any name will do. */
  readonly refersCode?: string | false;
  readonly refersSeverity?: Severity;
  /** The compiler's rule for a block that lacks the field. */
  readonly requiredCode?: string;
  /** The fields of the block that may stand for the value (`retry`) or follow it (`custodian-of`). */
  readonly rows?: readonly Row[];
}

export interface BlockRow extends RowBase {
  readonly type: 'block';
  /** Whether a name follows the keyword, so that it can repeat: `hook NAME { }`. */
  readonly named?: boolean;
  /** What the name of a `*` block declares, for `refers`. A named block declares its keyword. */
  readonly declares?: string;
  /** Whether keys without a row are the user's own business, and so never reported. */
  readonly open?: boolean;
  readonly rows: readonly Row[];
}

export type Row = FieldRow | BlockRow;

/** What holds entries. */
export type Owner = NodeKind | 'edge' | 'document';

/** A format's rows. It has the node kinds that it has rows for. */
export type Vocabulary = Partial<Record<Owner, readonly Row[]>>;
