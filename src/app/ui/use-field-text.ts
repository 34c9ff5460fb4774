import { createContext, useContext, useEffect, useEffectEvent, useState } from 'react';
import { notifyUnused } from './notices';

/** Makes the change, as part of `gesture`. Returns the reason if it was refused. */
export type CommitText = (text: string, gesture: string) => string | undefined;

/** A gesture is one visit to a field, whose changes are undone together. */
export interface Gestures {
  readonly begin: () => string;
  /** The gesture that made the latest change, if one did. */
  readonly last: () => string | undefined;
}

export const GesturesContext = createContext<Gestures>({ begin: () => '', last: () => undefined });

export interface FieldText {
  readonly text: string;
  readonly error: string | undefined;
  /** Whether the field shows text that the document does not have. */
  readonly isPending: boolean;
  type(text: string): void;
  /** Ends the visit to the field. Text that is refused stays, with its reason. */
  finish(): void;
  discard(): void;
}

interface Typed {
  readonly text: string;
  readonly gesture: string;
  readonly isCommitted: boolean;
  readonly error?: string;
}

/**
 * What a field shows while it is being typed in, which may differ from `value` by white space that the format drops.
 * A `live` field changes the document at each key, any other when it is left.
 */
export function useFieldText(value: string, commit: CommitText, live: boolean): FieldText {
  const gestures = useContext(GesturesContext);
  const [typed, setTyped] = useState<Typed>();
  const [seen, setSeen] = useState(value);
  if (value !== seen) {
    setSeen(value);
    // A change from elsewhere, such as an undo, takes over.
    if (typed && gestures.last() !== typed.gesture) setTyped(undefined);
  }

  function committed({ text, gesture }: Pick<Typed, 'text' | 'gesture'>): Typed {
    const error = commit(text, gesture);
    return { text, gesture, error, isCommitted: error === undefined };
  }

  function finish(): void {
    if (!typed) return;
    const result = typed.isCommitted || typed.text === value ? undefined : committed(typed);
    setTyped(result?.error === undefined ? undefined : result);
  }

  const finishOnRemoval = useEffectEvent(() => {
    if (!typed || typed.isCommitted || typed.text === value) return;
    const error = typed.error ?? committed(typed).error;
    if (error !== undefined) notifyUnused(typed.text, error);
  });
  useEffect(() => () => finishOnRemoval(), []);

  return {
    text: typed?.text ?? value,
    error: typed?.error,
    isPending: typed !== undefined && !typed.isCommitted,
    type(text) {
      const gesture = typed?.gesture ?? gestures.begin();
      setTyped(live ? committed({ text, gesture }) : { text, gesture, isCommitted: false });
    },
    finish,
    discard: () => setTyped(undefined),
  };
}
