import type { Span } from '../base/text/edit';
import type { Topology } from './model';
import type { Reading } from './reading';

/** What converting needs to know of a language, so that it never looks at a syntax tree itself. */
export interface Exchange {
  /** Fills in what the language demands of a topology that comes from another one. */
  withDefaults(topology: Topology): Topology;
  /** Undoes `withDefaults`, where that loses nothing. */
  withoutDefaults(topology: Topology): Topology;
  /** The comments of the main text. */
  commentsIn(reading: Reading): readonly Span[];
  /** The declarations that have no name, and so no place in the topology. */
  namelessIn(reading: Reading): readonly Span[];
  /** The main text without its carried data, and otherwise as it is. */
  withoutCarried(reading: Reading): string;
  /** What an edit by hand of a converted text means: carried data that the edit only cut loose is put back. */
  intendedBy(edited: Reading, converted: Reading): Topology;
}
