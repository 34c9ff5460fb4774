// One field of several nodes, read and set as one.
import { shallowEqual } from 'fast-equals';
import { refuse, type Command } from '../model/command';
import { asList, entryAt, entryFor, updateEntry, withValue, type EntryPath } from '../model/entries';
import type { ElementKey, Entry, EntryValue, Topology, TopologyNode } from '../model/model';
import type { FieldRow, Row } from '../model/rows';
import { rowsFor } from '../model/vocabulary';
import { NODE_IS_GONE } from './nodes';

/** A field of a node, or of one of its blocks. */
export interface SharedRow extends FieldRow {
  readonly path: EntryPath;
  /** The path as one word: `options.timeout`. */
  readonly id: string;
}

export interface SharedValue {
  /** For a list, the items that every node has. */
  readonly value: EntryValue | undefined;
  /** Whether every node has the field. */
  readonly isSet: boolean;
  readonly isMixed: boolean;
  /** For a list, the items that only some of the nodes have. */
  readonly inSome: readonly string[];
}

/** Where the value stands: `retry: 3` may also be written `retry { max: 3 }`. */
function pathTo({ entries }: TopologyNode, row: SharedRow): EntryPath {
  const entry = entryAt(entries, ...row.path);
  const inner = entry?.entries && entry.value === undefined ? row.rows?.find(({ common }) => common) : undefined;
  return inner ? [...row.path, inner.key] : row.path;
}

const entryOf = (node: TopologyNode, row: SharedRow): Entry | undefined => entryAt(node.entries, ...pathTo(node, row));

/** Long texts are written for one node at a time. */
function shortFields(rows: readonly Row[], within: EntryPath = []): SharedRow[] {
  return rows.flatMap((row) => {
    const path = [...within, row.key];
    if (row.key === '*' || row.type === 'prompt' || row.type === 'script') return [];
    if (row.type !== 'block') return [{ ...row, path, id: path.join('.') }];
    return row.named || within.length > 0 ? [] : shortFields(row.rows, path);
  });
}

/** The fields that all of these nodes can have. */
export function sharedRows({ language }: Topology, nodes: readonly TopologyNode[]): SharedRow[] {
  const kinds = [...new Set(nodes.map(({ kind }) => kind))];
  const [first = [], ...others] = kinds.map((kind) => shortFields(rowsFor(language, kind)));
  const isAmong = (rows: readonly SharedRow[], { id, type, values }: SharedRow): boolean =>
    rows.some((other) => other.id === id && other.type === type && shallowEqual(other.values, values));
  return first.filter((row) => others.every((rows) => isAmong(rows, row)));
}

export function sharedValue(nodes: readonly TopologyNode[], row: SharedRow): SharedValue {
  const entries = nodes.map((node) => entryOf(node, row));
  const isSet = entries.every((entry) => entry !== undefined);
  if (row.type === 'list') {
    const lists = entries.map((entry) => new Set(asList(entry?.value)));
    const items = [...new Set(lists.flatMap((list) => [...list]))];
    const inAll = items.filter((item) => lists.every((list) => list.has(item)));
    const inSome = items.filter((item) => !inAll.includes(item));
    return { value: inAll, isSet, isMixed: inSome.length > 0, inSome };
  }
  const [first] = entries;
  const isMixed = entries.some((entry) => !entry !== !first || !shallowEqual(entry?.value, first?.value));
  return { value: isMixed ? undefined : first?.value, isSet, isMixed, inSome: [] };
}

function changeEach(keys: readonly ElementKey[], change: (node: TopologyNode) => readonly Entry[]): Command {
  return (topology) => {
    const left = new Set(keys);
    const nodes = topology.nodes.map((node) => (left.delete(node.key) ? { ...node, entries: change(node) } : node));
    return left.size > 0 ? refuse(NODE_IS_GONE) : { topology: { ...topology, nodes } };
  };
}

export const setSharedValue = (keys: readonly ElementKey[], row: SharedRow, value: EntryValue | undefined): Command =>
  changeEach(keys, (node) => withValue(node.entries, pathTo(node, row), value));

export const setSharedFlag = (keys: readonly ElementKey[], row: SharedRow, isOn: boolean): Command =>
  changeEach(keys, ({ entries }) =>
    updateEntry(entries, row.path, (old) => (isOn ? (old ?? entryFor(row.key)) : undefined)),
  );

/** Turns the items that all nodes have from `before` into `after`. Each node keeps the items that are its own. */
export function setSharedItems(
  keys: readonly ElementKey[],
  row: SharedRow,
  before: readonly string[],
  after: readonly string[],
): Command {
  return changeEach(keys, (node) => {
    const entry = entryOf(node, row);
    const kept = asList(entry?.value).filter((item) => after.includes(item) || !before.includes(item));
    const items = [...kept, ...after.filter((item) => !kept.includes(item))];
    const keepsEmpty = row.requiredCode !== undefined || entry?.entries !== undefined;
    return withValue(node.entries, row.path, items.length > 0 || keepsEmpty ? items : undefined);
  });
}
