import { entriesById } from '../../model/entries';
import { entriesFingerprint, isIdentical } from '../../model/equal';
import { freshKey } from '../../model/keys';
import type { ElementKey, Entry } from '../../model/model';

// Each merge makes to `own` the change that leads from `before` to `after`, and leaves the rest of `own` as it is.

const isSame = (a: Entry, b: Entry): boolean => entriesFingerprint([a]) === entriesFingerprint([b]);

/** The entries whose key alone was retyped. Each keeps its place in the text, and so its comments. */
function retypedKeys(was: ReadonlyMap<string, Entry>, now: ReadonlyMap<string, Entry>): Map<string, Entry> {
  const later = [...now];
  return new Map(
    [...was].flatMap(([id, old], index): [string, Entry][] => {
      const [newId = id, next] = later[index] ?? [];
      const isRetyped =
        next && !now.has(id) && !was.has(newId) && isSame({ ...old, key: next.key, name: next.name }, next);
      return isRetyped ? [[id, next]] : [];
    }),
  );
}

export function mergeEntries(
  own: readonly Entry[],
  before: readonly Entry[],
  after: readonly Entry[],
): readonly Entry[] {
  if (entriesFingerprint(before) === entriesFingerprint(after)) return own;
  const [mine, was, now] = [entriesById(own), entriesById(before), entriesById(after)];
  const isUntouched = (id: string): boolean => {
    const [old, next] = [was.get(id), now.get(id)];
    return old && next ? isSame(old, next) : old === next;
  };
  const added = new Set([...now].filter(([id]) => !mine.has(id) && !isUntouched(id)).map(([, entry]) => entry));
  const retyped = retypedKeys(was, now);
  const kept = [...mine].flatMap(([id, entry]): Entry[] => {
    const next = now.get(id);
    if (isUntouched(id)) return [entry];
    const renamed = retyped.get(id);
    if (renamed && added.delete(renamed)) return [{ ...entry, key: renamed.key, name: renamed.name }];
    if (!next) return [];
    const entries =
      entry.entries && next.entries
        ? mergeEntries(entry.entries, was.get(id)?.entries ?? [], next.entries)
        : next.entries;
    return [{ ...entry, value: next.value, entries }];
  });
  return [...kept, ...added];
}

/** Merges the named properties one by one. */
export function mergeProperties<T extends object>(own: T, before: T, after: T, names: readonly (keyof T)[]): T {
  const changed = names.filter((name) => !isIdentical(before[name], after[name]));
  return changed.length === 0 ? own : { ...own, ...Object.fromEntries(changed.map((name) => [name, after[name]])) };
}

interface Lists<T> {
  readonly own: readonly T[];
  readonly after: readonly T[];
  readonly ownToBefore: ReadonlyMap<T, T>;
  readonly beforeToAfter: ReadonlyMap<T, T>;
}

/** Elements keep their keys, which is how a writer finds their text. `adopt` fits a new one to the list's format. */
export function mergeElements<T extends { readonly key: ElementKey }>(
  { own, after, ownToBefore, beforeToAfter }: Lists<T>,
  merge: (own: T, before: T, after: T) => T,
  adopt: (added: T) => T,
): T[] {
  const kept = own.flatMap((element) => {
    const old = ownToBefore.get(element);
    const next = old && beforeToAfter.get(old);
    if (!old) return [element];
    return next ? [merge(element, old, next)] : [];
  });
  const known = new Set(beforeToAfter.values());
  return [
    ...kept,
    ...after.filter((element) => !known.has(element)).map((element) => ({ ...adopt(element), key: freshKey() })),
  ];
}
