import type { Refusal } from '../model/command';
import type { ElementKey, TopologyContent } from '../model/model';

/** A file that is offered for import. */
export interface GivenFile {
  /** As the user knows it, with `/` between folders. Pasted text has an empty path. */
  readonly path: string;
  /** A source gets it without a byte-order mark, and with line feeds only. */
  readonly text: string;
}

export const titleOf = ({ path }: GivenFile): string => path || 'The pasted text';

/** Something that an import left out or had to assume. */
export interface ImportNote {
  readonly effect: 'lost' | 'changed';
  readonly message: string;
  /** The element of the imported topology that it is about. */
  readonly key?: ElementKey;
}

export interface Imported {
  /** Names may be any text and fields may be missing: both are put right when it is written as a document. */
  readonly topology: TopologyContent;
  readonly notes: readonly ImportNote[];
}

/** A format that a design can be made from, but that no document is kept in. */
export interface ImportSource {
  /** In a sentence: `a Mermaid flowchart`. */
  readonly title: string;
  recognises(file: GivenFile): boolean;
  /** Gets all the files that it recognised. A refusal names the file, the place and the cause. */
  read(files: readonly GivenFile[]): Imported | Refusal;
}
