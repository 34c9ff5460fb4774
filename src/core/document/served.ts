// What the page and the command's server say to each other. docs/command.md describes it.
import type { FormatId } from '../model/model';

export const API = 'api/v1/';
export const TOKEN_PARAMETER = 'token';

export interface ServedDocument {
  readonly name: string;
  /** Absolute, to show to the user. */
  readonly path: string;
  readonly format: FormatId;
}

export interface KnownFile {
  /** Its path among `Texts`: a link, or one of those that stand for the document and its side files. */
  readonly path: string;
  /** A hash of the content; null for a file that is absent or was not handed over. */
  readonly version: string | null;
}

export interface DiskFile extends KnownFile {
  readonly text: string | null;
  /** Why a file that may exist was not handed over. */
  readonly withheld?: string;
}

/** `version` is that of the file as the page last saw it. */
export interface FileToWrite extends KnownFile {
  readonly text: string;
}

/** With any conflict, nothing was written. */
export interface WriteAnswer {
  readonly written: readonly KnownFile[];
  readonly conflicts: readonly DiskFile[];
}

/** In the address's fragment, with the value `folder`, when the command serves a folder and not one file. */
export const SERVES_PARAMETER = 'serves';

export interface FolderName {
  readonly name: string;
  /** To show to the user. Absolute, where that is known. */
  readonly path: string;
}

export interface ListedDocument {
  /** From the top of the folder, with forward slashes. */
  readonly path: string;
  readonly text: string | null;
  /** Why there is no text. */
  readonly withheld?: string;
  /** The paths of its side files. */
  readonly sideFiles?: readonly string[];
  /** How it differs from the last commit, if it does and git can be asked. */
  readonly change?: 'added' | 'changed';
}
