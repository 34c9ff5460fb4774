// What the commands that take a folder share.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { isDocument } from '@core/document/file-names';
import { linkPath, type Reading } from '@core/model/reading';
import { explained, reasonFor } from './disk';
import { unreadableLink } from './load';
import { diskTree } from './repository/disk-tree';
import { documentsIn, readDocument, wholeDocuments, type Documents } from './repository/documents';
import { asLines, Failure, type Terminal } from './terminal';

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    // Whoever reads it as a file will say what is wrong.
    return false;
  }
}

/** Says which files cannot be read, and gives whether any of them is sure to be a document. JSON may be anybody's. */
export function reportUnreadable(
  { unreadable }: Documents,
  nameOf: (path: string) => string,
  terminal: Terminal,
): boolean {
  const isOurs = (path: string): boolean => isDocument(path, '');
  const line = ([path, error]: [string, Error]): string =>
    `${isOurs(path) ? 'Cannot read' : 'warning: Skipped'} ${nameOf(path)}. ${reasonFor(error)}`;
  terminal.err(asLines([...unreadable].map(line)));
  return [...unreadable.keys()].some(isOurs);
}

export interface OpenFolder {
  /** The text of each document, fragments included, by its path from the working directory. */
  readonly texts: ReadonlyMap<string, string>;
  readonly allRead: boolean;
  /** The documents that stand on their own. Each is read only when asked for, so that few are in memory. */
  wholes(): { readonly file: string; load(this: void): Promise<Reading> }[];
}

/** A folder without a document is refused, so that a check of the wrong one does not pass. */
export async function openFolder(folder: string, terminal: Terminal): Promise<OpenFolder> {
  const tree = diskTree(folder);
  const documents = await explained(`Cannot read ${folder}`, documentsIn(tree));
  const { texts } = documents;
  const fileOf = (path: string): string => join(folder, path);
  const allRead = !reportUnreadable(documents, fileOf, terminal);
  if (texts.size === 0 && allRead) throw new Failure(`There is no .at file or Barnum config in the folder ${folder}.`);
  const load = (path: string): Promise<Reading> =>
    readDocument(tree, path, texts.get(path) ?? '', (link, error) => {
      terminal.err(unreadableLink(fileOf(path), link, error));
      if (linkPath(link, path).startsWith('../'))
        terminal.err(asLines(['To have it read, name the document itself, or a folder that holds both files.']));
    });
  return {
    texts: new Map([...texts].map(([path, text]) => [fileOf(path), text])),
    allRead,
    wholes: () => wholeDocuments(texts).map((path) => ({ file: fileOf(path), load: () => load(path) })),
  };
}
