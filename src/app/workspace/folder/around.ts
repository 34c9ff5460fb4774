// An open document among the files around it.
import type { Span } from '@core/base/text/edit';
import type { FolderTexts, PlacedReading } from '@core/document/across-files';
import type { OpenDocument } from '../open-document';
import { folderOf, pathInFolder, presentFiles, type PresentFile } from './open-folder';

export interface Surroundings {
  readonly origin: PlacedReading;
  readonly folder: FolderTexts;
  readonly files: ReadonlyMap<string, PresentFile>;
}

/** A place in a file, whose path starts where that of `surroundingsOf(doc).origin` does. */
export interface FilePlace {
  readonly path: string;
  readonly span?: Span;
}

export const placeOf = (doc: OpenDocument): string => pathInFolder(doc) ?? doc.state().fileName;

/** A document outside the open folder has only its own files around it. */
export function surroundingsOf(doc: OpenDocument): Surroundings {
  const { workspace } = doc;
  const folder = pathInFolder(doc) === undefined ? undefined : folderOf(workspace);
  const files = folder ? presentFiles(workspace, doc) : new Map<string, PresentFile>();
  const documents = folder?.store.getState().documents.map(({ path }) => path) ?? [];
  return {
    origin: { path: placeOf(doc), reading: doc.state().reading },
    folder: { documents, textAt: (path) => files.get(path)?.text },
    files,
  };
}
