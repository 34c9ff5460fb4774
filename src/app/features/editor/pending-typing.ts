import type { OpenDocument } from '../../workspace/open-document';

/** Where reading takes longer than this, it would hold up the next key, and so waits for a pause in typing. */
const SLOW_MS = 150;
/** Where it takes longer than this, it waits only once the keys come faster than it keeps up with. */
const NOTICEABLE_MS = 50;
const PAUSE_MS = 250;

/**
 * In a long text, a typed character is put on screen before the text is read again. Until then, what the typing leads
 * to waits here. Whatever needs the document up to date emits its `flushTyping` event.
 */
export interface PendingTyping {
  readonly flush: () => void;
  /** Of several keys typed within one frame, or in a very long text without a pause, only the last is delivered. */
  readonly afterPaint: (deliver: () => void, prepare: () => Promise<void> | undefined) => void;
  /** Runs `work` as soon as the document has all that was typed. */
  readonly afterTyping: (work: () => void) => void;
  /** For work that nobody waits for: resolves once the page shows what the typing led to. */
  readonly whenShown: () => Promise<void>;
}

const nextPaint = (): Promise<void> => new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));

export function createPendingTyping({ events }: OpenDocument): PendingTyping {
  const waiting = new Map<'text' | 'cursor', () => void>();
  /** The last few, since the first readings of a text run on cold code and say little. */
  let readingTimes = [0, 0, 0];
  let flushedAt = -Infinity;
  let pause: number | undefined;
  const onFlushed: (() => void)[] = [];

  function flush(): void {
    if (waiting.size === 0) return;
    const [work, start] = [[...waiting.values()], performance.now()];
    waiting.clear();
    clearTimeout(pause);
    pause = undefined;
    for (const run of work) run();
    flushedAt = performance.now();
    readingTimes = [...readingTimes.slice(1), flushedAt - start];
    for (const resolve of onFlushed.splice(0)) resolve();
  }

  function shouldWaitForPause(): boolean {
    const readingTime = Math.min(...readingTimes);
    const isFallingBehind = readingTime > NOTICEABLE_MS && performance.now() - flushedAt < readingTime;
    return pause !== undefined || readingTime > SLOW_MS || isFallingBehind;
  }

  events.flushTyping.listen(flush);
  // A click may act on the document before the next frame, and a hidden page paints no frame at all.
  const listening = new AbortController();
  for (const type of ['pointerdown', 'visibilitychange', 'beforeunload'])
    window.addEventListener(type, flush, { capture: true, signal: listening.signal });
  events.closing.listen(() => listening.abort());

  return {
    flush,
    afterPaint(deliver, prepare) {
      clearTimeout(pause);
      if (shouldWaitForPause()) pause = window.setTimeout(flush, PAUSE_MS);
      else if (waiting.size === 0) void Promise.all([prepare(), nextPaint()]).then(flush);
      waiting.set('text', deliver);
    },
    afterTyping(work) {
      if (waiting.size === 0) work();
      else waiting.set('cursor', work);
    },
    async whenShown() {
      if (waiting.size > 0) await new Promise<void>((flushed) => onFlushed.push(flushed)).then(nextPaint);
    },
  };
}
