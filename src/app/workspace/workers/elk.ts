import type { ELK } from 'elkjs/lib/elk-api';
import workerUrl from 'elkjs/lib/elk-worker.min.js?url';
import type { LayoutEngine } from '@core/diagram/elk';

interface Started {
  readonly elk: ELK;
  /** ELK itself would wait for ever on a worker that failed. */
  readonly failure: Promise<never>;
}

async function start(onFailure: () => void): Promise<Started> {
  const worker = new Worker(workerUrl);
  const failure = new Promise<never>((_, reject) => {
    worker.addEventListener('error', () => reject(new Error('Its worker could not be loaded, or crashed.')));
  });
  failure.catch(onFailure);
  const { default: Elk } = await import('elkjs/lib/elk-api');
  return { elk: new Elk({ workerFactory: () => worker }), failure };
}

/** Its worker starts with the first layout, and anew after a failure. */
export function createElkEngine(): LayoutEngine {
  let started: Promise<Started> | undefined;
  return async (graph) => {
    const { elk, failure } = await (started ??= start(() => (started = undefined)));
    return Promise.race([elk.layout(graph), failure]);
  };
}

/** Loads ELK and runs it once, which takes longer than a layout itself. A failure is reported by the first real one. */
export async function warmUpElk(engine: LayoutEngine): Promise<void> {
  const children = ['a', 'b'].map((id) => ({ id, width: 1, height: 1 }));
  await engine({ id: 'root', children, edges: [{ id: 'e', sources: ['a'], targets: ['b'] }] }).catch(() => undefined);
}
