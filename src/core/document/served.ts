// What the page and the command's server say to each other. docs/command.md describes it.
import { SCENARIOS_FILE, scenarioFileName } from '../dry-run/scenario';
import type { FormatId } from '../model/model';

export const API = 'api/v1/';
export const TOKEN_PARAMETER = 'token';

/** The path that stands for FILE itself. No link has it, since `linkPath` drops a leading `./`. */
export const MAIN_FILE = './';
/** Stands for the side file with the positions of the nodes. */
export const LAYOUT_FILE = './layout';

/** A path as it is on disk, from the folder of the document. */
export function nameOnDisk(path: string, documentName: string): string {
  if (path === SCENARIOS_FILE) return scenarioFileName(documentName);
  if (path === LAYOUT_FILE) return `${documentName}.layout`;
  return path === MAIN_FILE ? documentName : path;
}

export interface ServedDocument {
  readonly name: string;
  /** Absolute, to show to the user. */
  readonly path: string;
  readonly format: FormatId;
}

export interface KnownFile {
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
