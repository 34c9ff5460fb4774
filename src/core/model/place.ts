import type { Span } from '../base/text/edit';
import type { ElementKey } from './model';

/** A place in a topology, said without syntax. A reading turns it into a span. */
export interface Place {
  readonly key: ElementKey;
  /**
   * Entry ids, for a node or the document. A node also has `['outputs' | 'output-schema' | 'input-schema', ...fields]`,
   * a named schema `[...fields]`, and an edge `['from' | 'to' | 'when' | 'max' | attribute]`.
   */
  readonly path?: readonly string[];
  /** The default is the value of a field, and the name (else the keyword) of a block or an element. */
  readonly part?: 'key' | 'whole';
  /** The index of an item in a list value. */
  readonly item?: number;
}

/** A stretch of one of a document's files. */
export interface Location {
  /** The `linkPath` of an included or linked file. It is absent for the main text. */
  readonly file?: string;
  readonly span: Span;
}
