/** Runs in the frame after the one that shows what has just been asked for. A hidden page has no frames. */
export const afterDrawing = (work: () => void): void => void requestAnimationFrame(() => requestAnimationFrame(work));
