import { useState } from 'react';
import { FOCUS_REGIONS, holdFocus, isFocusLost } from './focus';

/** For `onCloseAutoFocus`. Radix gives the focus back only to a trigger, and our dialogs are opened by actions. */
export function useFocusReturn(): (event: Event) => void {
  const [opener] = useState(document.activeElement);
  const [region] = useState(() => opener?.closest<HTMLElement>(FOCUS_REGIONS));
  return (event) => {
    event.preventDefault();
    if (isFocusLost() && (opener instanceof HTMLElement || opener instanceof SVGElement))
      opener.focus({ preventScroll: true });
    if (isFocusLost()) holdFocus(region);
  };
}
