import { lastPart } from '@core/document/file-names';
import type { FolderName, KnownFile, ListedDocument } from '@core/document/served';
import { pathFromTop } from '@core/document/texts';
import type { FormatId } from '@core/model/model';
import type { Disk } from './disk-document';
import type { Origin } from './needs';

/** A folder that the command serves, or that the browser was allowed to reach. Its paths start at its top. */
export interface FolderDisk extends FolderName, Omit<Disk, 'document' | 'place'> {
  list(): Promise<readonly ListedDocument[]>;
  /** What the browser keeps with a document, to find its file again. */
  originOf(path: string): Origin;
  /** Undefined for a document from anywhere else. */
  pathOf(origin: Origin): Promise<string | undefined>;
}

/** The folder as one of its documents sees it, with paths that start at that document. */
export function diskIn(folder: FolderDisk, path: string, format: FormatId): Disk {
  const fromTop = <T extends KnownFile>(files: readonly T[]): T[] =>
    files.map((file) => ({ ...file, path: pathFromTop(file.path, path) }));

  /** A document may know one file by two paths, and then gets the answer under both. */
  function asAsked<T extends KnownFile>(asked: readonly KnownFile[], answers: readonly T[]): T[] {
    const byPath = new Map(answers.map((file) => [file.path, file]));
    return asked.flatMap((own) => {
      const answer = byPath.get(pathFromTop(own.path, path));
      return answer ? [{ ...answer, path: own.path }] : [];
    });
  }

  return {
    document: { name: lastPart(path), path: `${folder.path}/${path}`, format },
    place: { folder, path },
    read: async (known) => asAsked(known, await folder.read(fromTop(known))),
    async write(files) {
      const { written, conflicts } = await folder.write(fromTop(files));
      return { written: asAsked(files, written), conflicts: asAsked(files, conflicts) };
    },
    mayRead: () => folder.mayRead(),
    whyNotWritable: (paths) => folder.whyNotWritable(paths.map((own) => pathFromTop(own, path))),
  };
}
