import { wrap, type Remote } from 'comlink';

export class WorkerOverran extends Error {}

export type WorkerCall<Api> = <Result>(
  call: (api: Remote<Api>) => Promise<Result>,
  milliseconds?: number,
) => Promise<Result>;

/**
 * Calls into a worker that `expose`s `Api`, one call at a time. A call that overruns (a pattern that backtracks for
 * ever) fails with `WorkerOverran`, and the next gets a new worker.
 */
export function workerClient<Api>(start: () => Worker): WorkerCall<Api> {
  let worker: Worker | undefined;
  let api: Remote<Api> | undefined;
  let callsUnderWay = 0;
  let lastCall: Promise<unknown> = Promise.resolve();

  async function run<Result>(call: (api: Remote<Api>) => Promise<Result>, milliseconds: number): Promise<Result> {
    worker ??= start();
    api ??= wrap<Api>(worker);
    let timer: number | undefined;
    const overran = new Promise<never>((_, reject) => {
      timer = window.setTimeout(() => {
        worker?.terminate();
        worker = api = undefined;
        reject(new WorkerOverran(`It was stopped after ${Math.round(milliseconds / 1000)} seconds.`));
      }, milliseconds);
    });
    return Promise.race([call(api), overran]).finally(() => clearTimeout(timer));
  }

  return (call, milliseconds = 10_000) => {
    // An idle worker gets the call at once, and so can work while this thread is still busy.
    const result = callsUnderWay++ === 0 ? run(call, milliseconds) : lastCall.then(() => run(call, milliseconds));
    lastCall = result.catch(() => undefined).then(() => callsUnderWay--);
    return result;
  };
}
