import type { ReaderFinding } from './finding';
import type { Conflict } from '../base/text/conflicts';
import type { Span } from '../base/text/edit';
import { lineColumnFinder, type LineColumn } from '../base/text/lines';
import type { ElementKey, FormatId, Topology } from './model';
import type { Location, Place } from './place';
import type { NotesInText } from './notes/write';
import type { SchemaSlot } from './outputs';

/** All the text of a document. */
export interface Source {
  readonly format: FormatId;
  readonly text: string;
  /** Linked and included files, by `linkPath` of the path in the text. A missing file has no entry. */
  readonly files: ReadonlyMap<string, string>;
  /** The text of the side file with the scenarios, if there is one. */
  readonly scenarios?: string;
  /** The text of the side file with the comments of reviews, if there is one. */
  readonly review?: string;
}

/** Where a member of a JSON Schema is written. `file` is that of a linked schema. */
export interface SchemaSpans {
  readonly file?: string;
  readonly key?: Span;
  readonly value: Span;
}

export interface WriteOptions {
  /** Whether a text that has no comment yet may get one. If not, its notes are carried. */
  readonly takesComments?: boolean;
}

export interface Reading {
  readonly source: Source;
  readonly topology: Topology;
  /** What the text itself says, where that differs from `topology`: names as they are spelled, not as they are carried. */
  readonly plain?: Topology;
  /** Whether a script of ours routes a real run, so that it goes by the edges and not by the language's own rules. */
  readonly runsAsDesigned?: boolean;
  /** What only the reader can see: syntax errors, faults of shape, missing links. */
  readonly findings: readonly ReaderFinding[];
  /** Warnings about generated parts that are out of date. They take a whole conversion to find, so they wait to be asked for. */
  readonly outdatedParts?: () => readonly ReaderFinding[];
  /** Set when a file has conflict markers, to those of the main text. `topology` is then that of our side. */
  readonly conflicts?: readonly Conflict[];
  /** True when nothing could be read, so that `topology` is empty rather than partial. */
  readonly unreadable: boolean;
  /** The `linkPath` of each file that the text and its linked files name, present or not. */
  readonly links: readonly string[];
  /** Where its notes stand. It is absent if nothing could be read. */
  readonly notes?: NotesInText;
  /** Those of `links` that are only imported. They are documents of their own, and add nothing to the topology. */
  readonly imports?: readonly string[];
  /** The span of a place in the main text, or of the nearest thing around it that is there, such as an `include`. */
  locate(place: Place): Span;
  /** Where a place is that an included or linked file holds. */
  locateElsewhere?(place: Place): Location | undefined;
  /** Where a part of a schema is, in a language that writes JSON Schema out. */
  locateInSchema?(
    address: Pick<Place, 'key'> & { slot?: SchemaSlot; path: readonly (string | number)[] },
  ): SchemaSpans | undefined;
  /** The main text with an include of `link` in the place of some nodes and edges, and a fragment that has those. */
  moveOut?(
    keys: ReadonlySet<ElementKey>,
    fragment: { readonly link: string; readonly name: string },
  ): { readonly text: string; readonly fragment: string };
  /** The node, edge or named schema at an offset. */
  elementAt(offset: number): ElementKey | undefined;
  /**
   * The source, in each of its files, changed as little as it can be to say `next`, whose elements are paired with those of `topology` by
   * key. It does not check its own result: `applyCommand` does.
   */
  write(next: Topology, options?: WriteOptions): Source;
}

export const NO_FILES: ReadonlyMap<string, string> = new Map();

/** The links whose files are part of the topology, present or not. */
export const linkedParts = ({ links, imports }: Reading): readonly string[] =>
  imports?.length ? links.filter((link) => !imports.includes(link)) : links;

/** The included files that are present. */
export const includedFiles = (reading: Reading): string[] =>
  reading.topology.language.can.includeFiles
    ? linkedParts(reading).filter((link) => reading.source.files.has(link))
    : [];

/** The file that an `import` names, unless it names a package. */
export const importedFile = (source: string | undefined): string | undefined =>
  source !== undefined && /^\.\.?\//.test(source) ? linkPath(source) : undefined;

/** The text of one of a document's files, or without `file` its main text. */
export const textOf = (source: Source, file: string | undefined): string =>
  file === undefined ? source.text : (source.files.get(file) ?? '');

export const withTextOf = (source: Source, file: string | undefined, text: string): Source =>
  file === undefined ? { ...source, text } : { ...source, files: new Map(source.files).set(file, text) };

/** Finds lines and columns in any of a document's files. Each file's lines are counted once, when first needed. */
export function placeFinder(source: Source): (file: string | undefined, offset: number) => LineColumn {
  const finders = new Map<string | undefined, (offset: number) => LineColumn>();
  return (file, offset) => {
    const find = finders.get(file) ?? lineColumnFinder(textOf(source, file));
    finders.set(file, find);
    return find(offset);
  };
}

export const allReaderFindings = ({ findings, outdatedParts }: Reading): ReaderFinding[] => [
  ...findings,
  ...(outdatedParts?.() ?? []),
];

/** The findings that mean that part of the text was not understood. */
export const syntaxErrors = ({ findings }: Reading): ReaderFinding[] =>
  findings.filter(({ rule }) => rule === 'syntax' || rule === 'limit');

/** Whether the text was refused unread. */
export const isPastLimit = ({ findings }: Reading): boolean => findings.some(({ rule }) => rule === 'limit');

export const hasSyntaxError = (reading: Reading): boolean => syntaxErrors(reading).length > 0;

/** One spelling for each linked file: `./a/../b.md` is `b.md`. `from` is the linked file that holds the path. */
export function linkPath(path: string, from = ''): string {
  const parts = path.startsWith('/') ? [] : from.split('/').slice(0, -1);
  for (const part of path.split('/')) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return (path.startsWith('/') ? '/' : '') + parts.join('/');
}
