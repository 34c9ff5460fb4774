import { useState } from 'react';

/** For `onCloseAutoFocus`. Radix gives the focus back only to a trigger, and our dialogs are opened by actions. */
export function useFocusReturn(): (event: Event) => void {
  const [opener] = useState(document.activeElement);
  return (event) => {
    event.preventDefault();
    const isFree = document.activeElement === document.body;
    if (isFree && (opener instanceof HTMLElement || opener instanceof SVGElement))
      opener.focus({ preventScroll: true });
  };
}
