import { walk, type EntryBlock } from '../meaning/blocks';
import { declarationOf, mapFieldUses } from '../meaning/references';
import { isIdentical } from '../model/equal';
import { entryAt, entryFor, updateEntry, withValue, type EntryPath } from '../model/entries';
import { edgeAt, nodeAt } from '../model/lookup';
import { DOCUMENT, type ElementKey, type Entry, type EntryValue, type Topology } from '../model/model';
import { isRefusal, refuse, type Command } from '../model/command';
import { updateEdge } from './edges';
import { replaceNode } from './nodes';

/** The entries of a node or an edge, or the sections of the document. */
export function entriesAt(topology: Topology, key: ElementKey): readonly Entry[] | undefined {
  return key === DOCUMENT ? topology.sections : (nodeAt(topology, key) ?? edgeAt(topology, key))?.entries;
}

export function updateEntries(key: ElementKey, update: (entries: readonly Entry[]) => readonly Entry[]): Command {
  return (topology) => {
    const old = entriesAt(topology, key);
    if (!old) return refuse('That element is no longer in the file.');
    const entries = update(old);
    if (key === DOCUMENT) return { topology: { ...topology, sections: entries } };
    const node = nodeAt(topology, key);
    return node ? { topology: replaceNode(topology, { ...node, entries }) } : updateEdge(key, { entries })(topology);
  };
}

/** Sets a field, making the blocks on the way to it. Undefined removes it. */
export function setField(key: ElementKey, path: EntryPath, value: EntryValue | undefined): Command {
  return updateEntries(key, (entries) => withValue(entries, path, value));
}

export function removeEntry(key: ElementKey, path: EntryPath): Command {
  return setField(key, path, undefined);
}

/** Adds an empty block, or with `content` of `{}` a flag. What is already there stays as it is. */
export function addEntry(key: ElementKey, path: EntryPath, content: Partial<Entry> = { entries: [] }): Command {
  return updateEntries(key, (entries) =>
    updateEntry(entries, path, (old) => old ?? { ...entryFor(path.at(-1) ?? ''), ...content }),
  );
}

const blockAt = (topology: Topology, key: ElementKey, path: EntryPath): EntryBlock | undefined =>
  walk(topology).holders.find((block) => block.key === key && isIdentical(block.path, path));

/** Gives an entry another id: another key, or for `store notes { }` another name, which its uses follow. */
export function renameEntry(key: ElementKey, path: EntryPath, id: string): Command {
  return (topology) => {
    if (id === path.at(-1)) return { topology };
    if (entryAt(entriesAt(topology, key) ?? [], ...path.with(-1, id)))
      return refuse(`There is already a "${id}" here.`);
    const rename = (entry?: Entry): Entry | undefined => entry && { ...entry, ...entryFor(id) };
    const change = updateEntries(key, (entries) => updateEntry(entries, path, rename))(topology);
    if (isRefusal(change)) return change;
    const { kind, name: old } = blockAt(topology, key, path) ?? {};
    const name = blockAt(change.topology, key, path.with(-1, id))?.name;
    // Of two with one name, the uses stay with the other.
    if (!kind || !old || !name || declarationOf(change.topology, { refers: kind, name: old })) return change;
    return {
      topology: mapFieldUses(change.topology, kind, (used) => (used === old ? name : used)),
      needsSoundText: true,
    };
  };
}

export function setHeader(header: Partial<Pick<Topology, 'name' | 'patterns'>>): Command {
  return (topology) => {
    if (header.name !== undefined && !/^[^\s:{}#"]+$/.test(header.name))
      return refuse('A topology’s name is one word, without any of : { } # "');
    const root = topology.root ?? (topology.language.can.nameDocument ? 'topology' : undefined);
    return {
      topology: { ...topology, root, name: topology.name ?? (root && 'untitled'), ...header },
    };
  };
}
