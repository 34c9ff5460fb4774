import type { ELK, ElkNode } from 'elkjs/lib/elk-api';
import workerUrl from 'elkjs/lib/elk-worker.min.js?url';

interface Started {
  readonly elk: ELK;
  /** ELK itself would wait for ever on a worker that failed. */
  readonly failure: Promise<never>;
}

let started: Promise<Started> | undefined;

async function start(): Promise<Started> {
  const worker = new Worker(workerUrl);
  const failure = new Promise<never>((_, reject) => {
    worker.addEventListener('error', () => reject(new Error('Its worker could not be loaded, or crashed.')));
  });
  failure.catch(() => (started = undefined));
  const { default: Elk } = await import('elkjs/lib/elk-api');
  return { elk: new Elk({ workerFactory: () => worker }), failure };
}

/** Loads ELK and runs it once, which takes longer than a layout itself. A failure is reported by the first real one. */
export async function warmUpElk(): Promise<void> {
  const children = ['a', 'b'].map((id) => ({ id, width: 1, height: 1 }));
  await elkLayout({ id: 'root', children, edges: [{ id: 'e', sources: ['a'], targets: ['b'] }] }).catch(
    () => undefined,
  );
}

export async function elkLayout(graph: ElkNode): Promise<ElkNode> {
  const { elk, failure } = await (started ??= start());
  return Promise.race([elk.layout(graph), failure]);
}
