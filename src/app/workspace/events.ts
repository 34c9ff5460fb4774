import type { Span } from '@core/base/text/edit';
import type { ElementKey } from '@core/model/model';
import type { Source } from '@core/model/reading';
import type { DocumentState, Problem } from './state';

export interface Channel<T> {
  readonly emit: (value: T) => void;
  /** Returns the function that ends the listening. */
  readonly listen: (listener: (value: T) => void) => () => void;
}

export function createChannel<T = void>(): Channel<T> {
  const listeners = new Set<(value: T) => void>();
  return {
    emit: (value) => listeners.forEach((listener) => listener(value)),
    listen(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}

export interface RevealRequest {
  readonly key?: ElementKey;
  readonly span?: Span;
  readonly focus?: boolean;
}

/** What the features of one document tell each other without importing each other. */
export interface DocumentEvents {
  /** Tells of a text before it is read, so that the checks can start on it at the same time. */
  readonly sourceComing: Channel<Source>;
  /** Asks the editor to show an element or a span of the source; with `focus`, to take the cursor there too. */
  readonly revealInText: Channel<RevealRequest>;
  /** Asks the canvas to bring an element into view, or without one the whole diagram. */
  readonly revealOnCanvas: Channel<ElementKey | undefined>;
  /** Undo or redo has replaced this state. */
  readonly historyTravelled: Channel<DocumentState>;
  /** Asks for a file to be opened. Its path starts at the top of the open folder, or else beside the document. */
  readonly fileWanted: Channel<{ path: string; span?: Span }>;
  /** Asks for one of the fixes of a problem, by its place among them. */
  readonly fixWanted: Channel<{ problem: Problem; choice: number }>;
  /** Asks whatever holds typing that is not in the document yet to hand it over now. */
  readonly flushTyping: Channel<void>;
  /** The document is about to leave its workspace. Whatever outlives it, such as a timer, must stop. */
  readonly closing: Channel<void>;
}

export const createDocumentEvents = (): DocumentEvents => ({
  sourceComing: createChannel(),
  revealInText: createChannel(),
  revealOnCanvas: createChannel(),
  historyTravelled: createChannel(),
  fileWanted: createChannel(),
  fixWanted: createChannel(),
  flushTyping: createChannel(),
  closing: createChannel(),
});
