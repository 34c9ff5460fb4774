import type { Severity } from '../checks/finding';
import type { NodeKind } from '../topology/model';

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
}

export interface FieldRow extends RowBase {
  readonly type: FieldType;
  /** The allowed values. */
  readonly values?: readonly string[];
  /** Values to offer where any is allowed. */
  readonly suggestions?: readonly string[];
  readonly range?: { readonly min?: number; readonly max?: number };
  /** What applies when the field is absent. */
  readonly default?: string;
  /** What the value, or each item, names: `node` (of any kind), a node kind, or a block keyword such as `store`. */
  readonly refers?: string;
  /** The word before the name, where only some values hold one: `fallback`. */
  readonly refersAfter?: string;
  /** The compiler's rule for a bad value. */
  readonly code?: string;
  readonly severity?: Severity;
}

export interface BlockRow extends RowBase {
  readonly type: 'block';
  /** Whether a name follows the keyword, so that it can repeat: `hook NAME { }`. */
  readonly named?: boolean;
  readonly rows: readonly Row[];
}

export type Row = FieldRow | BlockRow;

/** What holds entries. */
export type Owner = NodeKind | 'edge' | 'document';

/** A format's rows. It has the node kinds that it has rows for. */
export type Vocabulary = Partial<Record<Owner, readonly Row[]>>;
