// What the page and the command's server say to each other about a document in git. docs/command.md describes it.

export const HISTORY_ROUTE = 'history';
export const VERSION_ROUTE = 'version';

export interface Commit {
  readonly id: string;
  readonly subject: string;
  readonly author: string;
  /** In milliseconds since 1970. */
  readonly time: number;
}

export interface Branch extends Commit {
  readonly name: string;
  readonly isCurrent: boolean;
}

/** Both lists are newest first, and empty for a document that is in no repository. */
export interface DocumentHistory {
  readonly branches: readonly Branch[];
  readonly commits: readonly Commit[];
}

/** A document as one commit has it. */
export interface CommittedVersion {
  readonly text: string;
  readonly files: readonly (readonly [link: string, text: string])[];
  /** Where the commit and the present branch parted, if each has gone on from there. */
  readonly forkPoint?: string;
}
