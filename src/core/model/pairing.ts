import { edgeFingerprint, nodeFingerprint, schemaFingerprint, withoutShared } from './equal';
import { groupBy } from './lookup';
import type { Edge, ElementKey, NamedSchema, Topology, TopologyNode } from './model';

interface Named {
  readonly name: string;
}

/** Pairs each element of `a` with one of `b` that has the same identity. Later identities pair what is left. */
export function pairBy<T>(
  a: readonly T[],
  b: readonly T[],
  ...identities: readonly ((item: T, side: 'a' | 'b', index: number) => string)[]
): Map<T, T> {
  const pairs = new Map<T, T>();
  for (const identity of identities) {
    if (pairs.size === Math.min(a.length, b.length)) break;
    const taken = new Set(pairs.values());
    const free = [...b.entries()].filter(([, item]) => !taken.has(item));
    const waiting = groupBy(free.toReversed(), ([index, item]) => identity(item, 'b', index));
    a.forEach((item, index) => {
      const partner = pairs.has(item) ? undefined : waiting.get(identity(item, 'a', index))?.pop();
      if (partner) pairs.set(item, partner[1]);
    });
  }
  return pairs;
}

/** Each element's place, counted from the last one before it that `others` has too. Edits elsewhere do not change it. */
function placesAmong(elements: readonly Named[], others: readonly Named[]): string[] {
  const kept = new Set(others.map(byName));
  let anchor = { name: '', index: -1 };
  return elements.map(({ name }, index) => {
    if (kept.has(name)) anchor = { name, index };
    return `${index - anchor.index} after ${anchor.name}`;
  });
}

/** By name. One that is gone and a new one are a rename if they say the same, or else if they have the same place. */
function pairNamed<T extends Named>(a: readonly T[], b: readonly T[], fingerprint: (item: T) => string): Map<T, T> {
  const places = { a: placesAmong(a, b), b: placesAmong(b, a) };
  // A field may hold the element's own name, as `role` often does, and then follows the rename.
  const content = (item: T): string => fingerprint(item).replaceAll(JSON.stringify(item.name), '');
  const place = (_item: T, side: 'a' | 'b', index: number): string => places[side][index] ?? '';
  return pairBy(a, b, byName, (item, ...at) => content(item) + place(item, ...at), content, place);
}

export const pairNodes = (a: Topology, b: Topology): Map<TopologyNode, TopologyNode> =>
  pairNamed(a.nodes, b.nodes, nodeFingerprint);

export const pairSchemas = (a: Topology, b: Topology): Map<NamedSchema, NamedSchema> =>
  pairNamed(a.schemas, b.schemas, schemaFingerprint);

/** `renames` says what the names in `a` are in `b`. An edge stays itself while it keeps its source. */
export function pairEdges(
  a: readonly Edge[],
  b: readonly Edge[],
  renames: ReadonlyMap<string, string> = new Map(),
): Map<Edge, Edge> {
  const ends = ({ from, to }: Edge, side: 'a' | 'b'): Pick<Edge, 'from' | 'to'> =>
    side === 'b' ? { from, to } : { from: renames.get(from) ?? from, to: renames.get(to) ?? to };
  return pairBy(
    a,
    b,
    (edge, side) => edgeFingerprint({ ...edge, ...ends(edge, side) }),
    (edge, side) => JSON.stringify(ends(edge, side)),
    (edge, side) => ends(edge, side).from,
  );
}

export function renamesIn(pairs: ReadonlyMap<Named, Named>): Map<string, string> {
  return new Map([...pairs].filter(([a, b]) => a.name !== b.name).map(([a, b]) => [a.name, b.name]));
}

export const byName = ({ name }: Named): string => name;

/** For each element of a topology, its key in another reading of the same design. */
export function mirrorKeys(own: Topology, mirror: Topology): Map<ElementKey, ElementKey> {
  const pairs = [
    ...pairBy(own.nodes, mirror.nodes, byName),
    ...pairEdges(own.edges, mirror.edges),
    ...pairBy(own.schemas, mirror.schemas, byName),
  ];
  return new Map(pairs.map(([element, twin]) => [element.key, twin.key]));
}

function pairKeys<T extends { key: ElementKey }>(
  asked: readonly T[],
  written: readonly T[],
  identity: (element: T) => string,
): [ElementKey, ElementKey][] {
  const waiting = groupBy(written.toReversed(), identity);
  return asked.map((element) => [element.key, waiting.get(identity(element))?.pop()?.key ?? element.key]);
}

/** From each key of a topology that was asked for, to that element's key in the reading of what was written. */
export function keysAfter(asked: Topology, written: Topology): Map<ElementKey, ElementKey> {
  return new Map([
    ...pairKeys(asked.nodes, written.nodes, ({ kind, name }) => `${kind} ${name}`),
    ...asked.edges.map(({ key }): [ElementKey, ElementKey] => [key, key]),
    ...pairKeys(...withoutShared(asked.edges, written.edges), edgeFingerprint),
    ...pairKeys(asked.schemas, written.schemas, ({ name }) => name),
    ...pairKeys(asked.notes ?? [], written.notes ?? [], ({ text }) => text),
  ]);
}
