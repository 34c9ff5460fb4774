import { useSyncExternalStore } from 'react';

/** The style sheets use the same width. */
const PHONE = '(max-width: 700px)';

function onWidthChange(listener: () => void): () => void {
  const query = matchMedia(PHONE);
  query.addEventListener('change', listener);
  return () => query.removeEventListener('change', listener);
}

export const useIsPhone = (): boolean => useSyncExternalStore(onWidthChange, () => matchMedia(PHONE).matches);
