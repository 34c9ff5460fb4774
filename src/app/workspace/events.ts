import type { Source } from '@core/model/reading';
import type { Span } from '@core/base/text/edit';
import type { ElementKey } from '@core/model/model';

export interface Channel<T> {
  emit(value: T): void;
  /** Returns the function that ends the listening. */
  listen(listener: (value: T) => void): () => void;
}

function channel<T>(): Channel<T> {
  const listeners = new Set<(value: T) => void>();
  return {
    emit: (value) => listeners.forEach((listener) => listener(value)),
    listen(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}

/** Tells of a text before it is read, so that the checks can start on it at the same time. */
export const sourceComing = channel<Source>();

/** Asks the editor to show an element or a span of the source; with `focus`, to take the cursor there too. */
export const revealInText = channel<{ key?: ElementKey; span?: Span; focus?: boolean }>();

/** Asks the canvas to bring an element into view, or without one the whole diagram. */
export const revealOnCanvas = channel<ElementKey | undefined>();
