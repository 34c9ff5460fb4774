// A text as nested lists of parts, which is all that a merge needs to know of a syntax.
import type { Span } from '../base/text/edit';

/** A declaration, a field, a flow statement or an item of a list. */
export interface Part extends Span {
  /** What tells it from its siblings in any version of the text, if its wording does not. */
  readonly identity?: string;
  /** The name that it declares. */
  readonly name?: string;
  readonly inside?: PartList;
  /** Set where parts inside it only make sense together, as a generated text and its hash do: all that they say. */
  readonly knot?: string;
  /** Whether it is one of those parts. */
  readonly isTied?: boolean;
}

/** What stands between a pair of brackets, or in the whole file. */
export interface PartList extends Span {
  readonly separator: 'comma' | 'line';
  readonly parts: readonly Part[];
}
