import { pack, unpack } from '@core/document/archive/packed';
import type { Journal } from '../../workspace/saving/needs';

const PREFIX = 'topology-designer:unwritten:1:';

/** Undefined if the browser's storage is blocked or full, or holds something damaged. */
export function unlessBlocked<T>(access: () => T): T | undefined {
  try {
    return access();
  } catch {
    return undefined;
  }
}

/** In localStorage, which unlike IndexedDB is written at once. */
export const BROWSER_JOURNAL: Journal = {
  entries: () =>
    (unlessBlocked(() => Object.keys(localStorage)) ?? [])
      .filter((key) => key.startsWith(PREFIX))
      .flatMap(
        (key) =>
          unlessBlocked(() => {
            const { follows, packed } = JSON.parse(localStorage.getItem(key) ?? '');
            return { id: key.slice(PREFIX.length), follows, document: unpack(packed) };
          }) ?? [],
      ),
  write: ({ id, follows, document }) =>
    unlessBlocked(() => {
      localStorage.setItem(PREFIX + id, JSON.stringify({ follows, packed: pack(document) }));
      return true;
    }) ?? false,
  drop: (id) => unlessBlocked(() => localStorage.removeItem(PREFIX + id)),
};
