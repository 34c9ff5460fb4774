import type { Entry, EntryValue } from './model';

/** The ids of nested entries, outermost first: `['hooks', 'hook lint', 'run']`. */
export type EntryPath = readonly string[];

const baseId = ({ key, name }: Entry): string => (name === undefined ? key : `${key} ${name}`);
const isScalar = ({ key, value }: Entry): boolean => typeof value === 'string' && key !== 'prompt';

/** A set costs more than it saves on the few keys of a usual block. */
export const hasRepeats = (ids: readonly string[]): boolean =>
  ids.length > 16 ? new Set(ids).size < ids.length : ids.some((id, index) => ids.indexOf(id) < index);

/**
 * One id for each entry: its key, then its name if it has one. Of repeats, the one that wins (the last scalar, or the
 * first list, prompt or block) has the plain id, and the others `#2`, `#3`. A block wins over a scalar (`retry`).
 */
export function entryIds(entries: readonly Entry[]): string[] {
  const plain = entries.map(baseId);
  if (!hasRepeats(plain)) return plain;
  const winners = new Map<string, Entry>();
  for (const entry of entries) {
    const earlier = winners.get(baseId(entry));
    if (!earlier || isScalar(earlier)) winners.set(baseId(entry), entry);
  }
  const repeats = new Map<string, number>();
  return entries.map((entry) => {
    const id = baseId(entry);
    if (winners.get(id) === entry && winners.delete(id)) return id;
    const count = (repeats.get(id) ?? 1) + 1;
    repeats.set(id, count);
    return `${id}#${count}`;
  });
}

export function entriesById(entries: readonly Entry[]): Map<string, Entry> {
  const ids = entryIds(entries);
  return new Map(entries.map((entry, index) => [ids[index] ?? '', entry]));
}

function winner(entries: readonly Entry[], id: string): Entry | undefined {
  let found: Entry | undefined;
  for (const entry of entries) if (baseId(entry) === id && (!found || isScalar(found))) found = entry;
  return found ?? (id.includes('#') ? entriesById(entries).get(id) : undefined);
}

function entryAlong(entries: readonly Entry[], path: EntryPath): Entry | undefined {
  if (path.length === 1) return winner(entries, path[0] ?? '');
  let found: Entry | undefined = { key: '', entries };
  for (const id of path) found = found?.entries && winner(found.entries, id);
  return found;
}

export const entryAt = (entries: readonly Entry[], ...path: EntryPath): Entry | undefined => entryAlong(entries, path);

/** The scalar at `path`; undefined when it is absent, a list or a block. */
export function textAt(entries: readonly Entry[], ...path: EntryPath): string | undefined {
  const value = entryAlong(entries, path)?.value;
  return typeof value === 'string' ? value : undefined;
}

export function asList(value: EntryValue | undefined): readonly string[] {
  return typeof value === 'string' ? [value] : (value ?? []);
}

/** The list at `path`. A scalar counts as a list of one. */
export function listAt(entries: readonly Entry[], ...path: EntryPath): readonly string[] {
  return asList(entryAlong(entries, path)?.value);
}

/** An entry with no content that has the given id. */
export function entryFor(id: string): Entry {
  const space = id.indexOf(' ');
  return space < 0 ? { key: id } : { key: id.slice(0, space), name: id.slice(space + 1) };
}

/**
 * Replaces the entry at `path` with what `update` returns, making the blocks on the way. Undefined removes the entry
 * together with its repeats, one of which would otherwise take its place.
 */
export function updateEntry(
  entries: readonly Entry[],
  [id, ...rest]: EntryPath,
  update: (entry: Entry | undefined) => Entry | undefined,
): readonly Entry[] {
  if (id === undefined) return entries;
  const old = winner(entries, id);
  let next: Entry | undefined;
  if (rest.length === 0) {
    next = update(old);
  } else {
    const inner = updateEntry(old?.entries ?? [], rest, update);
    if (!old?.entries && inner.length === 0) return entries;
    const keepsValue = old && typeof old.value !== 'string';
    next = { ...(keepsValue ? old : entryFor(id)), entries: inner };
  }
  if (!next) return entries.filter((entry) => entry !== old && baseId(entry) !== id);
  return old ? entries.map((entry) => (entry === old ? next : entry)) : [...entries, next];
}

export function withValue(entries: readonly Entry[], path: EntryPath, value: EntryValue | undefined): readonly Entry[] {
  return updateEntry(entries, path, (old) =>
    value === undefined ? undefined : { ...(old ?? entryFor(path.at(-1) ?? '')), value },
  );
}
