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
  /** ELK has loaded and run once, which takes longer than a layout itself. */
  readonly warmed: Promise<unknown>;
}

function start(onFailure: () => void): Started {
  const worker = new Worker(workerUrl);
  const failure = new Promise<never>((_, reject) => {
    worker.addEventListener('error', () => reject(new Error('Its worker could not be loaded, or crashed.')));
  });
  failure.catch(onFailure);
  const elk = new Elk({ workerFactory: () => worker });
  return { elk, failure, warmed: elk.layout(smallestGraph()) };
}

/**
 * Its worker starts at once, and anew with the first layout after a failure. Past the deadline the worker is left to finish, since
 * a new one would have to load ELK again.
 */
export function createElkEngine(): LayoutEngine {
  const startAnew = (): Started => start(() => (started = undefined));
  let started: Started | undefined = startAnew();
  return (graph) => {
    const { elk, failure, warmed } = (started ??= startAnew());
    const deadline = warmed.then(() => new Promise<undefined>((resolve) => setTimeout(resolve, DEADLINE_MS)));
    // The graph is sent without waiting, so that the worker has it while this thread draws the page.
    return Promise.race([elk.layout(graph), failure, deadline]);
  };
}
