import { create } from 'zustand';
import type { DocumentToOpen } from '../../workspace/open-document';
import { openDocument, designer } from '../../workspace/legacy';
import type { DiskDocument } from './disk-document';
import type { Grant } from './handles';
import type { Texts } from './texts';

/** Where a document came from, and so where Save takes it. With neither a path nor a grant, that is a download. */
export interface Origin {
  /** The file that the command serves, or served. */
  readonly servedPath?: string;
  readonly grant?: Grant;
  /** The files as they were last opened, saved or seen on disk. */
  readonly saved?: Texts;
  /** Whether the user asked for a side file with the positions. One that exists is kept up to date anyway. */
  readonly wantsLayoutFile?: boolean;
}

interface OriginState {
  /** The document that this is about. Any other has no origin. */
  readonly id?: string;
  readonly origin: Origin;
  readonly file?: DiskDocument;
}

const NO_ORIGIN: OriginState = { id: undefined, origin: {}, file: undefined };

export const useOrigin = create<OriginState>(() => NO_ORIGIN);

const current = (): OriginState =>
  useOrigin.getState().id === designer().document?.id ? useOrigin.getState() : NO_ORIGIN;

export const currentOrigin = (): Origin => current().origin;

/** The open document on disk, if it is saved in place. */
export const diskDocument = (): DiskDocument | undefined => current().file;

export function changeOrigin(change: Origin): void {
  const { origin, file } = current();
  useOrigin.setState({ id: designer().document?.id, origin: { ...origin, ...change }, file });
}

/** Throws if the document is past a limit. The one that was open then stays. */
export function openFrom(origin: Origin, document: DocumentToOpen, file?: DiskDocument): void {
  const refusal = openDocument(document);
  if (refusal !== undefined) throw new Error(`${document.fileName} was not opened. ${refusal}`);
  useOrigin.setState({ id: designer().document?.id, origin, file });
}
