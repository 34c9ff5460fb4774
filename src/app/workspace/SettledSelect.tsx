import {
  useEffect,
  useEffectEvent,
  useRef,
  useState,
  type ComponentProps,
  type KeyboardEvent,
  type ReactElement,
} from 'react';
import { useDocument } from './hooks';

interface SettledSelectProps extends Omit<ComponentProps<'select'>, 'value' | 'onChange'> {
  readonly value: string;
  readonly onChoose: (value: string) => void;
}

/** Enter, Space and Alt with an arrow open the list. Any other key steps through the options of the closed menu. */
const stepsThrough = ({ key, altKey }: KeyboardEvent): boolean => !altKey && key !== 'Enter' && key !== ' ';

/**
 * A menu whose options change the document. An option that the keys pass on their way is only shown: it counts on
 * Enter or when the menu is left, and Escape drops it.
 */
export function SettledSelect({ value, onChoose, onBlur, ...rest }: SettledSelectProps): ReactElement {
  const doc = useDocument();
  const [passing, setPassing] = useState<string>();
  const isStepping = useRef(false);

  function choose(chosen: string | undefined): void {
    setPassing(undefined);
    if (chosen !== undefined && chosen !== value) onChoose(chosen);
  }
  const settle = useEffectEvent(() => choose(passing));
  const isPassing = passing !== undefined;
  useEffect(() => (isPassing ? doc.events.flushTyping.listen(() => settle()) : undefined), [doc, isPassing]);

  return (
    <select
      {...rest}
      value={passing ?? value}
      data-pending={isPassing || undefined}
      onChange={({ target }) => (isStepping.current ? setPassing(target.value) : choose(target.value))}
      onKeyDown={(event) => {
        isStepping.current = stepsThrough(event);
        if (event.key === 'Escape') setPassing(undefined);
        // Before the focus moves, so that it goes to the controls that the choice brings.
        if (event.key === 'Tab') choose(passing);
        if (event.key !== 'Enter' || !isPassing) return;
        event.preventDefault();
        choose(passing);
      }}
      onKeyUp={() => (isStepping.current = false)}
      onBlur={(event) => {
        isStepping.current = false;
        choose(passing);
        onBlur?.(event);
      }}
    />
  );
}
