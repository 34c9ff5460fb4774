// In a long text, a typed character is put on screen before the text is read again. Until then, what the typing
// leads to waits here, and anything that needs the document up to date calls `flushTyping`.

const waiting = new Map<'text' | 'cursor', () => void>();

/** Where reading takes longer than this, it would hold up the next key, and so waits for a pause in typing. */
const SLOW_MS = 80;
const PAUSE_MS = 250;
/** The last few, since the first readings of a text run on cold code and say little. */
let readingTimes = [0, 0, 0];
let pause: number | undefined;

export function flushTyping(): void {
  if (waiting.size === 0) return;
  const [work, start] = [[...waiting.values()], performance.now()];
  waiting.clear();
  clearTimeout(pause);
  for (const run of work) run();
  readingTimes = [...readingTimes.slice(1), performance.now() - start];
}

/** Of several keys typed within one frame, or in a very long text without a pause, only the last is read. */
export function afterPaint(work: () => void, prepare: () => Promise<void> | undefined): void {
  const prepareAndFlush = (): void => void Promise.resolve(prepare()).then(flushTyping);
  clearTimeout(pause);
  if (Math.min(...readingTimes) > SLOW_MS) pause = window.setTimeout(flushTyping, PAUSE_MS);
  else if (waiting.size === 0) requestAnimationFrame(() => setTimeout(prepareAndFlush));
  waiting.set('text', work);
}

export function afterTyping(work: () => void): void {
  if (waiting.size === 0) work();
  else waiting.set('cursor', work);
}

// A hidden page paints no frame.
for (const type of ['pointerdown', 'visibilitychange', 'beforeunload'])
  window.addEventListener(type, flushTyping, { capture: true });
