// A document as the files that it is on disk: the main file, its linked files and its side files, all in one map.
import { memoizeWeak } from '../base/memoize';
import type { FormatId } from '../model/model';
import { hasSyntaxError, linkPath, type Reading, type Source } from '../model/reading';
import { SIDE_FILES, sideFileName, type SideFile } from '../model/side-files';
import { lastPart } from './file-names';

/** The texts by path. A file that does not exist has no entry. */
export type Texts = ReadonlyMap<string, string>;

// These paths stand for files whose names follow the document's. No link has one, since `linkPath` drops a leading `./`.
export const MAIN_FILE = './';
const pathOfSideFile = (side: SideFile): string => MAIN_FILE + side;
export const SCENARIOS_FILE = pathOfSideFile('scenarios');
export const REVIEW_FILE = pathOfSideFile('review');
export const LAYOUT_FILE = pathOfSideFile('layout');
export const OWN_FILES: readonly string[] = [MAIN_FILE, ...SIDE_FILES.map(pathOfSideFile)];

/**
 * A companion is a file that a document does not link, but has changed along with its own: another document that a
 * rename reached. It is undone and saved with the document, and is no part of it otherwise.
 */
const COMPANION = `${MAIN_FILE}/`;
export const isCompanion = (path: string): boolean => path.startsWith(COMPANION);
export const companionPath = (link: string): string => COMPANION + link;

/** A path as it is on disk, from the folder of the document. */
export function nameOnDisk(path: string, documentName: string): string {
  const side = SIDE_FILES.find((candidate) => pathOfSideFile(candidate) === path);
  if (side) return sideFileName(side, documentName);
  if (isCompanion(path)) return path.slice(COMPANION.length);
  return path === MAIN_FILE ? documentName : path;
}

/** Where one of a document's files is, from the top of a folder in which the document itself is at `documentPath`. */
export const pathFromTop = (path: string, documentPath: string): string =>
  linkPath(nameOnDisk(path, lastPart(documentPath)), documentPath);

/** The link by which the document at `documentPath` would name a file. Both paths start at the top of a folder. */
export function linkTo(path: string, documentPath: string): string {
  if (path.startsWith('/')) return path;
  const [parts, folders] = [path.split('/'), documentPath.split('/').slice(0, -1)];
  let shared = 0;
  while (shared < folders.length && shared < parts.length - 1 && folders[shared] === parts[shared]) shared++;
  return [...folders.slice(shared).map(() => '..'), ...parts.slice(shared)].join('/');
}

/** Whether a link names the document itself or a side file of it. Many disks ignore the case of letters. */
export const isOwnFile = (link: string, documentName: string): boolean =>
  OWN_FILES.some((path) => nameOnDisk(path, documentName).toLowerCase() === link.toLowerCase());

export function textIn(source: Source, path: string): string | undefined {
  if (path === MAIN_FILE) return source.text;
  if (path === REVIEW_FILE) return source.review;
  return path === SCENARIOS_FILE ? source.scenarios : source.files.get(path);
}

/** The main file comes first. */
export function textsOf({ text, files, scenarios, review }: Source): Texts {
  const texts = new Map([[MAIN_FILE, text], ...files]);
  if (scenarios !== undefined) texts.set(SCENARIOS_FILE, scenarios);
  return review === undefined ? texts : texts.set(REVIEW_FILE, review);
}

/** The positions are no part of a source, so a layout among the texts is left out. */
export function sourceOf(format: FormatId, texts: Texts): Source {
  const [scenarios, review] = [texts.get(SCENARIOS_FILE), texts.get(REVIEW_FILE)];
  return {
    format,
    text: texts.get(MAIN_FILE) ?? '',
    files: new Map([...texts].filter(([path]) => !OWN_FILES.includes(path))),
    ...(scenarios !== undefined && { scenarios }),
    ...(review !== undefined && { review }),
  };
}

/** `source` with another text for one file, or without that file. The main file cannot be taken away. */
export function withText(source: Source, path: string, text: string | undefined): Source {
  if (text === textIn(source, path)) return source;
  if (path === MAIN_FILE) return text === undefined ? source : { ...source, text };
  if (path === SCENARIOS_FILE) return { ...source, scenarios: text };
  if (path === REVIEW_FILE) return { ...source, review: text };
  const files = new Map(source.files);
  if (text === undefined) files.delete(path);
  else files.set(path, text);
  return { ...source, files };
}

/** The paths of `texts` that `other` lacks or has another text for. The main file comes last, after the files that it needs. */
export function differingPaths(texts: Texts, other: Texts | undefined): string[] {
  const paths = [...texts].filter(([path, text]) => text !== other?.get(path)).map(([path]) => path);
  return paths.toSorted((a, b) => Number(a === MAIN_FILE) - Number(b === MAIN_FILE));
}

/** A syntax error may hide a link, so a file whose name stands in a text that is in use counts as linked then. */
function pathsInUse(reading: Reading): Set<string> {
  const paths = new Set([MAIN_FILE, ...reading.links]);
  if (!hasSyntaxError(reading)) return paths;
  for (const path of paths) {
    const text = textIn(reading.source, path) ?? '';
    for (const other of reading.source.files.keys())
      if (!paths.has(other) && text.includes(lastPart(other))) paths.add(other);
  }
  return paths;
}

/**
 * What may leave the page, in a save, a download or a link. An open document also holds the files that it linked
 * earlier, so that retyping a link loses nothing.
 */
export const withoutUnlinkedFiles = memoizeWeak((reading: Reading): Source => {
  const { source } = reading;
  const inUse = pathsInUse(reading);
  const files = [...source.files].filter(([path]) => inUse.has(path));
  return files.length === source.files.size ? source : { ...source, files: new Map(files) };
});
