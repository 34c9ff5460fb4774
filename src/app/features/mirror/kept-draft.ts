import type { FormatId } from '@core/model/model';

// One key for each document, so that tabs on different documents never write over each other.
const PREFIX = 'topology-designer:mirror-draft:1:';

/** Text in the mirror that the source could not take. */
export interface KeptDraft {
  readonly format: FormatId;
  readonly text: string;
  /** The last text of the mirror that the source took. What differs from it is still to be written. */
  readonly taken: string;
  readonly fault: string;
}

export function keptDraft(documentId: string | undefined): KeptDraft | undefined {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + documentId) ?? 'null') ?? undefined;
  } catch {
    return undefined;
  }
}

/** Undefined drops the draft. Returns whether storage took the change. */
export function keepDraft(documentId: string | undefined, draft: KeptDraft | undefined): boolean {
  try {
    if (draft) localStorage.setItem(PREFIX + documentId, JSON.stringify(draft));
    else localStorage.removeItem(PREFIX + documentId);
    return true;
  } catch {
    return false;
  }
}
