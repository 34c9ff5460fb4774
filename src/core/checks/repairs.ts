// The small changes that fixes are made of.
import { refuse, type Command } from '../model/command';
import { updateEntries } from '../commands/entries';
import { NODE_IS_GONE, replaceNode } from '../commands/nodes';
import type { TextEdit } from '../base/text/edit';
import { asList, entryFor, updateEntry } from '../model/entries';
import { freshKey } from '../model/keys';
import { nodeAt } from '../model/lookup';
import type { Edge, ElementKey, Entry, EntryValue, TopologyNode } from '../model/model';
import type { Place } from '../model/place';
import type { Fix } from '../model/finding';

export const fix = (title: string, command: Command): Fix => ({ title, command });
export const edit = (title: string, ...edits: readonly TextEdit[]): Fix => ({ title, edits });

/** Marks a fix as resting on an assumption. */
export const assuming = (choice: string | undefined, remedy: Fix): Fix => ({ ...remedy, choice });

/** Changes one node and none of its uses. */
export function changeNode(key: ElementKey, change: Partial<TopologyNode>): Command {
  return (topology) => {
    const node = nodeAt(topology, key);
    return node ? { topology: replaceNode(topology, { ...node, ...change }) } : refuse(NODE_IS_GONE);
  };
}

/** `update` is given an empty entry when there is none. */
function changeEntry({ key, path = [] }: Place, update: (entry: Entry) => Entry | undefined): Command {
  return updateEntries(key, (entries) =>
    updateEntry(entries, path, (old) => update(old ?? entryFor(path.at(-1) ?? ''))),
  );
}

/** Sets the value at a place, or the one item of a list that the place names. */
export function setValue(at: Place, value: EntryValue): Command {
  return changeEntry(at, (entry) => ({
    ...entry,
    value: at.item === undefined ? value : asList(entry.value).toSpliced(at.item, 1, ...asList(value)),
  }));
}

export const removeValue = (at: Place): Command =>
  at.item === undefined ? changeEntry(at, () => undefined) : setValue(at, []);

export function addItem(at: Place, item: string): Command {
  return changeEntry(at, (entry) => ({ ...entry, value: [...asList(entry.value), item] }));
}

export function addEdges(...edges: readonly Omit<Edge, 'key' | 'entries'>[]): Command {
  return (topology) => {
    const added = edges.map((edge) => ({ ...edge, key: freshKey(), entries: [] }));
    return { topology: { ...topology, edges: [...topology.edges, ...added] } };
  };
}
