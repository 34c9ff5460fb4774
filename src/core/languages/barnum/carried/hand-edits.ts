import type { Json, JsonObject } from '../../../model/json';
import type { ElementKey } from '../../../model/model';

/** The key of the generated step that starts several roots, or holds the carried data when there is no other step. */
export const START_STEP: ElementKey = 'start';

/** What a reading knows of its text beyond the topology, and a write has to respect. */
export interface HandEdits {
  /** By step, the stamps that no longer match. Those parts are the user's, so nothing more is generated there. */
  readonly claimed: ReadonlyMap<ElementKey, JsonObject>;
  /** By step, the carried edges that `next` no longer has. */
  readonly orphans: ReadonlyMap<ElementKey, readonly Json[]>;
  /** The step that carries the topology's own data. */
  readonly holder?: ElementKey;
  /** The generated `entrypoint`, if the user has deleted it. */
  readonly droppedEntrypoint?: string;
}

export const NO_HAND_EDITS: HandEdits = { claimed: new Map(), orphans: new Map() };
