import { wrap, type Remote } from 'comlink';

const NOT_LOADED = 'A part of the designer could not be loaded. If its server has stopped, start it and try again.';

export type WorkerCall<Api> = <Result>(
  call: (api: Remote<Api>) => Promise<Result>,
  milliseconds?: number,
) => Promise<Result>;

/**
 * Calls into a worker that `expose`s `Api`, one call at a time. A call that overruns (a pattern that backtracks for
 * ever) or whose worker cannot be loaded fails, and the next gets a new worker.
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
    const listening = new AbortController();
    const failed = new Promise<never>((_, reject) => {
      function giveUp(reason: string): void {
        worker?.terminate();
        worker = api = undefined;
        reject(new Error(reason));
      }
      timer = window.setTimeout(
        giveUp,
        milliseconds,
        `It was stopped after ${Math.round(milliseconds / 1000)} seconds.`,
      );
      worker?.addEventListener('error', () => giveUp(NOT_LOADED), { signal: listening.signal });
    });
    return Promise.race([call(api), failed]).finally(() => {
      clearTimeout(timer);
      listening.abort();
    });
  }

  return (call, milliseconds = 10_000) => {
    // An idle worker gets the call at once, and so can work while this thread is still busy.
    const result = callsUnderWay++ === 0 ? run(call, milliseconds) : lastCall.then(() => run(call, milliseconds));
    lastCall = result.catch(() => undefined).then(() => callsUnderWay--);
    return result;
  };
}
