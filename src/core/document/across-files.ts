// A name that is declared or used in an included file belongs to every document that includes that file.
import { rename } from '../assist/rename';
import { identityOf, occurrencesIn, type Named, type Occurrence } from '../assist/symbols';
import { editBetween } from '../base/text/edit';
import { withLineEndsOf } from '../base/text/line-ends';
import { parseLayout, printLayout } from '../diagram/layout-file';
import type { ElementKey } from '../model/model';
import { isRefusal, refuse, type Command, type Refusal } from '../model/command';
import { includedFiles, NO_FILES, textOf, type Reading, type Source } from '../model/reading';
import { applyCommand } from './apply-command';
import { lastPart } from './file-names';
import { detectFormat, read } from './read';
import {
  differingPaths,
  LAYOUT_FILE,
  MAIN_FILE,
  pathFromTop,
  REVIEW_FILE,
  SCENARIOS_FILE,
  textIn,
  textsOf,
} from './texts';

/** The folder around a document. Every path here starts at its top. */
export interface FolderTexts {
  readonly documents: readonly string[];
  readonly textAt: (path: string) => string | undefined;
}

export interface PlacedReading {
  readonly path: string;
  readonly reading: Reading;
}

/** A declaration or a use, in the file at `path`, which has that `text`. */
export interface Use extends Occurrence {
  readonly path: string;
  readonly text: string;
}

export interface FileChange {
  readonly path: string;
  readonly before: string;
  readonly after: string;
}

export interface Renaming {
  readonly old: string;
  readonly name: string;
  /** Makes the rename in the document where it was asked for. */
  readonly command: Command;
  /** What is renamed. Without it, that is found at the first change that the command makes. */
  readonly named?: Named;
}

function readInFolder({ textAt }: FolderTexts, path: string): PlacedReading {
  const [scenarios, review] = [SCENARIOS_FILE, REVIEW_FILE].map((side) => textAt(pathFromTop(side, path)));
  const source: Source = {
    format: detectFormat(path, ''),
    text: textAt(path) ?? '',
    files: NO_FILES,
    scenarios,
    review,
  };
  for (let reading = read(source); ;) {
    const found = reading.links.flatMap((link) => {
      const text = reading.source.files.has(link) ? undefined : textAt(pathFromTop(link, path));
      return text === undefined ? [] : [[link, text] as const];
    });
    if (found.length === 0) return { path, reading };
    reading = read({ ...source, files: new Map([...reading.source.files, ...found]) });
  }
}

/** Those that may include one of the files, also by way of others. It goes by file names, and so parses nothing. */
function documentsMentioning({ documents, textAt }: FolderTexts, files: Iterable<string>): Set<string> {
  const including = documents.filter((path) => textAt(path)?.includes('include'));
  const [found, names] = [new Set<string>(), new Set([...files].map(lastPart))];
  for (const name of names) {
    for (const path of including) {
      if (found.has(path) || !textAt(path)?.includes(name)) continue;
      found.add(path);
      names.add(lastPart(path));
    }
  }
  return found;
}

/** Whether no other file can hold a use of a name of this document. It is quick. */
export const standsAlone = ({ path, reading }: PlacedReading, folder: FolderTexts): boolean =>
  !reading.topology.language.can.includeFiles ||
  (includedFiles(reading).length === 0 && documentsMentioning(folder, [path]).size === 0);

const filesOf = ({ path, reading }: PlacedReading): [file: string | undefined, path: string][] => [
  [undefined, path],
  ...includedFiles(reading).map((link): [string, string] => [link, pathFromTop(link, path)]),
];

/** The first whole topology that includes the file at `path`, read with `text` for that file. */
export function documentAround(path: string, text: string, folder: FolderTexts): PlacedReading | undefined {
  const typed = { ...folder, textAt: (other: string) => (other === path ? text : folder.textAt(other)) };
  for (const other of documentsMentioning(folder, [path])) {
    const around = readInFolder(typed, other);
    const includes = filesOf(around).some(([link, file]) => link !== undefined && file === path);
    if (includes && around.reading.topology.root === 'topology') return around;
  }
  return undefined;
}

function usesIn(document: PlacedReading, named: Named): Use[] {
  const { reading } = document;
  const identity = identityOf(named);
  return filesOf(document).flatMap(([file, path]) =>
    occurrencesIn(reading, file)
      .filter((other) => other.from < other.to && identityOf(other.named) === identity)
      .map((occurrence) => ({ ...occurrence, path, text: textOf(reading.source, file) })),
  );
}

/** What a document calls the name at an offset of one of its files. */
function namedIn(document: PlacedReading, path: string, offset: number): Named | undefined {
  const own = filesOf(document).find(([, other]) => other === path);
  const occurrences = own ? occurrencesIn(document.reading, own[0]) : [];
  return occurrences.findLast(({ from, to }) => from < to && from <= offset && offset <= to)?.named;
}

/** A document in which a thing has a meaning, with what that document calls it. */
interface Sharer extends PlacedReading {
  readonly named: Named;
}

function sharersOf(origin: Sharer, folder: FolderTexts): { sharers: Sharer[]; uses: Use[] } {
  const sharers = new Map([[origin.path, origin]]);
  const readings = new Map<string, PlacedReading>();
  const usesByFile = new Map<string, Map<number, Use>>();
  for (const sharer of sharers.values()) {
    const fresh = usesIn(sharer, sharer.named).filter(({ path, from }) => !usesByFile.get(path)?.has(from));
    for (const use of fresh) usesByFile.set(use.path, (usesByFile.get(use.path) ?? new Map()).set(use.from, use));
    // One use in each file tells whether another document means the same thing by the name.
    const probes = new Map(fresh.map(({ path, from }) => [path, from]));
    const candidates = [...documentsMentioning(folder, probes.keys())].filter((path) => !sharers.has(path));
    for (const path of candidates) {
      const other = readings.get(path) ?? readInFolder(folder, path);
      readings.set(path, other);
      const named = [...probes].map(([file, offset]) => namedIn(other, file, offset)).find(Boolean);
      if (named) sharers.set(path, { ...other, named });
    }
  }
  return { sharers: [...sharers.values()], uses: [...usesByFile.values()].flatMap((uses) => [...uses.values()]) };
}

/** Each declaration and use of a thing, in the document's files and in the documents that share one of those. */
export const usesAcrossFiles = (origin: PlacedReading, named: Named, folder: FolderTexts): Use[] =>
  sharersOf({ ...origin, named }, folder).uses;

/** As `usesAcrossFiles`, for the name at an offset. A fragment may use a name that only a document around it declares. */
export function usesOfNameAt(origin: PlacedReading, path: string, offset: number, folder: FolderTexts): Use[] {
  const own = namedIn(origin, path, offset);
  if (own) return usesAcrossFiles(origin, own, folder);
  for (const other of documentsMentioning(folder, [path])) {
    const around = readInFolder(folder, other);
    const named = namedIn(around, path, offset);
    if (named) return usesAcrossFiles(around, named, folder);
  }
  return [];
}

function changesBetween({ path, reading: { source } }: PlacedReading, renamed: Source): FileChange[] {
  const changed = differingPaths(textsOf(renamed), textsOf(source));
  return changed
    .toSorted((a, b) => Number(b === MAIN_FILE) - Number(a === MAIN_FILE))
    .map((file) => ({
      path: pathFromTop(file, path),
      before: textIn(source, file) ?? '',
      after: textIn(renamed, file) ?? '',
    }));
}

/** The positions file of another document, if a node in it gets a new key. */
function layoutChangeOf(
  { path }: PlacedReading,
  keys: ReadonlyMap<ElementKey, ElementKey>,
  folder: FolderTexts,
): FileChange[] {
  const file = pathFromTop(LAYOUT_FILE, path);
  const before = folder.textAt(file) ?? '';
  const layout = parseLayout(before);
  const follow = (key: ElementKey): ElementKey => keys.get(key) ?? key;
  if (!layout || [...layout.positions.keys()].every((key) => follow(key) === key)) return [];
  const positions = new Map([...layout.positions].map(([key, point]) => [follow(key), point]));
  return [{ path: file, before, after: withLineEndsOf(before, printLayout({ ...layout, positions })) }];
}

/** The files that change when a thing is renamed and all documents that share it follow. If one cannot, none does. */
export function renameAcrossFiles(
  origin: PlacedReading,
  renaming: Renaming,
  folder: FolderTexts,
): FileChange[] | Refusal {
  const applied = applyCommand(origin.reading, renaming.command);
  if (isRefusal(applied)) return applied;
  const own = changesBetween(origin, applied.reading.source);
  const named =
    renaming.named ??
    own
      .map(({ path, before, after }) => namedIn(origin, path, editBetween(before, after).from))
      .find((found) => found?.name === renaming.old);
  if (!named || own.length === 0) return own;
  const changes = new Map(own.map((change) => [change.path, change]));
  for (const other of sharersOf({ ...origin, named }, folder).sharers.slice(1)) {
    const result = applyCommand(other.reading, rename(other.named, renaming.name));
    if (isRefusal(result)) return refuse(`In ${other.path}, which has the name too: ${result.refusal}`);
    for (const change of [
      ...changesBetween(other, result.reading.source),
      ...layoutChangeOf(other, result.keys, folder),
    ]) {
      if ((changes.get(change.path) ?? change).after !== change.after)
        return refuse(`${other.path} needs another change to ${change.path} than the other documents that include it.`);
      changes.set(change.path, change);
    }
  }
  return [...changes.values()];
}
