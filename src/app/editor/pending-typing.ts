// In a long text, a typed character is put on screen before the text is read again. Until then, what the typing
// leads to waits here, and anything that needs the document up to date calls `flushTyping`.

const waiting = new Map<'text' | 'cursor', () => void>();

export function flushTyping(): void {
  const work = [...waiting.values()];
  waiting.clear();
  for (const run of work) run();
}

/** Of several keys typed within one frame, only the last is read. */
export function afterPaint(work: () => void): void {
  if (waiting.size === 0) requestAnimationFrame(() => setTimeout(flushTyping));
  waiting.set('text', work);
}

export function afterTyping(work: () => void): void {
  if (waiting.size === 0) work();
  else waiting.set('cursor', work);
}

// A hidden page paints no frame.
for (const type of ['pointerdown', 'visibilitychange', 'beforeunload'])
  window.addEventListener(type, flushTyping, { capture: true });
