import type { Diagram } from '../diagram/diagram';
import type { Direction } from '../diagram/geometry';
import type { Topology } from '../model/model';

/** A text format that a design can be written in, but that is never read back. */
export interface ExportTarget {
  /** The word after `convert --to`. */
  readonly id: string;
  /** As on its tab in the page. */
  readonly name: string;
  /** Of a file's name, without the dot. */
  readonly ending: string;
  /** What it is for, in a sentence or two. */
  readonly hint: string;
  /** `diagram` has the cards and lines of the layers that were asked for. */
  readonly print: (topology: Topology, direction: Direction, diagram: Diagram) => string;
}
