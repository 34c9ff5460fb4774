import Elk, { type ELK, type ElkNode } from 'elkjs/lib/elk-api';
import workerUrl from 'elkjs/lib/elk-worker.min.js?url';
import type { LayoutEngine } from '@core/diagram/elk';

/** For one layout, once ELK is loaded. It leaves the quick layout time to stand in within two seconds. */
const DEADLINE_MS = 1700;

const smallestGraph = (): ElkNode => ({
  id: 'root',
  children: ['a', 'b'].map((id) => ({ id, width: 1, height: 1 })),
  edges: [{ id: 'e', sources: ['a'], targets: ['b'] }],
});

interface Started {
  readonly elk: ELK;
  /** ELK itself would wait for ever on a worker that failed. */
  readonly failure: Promise<never>;
}

/** Loads ELK and runs it once, which takes longer than a layout itself. */
async function start(onFailure: () => void): Promise<Started> {
  const worker = new Worker(workerUrl);
  const failure = new Promise<never>((_, reject) => {
    worker.addEventListener('error', () => reject(new Error('Its worker could not be loaded, or crashed.')));
  });
  failure.catch(onFailure);
  const elk = new Elk({ workerFactory: () => worker });
  await Promise.race([elk.layout(smallestGraph()), failure]);
  return { elk, failure };
}

/**
 * Its worker starts at once, and anew with the first layout after a failure. Past the deadline the worker is left to finish, since
 * a new one would have to load ELK again.
 */
export function createElkEngine(): LayoutEngine {
  let started: Promise<Started> | undefined;
  const running = (): Promise<Started> => (started ??= start(() => (started = undefined)));
  // A failure is reported by the layout that meets it.
  running().catch(() => undefined);
  return async (graph) => {
    const { elk, failure } = await running();
    const deadline = new Promise<undefined>((resolve) => setTimeout(() => resolve(undefined), DEADLINE_MS));
    return Promise.race([elk.layout(graph), failure, deadline]);
  };
}
