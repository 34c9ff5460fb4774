import type { Span } from '../base/text/edit';
import type { JsonObject } from './json';
import type { Topology } from './model';
import type { Reading } from './reading';

/** A stretch of a converted text that was generated. `origin` says from what, in a sentence. */
export interface GeneratedPart {
  readonly span: Span;
  readonly origin: string;
}

/** An edit of generated text that cannot be made in what the text was generated from. */
export interface UntraceableEdit {
  readonly message: string;
  readonly offset: number;
}

/** What converting needs to know of a language, so that it never looks at a syntax tree itself. */
export interface Exchange {
  /** Fills in what the language demands of a topology that comes from another one. */
  withDefaults(topology: Topology): Topology;
  /** Undoes `withDefaults`, where that loses nothing. */
  withoutDefaults(topology: Topology): Topology;
  /** The comments of the main text. */
  commentsIn(reading: Reading): readonly Span[];
  /** The comments and unusual spellings of the main text, for another language to carry. */
  spellingOf(reading: Reading): JsonObject | undefined;
  /** A newly printed text, with what `spellingOf` noted put back. It means the same. */
  withSpelling(printed: string, spelling: JsonObject): string;
  /** The declarations that have no name, and so no place in the topology. */
  namelessIn(reading: Reading): readonly Span[];
  /** The main text without its carried data, and otherwise as it is. */
  withoutCarried(reading: Reading): string;
  /** The text of a conversion that stands for no text of its source. */
  generatedIn(reading: Reading): GeneratedPart[];
  /**
   * What an edit by hand of a text that was converted from `original` means. Carried data that the edit only cut loose
   * is put back, and the uses of a name that was retyped follow it.
   */
  intendedBy(edited: Reading, converted: Reading, original: Topology): Topology | UntraceableEdit;
}
