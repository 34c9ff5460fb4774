import { isBlank } from '@core/document/read';
import {
  differingPaths,
  isCompanion,
  MAIN_FILE,
  REVIEW_FILE,
  SCENARIOS_FILE,
  textsOf,
  withoutUnlinkedFiles,
  type Texts,
} from '@core/document/texts';
import { printScenarios } from '@core/dry-run/scenario';
import type { Reading } from '@core/model/reading';
import { EMPTY_REVIEW } from '@core/review/file';
import type { DocumentState } from '../state';
import { hasUnsavedPositions } from './positions';
import type { SavingState } from './state';

/** The texts that a save writes, the positions aside. No file is ever deleted, so a side file that is gone becomes an empty one. */
export function textsToSave(reading: Reading, saved: Texts | undefined): Texts {
  const source = withoutUnlinkedFiles(reading);
  const hasLostScenarios = source.scenarios === undefined && saved?.has(SCENARIOS_FILE);
  const review = source.review ?? (saved?.has(REVIEW_FILE) ? EMPTY_REVIEW : undefined);
  const own = textsOf({ ...source, review, ...(hasLostScenarios && { scenarios: printScenarios([]) }) });
  const companions = [...reading.source.files].filter(([path]) => isCompanion(path) && saved?.has(path));
  return companions.length > 0 ? new Map([...own, ...companions]) : own;
}

export const hasUnsavedText = (reading: Reading, saved: Texts | undefined): boolean =>
  differingPaths(textsToSave(reading, saved), saved).length > 0;

/** The first two are for a document that has no place on disk, the others for one that is saved in place. */
export type SaveStatus = 'kept' | 'not-kept' | 'new' | 'unsaved' | 'saving' | 'saved' | 'conflict' | 'out-of-reach';

export function saveStatusOf(state: DocumentState, saving: SavingState): SaveStatus {
  const { file, origin } = saving;
  const { source } = state.reading;
  if (!file) return saving.storageFailure === undefined && !saving.isDeleted ? 'kept' : 'not-kept';
  if (saving.isSaving) return 'saving';
  if (saving.conflicts.length > 0) return 'conflict';
  if (!origin.saved?.has(MAIN_FILE) && isBlank(source, state.fileName)) return 'new';
  if (hasUnsavedText(state.reading, origin.saved) || hasUnsavedPositions(state, origin)) return 'unsaved';
  return saving.diskFailure === undefined ? 'saved' : 'out-of-reach';
}
