import type { OpenDocument } from '../../workspace/open-document';
import { workerClient, type WorkerCall } from '../../workspace/workers/client';
import type { DryRunApi } from './worker';

const createEngine = (): WorkerCall<DryRunApi> =>
  workerClient(() => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }));

/** Calls into the worker that makes the dry runs of all open documents. */
export const engineFor = ({ workspace }: OpenDocument): WorkerCall<DryRunApi> => workspace.part(createEngine);
