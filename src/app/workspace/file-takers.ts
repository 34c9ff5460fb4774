import type { Workspace } from './workspace';

/** Says whether it has dealt with a file that the user opened. With a `handle` the file can be read again later. */
export type FileTaker = (file: File, handle?: FileSystemFileHandle) => Promise<boolean>;

const createTakers = (): Set<FileTaker> => new Set();

/** For a feature that opens files which are no documents, such as the log of a run. */
export const addFileTaker = (workspace: Workspace, taker: FileTaker): void =>
  void workspace.part(createTakers).add(taker);

/** Offers a file to those features. False if it is to be opened as a document. */
export async function isTakenByFeature(
  workspace: Workspace,
  file: File,
  handle?: FileSystemFileHandle,
): Promise<boolean> {
  for (const take of workspace.part(createTakers)) if (await take(file, handle)) return true;
  return false;
}
