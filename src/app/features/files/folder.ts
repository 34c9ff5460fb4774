import ignore, { type Ignore } from 'ignore';
import { LIMITS } from '@core/base/limits';
import { ZipReader } from '@core/document/archive/zip';
import { hasImportableEnding, isForImport } from '@core/document/convert/importable';
import { DOCUMENT_ENDING, lastPart } from '@core/document/file-names';
import { readWithLinks } from '@core/document/load-links';
import { detectFormat, read } from '@core/document/read';
import { LAYOUT_FILE, nameOnDisk, REVIEW_FILE, SCENARIOS_FILE, type Texts } from '@core/document/texts';
import type { GivenFile } from '@core/imports/source';
import { linkedParts, linkPath, NO_FILES, type Source } from '@core/model/reading';
import { messageOf } from '../../ui/notices';
import { decode } from './decode';

/** Files that were handed over together: a folder, a zip, or several that were picked at once. */
export interface Folder {
  readonly paths: readonly string[];
  /** A picker gives files without their folders, so there a link is matched by its last part. */
  readonly isFlat?: boolean;
  /** Each file that exists, or the reason why it cannot be had. */
  read(paths: readonly string[]): Promise<Map<string, Blob | string>>;
}

export interface FoundDocument {
  readonly path: string;
  readonly source: Source;
  readonly layout: string | undefined;
  /** A sentence for each linked file that is there but cannot be read. */
  readonly refusals: readonly string[];
}

const MOST_ZIP_BYTES = 10 * LIMITS.fileBytes;
const MOST_FILES = 20_000;
const NOT_THE_USERS = /(?:^|\/)(?:node_modules|\.git|__MACOSX)(?:\/|$)/;
const HAS_STEPS = /\bsteps["']?\s*:\s*[[/]/;

export function folderOfFiles(files: ReadonlyMap<string, () => Blob | Promise<Blob>>): Folder {
  async function readEach(paths: readonly string[]): Promise<Map<string, Blob | string>> {
    const found = new Map<string, Blob | string>();
    for (const path of paths) {
      const file = files.get(path);
      if (file) found.set(path, await Promise.resolve(file()).catch(messageOf));
    }
    return found;
  }
  return { paths: [...files.keys()], read: readEach };
}

/** The rules of one `.gitignore`, for the paths that start with `prefix`. */
interface IgnoreFile {
  readonly prefix: string;
  readonly rules: Ignore;
}

/** The nearest file that has a rule for the path decides. A folder's path ends in a slash. */
function isIgnored(path: string, ignoreFiles: readonly IgnoreFile[]): boolean {
  const verdicts = ignoreFiles.map(({ prefix, rules }) => rules.test(path.slice(prefix.length)));
  return verdicts.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}

async function ignoreFileIn(prefix: string, folder: FileSystemDirectoryHandle): Promise<IgnoreFile[]> {
  const handle = await folder.getFileHandle('.gitignore').catch(() => undefined);
  if (!handle) return [];
  const rules = ignore({ ignorecase: false, allowRelativePaths: true }).add(await (await handle.getFile()).text());
  return [{ prefix, rules }];
}

/** Without what its `.gitignore` files leave out. */
export async function folderOfHandle(root: FileSystemDirectoryHandle): Promise<Folder> {
  const files = new Map<string, () => Promise<Blob>>();
  const folders: [string, FileSystemDirectoryHandle, IgnoreFile[]][] = [['', root, []]];
  for (const [prefix, folder, inherited] of folders) {
    const ignoreFiles = [...inherited, ...(await ignoreFileIn(prefix, folder))];
    for await (const [name, handle] of folder.entries()) {
      const path = prefix + name + (handle.kind === 'file' ? '' : '/');
      if (NOT_THE_USERS.test(name) || isIgnored(path, ignoreFiles)) continue;
      if (handle.kind === 'file') files.set(path, () => handle.getFile());
      else folders.push([path, handle, ignoreFiles]);
      if (files.size + folders.length > MOST_FILES)
        throw new Error('It has more than the limit of 20,000 files. Open a folder inside it.');
    }
  }
  return folderOfFiles(files);
}

export async function folderOfZip(file: File): Promise<Folder> {
  if (file.size > MOST_ZIP_BYTES) throw new Error('The zip is larger than the limit of 100 MB.');
  const zip = new ZipReader(new Uint8Array(await file.arrayBuffer()));
  // Some Windows tools write backslashes.
  const names = new Map(zip.paths.map((name) => [linkPath(name.replaceAll('\\', '/')), name]));
  async function readEach(paths: readonly string[]): Promise<Map<string, Blob | string>> {
    const entries = zip.read(paths.flatMap((path) => names.get(path) ?? []));
    return new Map(
      paths.flatMap((path) => {
        const entry = entries.get(names.get(path) ?? '');
        return entry === undefined ? [] : [[path, typeof entry === 'string' ? entry : new Blob(entry)] as const];
      }),
    );
  }
  return { paths: [...names.keys()], read: readEach };
}

async function textsIn(folder: Folder, paths: readonly string[], refusals: string[]): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  for (const [path, file] of await folder.read([...new Set(paths)])) {
    const refuse = (reason: unknown): unknown => refusals.push(`${path} was not read. ${messageOf(reason)}`);
    if (typeof file === 'string') refuse(file);
    else await decode(file).then((text) => texts.set(path, text), refuse);
  }
  return texts;
}

/** The `.at` files and Barnum configs, with their texts. If there is none, it throws the reason. */
export async function candidatesIn(folder: Folder): Promise<Map<string, string>> {
  const refusals: string[] = [];
  const paths = folder.paths.filter((path) => DOCUMENT_ENDING.test(path) && !NOT_THE_USERS.test(path)).toSorted();
  const texts = [...(await textsIn(folder, paths, refusals))];
  const candidates = texts.filter(([path, text]) => detectFormat(path, text) === 'at' || HAS_STEPS.test(text));
  if (candidates.length === 0) throw new Error(refusals[0] ?? 'There is no .at file or Barnum config in it.');
  return new Map(candidates);
}

/** The Markdown and Mermaid files, if any of them looks fit for an import, and why others could not be read. */
export async function importablesIn(folder: Folder): Promise<{ files: GivenFile[]; refusals: string[] }> {
  const refusals: string[] = [];
  const paths = folder.paths.filter((path) => hasImportableEnding(path) && !NOT_THE_USERS.test(path)).toSorted();
  const files = [...(await textsIn(folder, paths, refusals))].map(([path, text]) => ({ path, text }));
  return { files: files.some(({ text }) => isForImport(text)) ? files : [], refusals };
}

/** One document with its side files and all that it links, also by way of other linked files. */
export async function documentIn(folder: Folder, path: string, text: string): Promise<FoundDocument> {
  const locate = (link: string): string =>
    (folder.isFlat ? lastPart : (name: string) => linkPath(name, path))(nameOnDisk(link, lastPart(path)));
  const refusals: string[] = [];
  async function fetchFiles(links: readonly string[]): Promise<Texts> {
    const texts = await textsIn(folder, links.map(locate), refusals);
    return new Map(
      links.flatMap((link) => {
        const found = texts.get(locate(link));
        return found === undefined ? [] : [[link, found]];
      }),
    );
  }
  const sideFiles = await fetchFiles([SCENARIOS_FILE, LAYOUT_FILE, REVIEW_FILE]);
  const [scenarios, review] = [sideFiles.get(SCENARIOS_FILE), sideFiles.get(REVIEW_FILE)];
  const main = { format: detectFormat(path, text), text, files: NO_FILES, scenarios, review };
  const { source } = await readWithLinks(main, fetchFiles);
  return { path, source, layout: sideFiles.get(LAYOUT_FILE), refusals };
}

/** The candidates that are not just a part of another. */
export function mainPaths(folder: Folder, candidates: ReadonlyMap<string, string>): string[] {
  const included = new Set<string>();
  for (const [path, text] of candidates) {
    if (detectFormat(path, text) !== 'at' || !text.includes('include')) continue;
    for (const link of linkedParts(read({ format: 'at', text, files: NO_FILES })))
      included.add(folder.isFlat ? lastPart(link) : linkPath(link, path));
  }
  const mains = [...candidates.keys()].filter((path) => !included.has(path));
  return mains.length > 0 ? mains : [...candidates.keys()];
}
