import type { GivenFile } from '@core/imports/source';
import { createChannel, type Channel } from '../../workspace/events';
import type { Workspace } from '../../workspace/workspace';

const createOffers = (): Channel<readonly GivenFile[]> => createChannel();

/** Tells of what was dropped, picked or pasted and is no document, but may be made into one. */
export const importOffers = (workspace: Workspace): Channel<readonly GivenFile[]> => workspace.part(createOffers);
