/** Resolves once the next frame has been painted, which in a hidden page is never. */
export const nextPaint = (): Promise<void> =>
  new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
