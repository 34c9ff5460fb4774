import { deepEqual } from 'fast-equals';
import { HANDED_VALUE } from '../../../model/condition';
import { edgeFingerprint } from '../../../model/equal';
import { member, without, type Json, type JsonObject } from '../../../model/json';
import { groupBy } from '../../../model/lookup';
import type { Edge } from '../../../model/model';
import { decodeEdgeAttributes, encodeEdgeAttributes, type EdgeAttributes } from '../../../carried/elements';
import { hashOf } from '../../../carried/hash';
import { defined, itemsIn, stringIn, unlessEmpty } from '../../../carried/json';
import { isSpellableOnEdge } from './spellable';

const PLAIN_CONDITION = /^[\w-]+\.[\w.-]+ [=!<>]=? (?:[\w.-]+|"[\w .-]*")$/;

export interface LoweredEdge {
  readonly visible: Edge;
  /** The attributes that the text does not show. */
  readonly rest: JsonObject;
}

/** `written` is the edge as the text has it now. */
export function lowerEdge(edge: Edge, written: Edge | undefined): LoweredEdge {
  if (edge === written) return { visible: edge, rest: {} };
  const { chosen, when, max, onError, entries, ...ends } = edge;
  const fits = (name: keyof EdgeAttributes): boolean =>
    edge[name] === undefined || deepEqual(edge[name], written?.[name]) || isSpellableOnEdge({ [name]: edge[name] });
  // The compiler would look for a node named `value`.
  const testsHandedValue = chosen && when?.startsWith(`${HANDED_VALUE}.`) && when !== written?.when;
  const shows = {
    when: !testsHandedValue && (PLAIN_CONDITION.test(when ?? '') || fits('when')),
    max: /^\d{1,15}$/.test(String(max)) || fits('max'),
    onError: onError === '' || fits('onError'),
    entries: entries.length === 0 || fits('entries'),
  };
  const visible: Edge = {
    ...ends,
    ...(shows.when && when !== undefined && { when }),
    ...(shows.max && max !== undefined && { max }),
    ...(onError !== undefined && { onError: shows.onError ? onError : '' }),
    entries: shows.entries ? entries : [],
  };
  const rest = encodeEdgeAttributes({
    chosen,
    when: shows.when ? undefined : when,
    max: shows.max ? undefined : max,
    onError: shows.onError ? undefined : onError,
    entries: shows.entries ? [] : entries,
  });
  return { visible, rest };
}

/** What `chooses` is said of: an edge that the text gives no occasion of its own. */
const isOpen = ({ when, onError }: Edge): boolean => when === undefined && onError === undefined;
const markOf = (edge: Edge): string => hashOf(edgeFingerprint({ ...edge, from: '', to: '' }));

/** The part of a node's line that is about the edges that leave it. */
export function exitsRecord(exits: readonly LoweredEdge[]): JsonObject {
  const open = exits.filter(({ visible }) => isOpen(visible));
  const chooses = open.length > 0 && open.every(({ rest }) => rest.chosen === true);
  const parallel = groupBy(exits, ({ visible }) => visible.to);
  const edges = exits.flatMap(({ visible, rest }) => {
    const own = unlessEmpty(chooses && isOpen(visible) ? without(rest, 'chosen') : rest);
    const hasTwin = (parallel.get(visible.to)?.length ?? 0) > 1;
    return own ? [defined({ to: visible.to, match: hasTwin ? markOf(visible) : undefined, ...own })] : [];
  });
  return defined({ chooses: chooses || undefined, edges: unlessEmpty(edges) });
}

/** Completes the edges that leave one node. `orphans` are the records whose edge is gone. */
export function liftExits(
  exits: readonly Edge[],
  record: Json | undefined,
): { edges: Map<Edge, Edge>; orphans: Json[] } {
  const chooses = member(record, 'chooses') === true;
  const edges = new Map(
    exits.map((edge): [Edge, Edge] => [edge, chooses && isOpen(edge) ? { ...edge, chosen: true } : edge]),
  );
  const free = groupBy(exits, ({ to }) => to);
  const orphans = itemsIn(record, 'edges').filter((item) => {
    const candidates = free.get(stringIn(item, 'to') ?? '') ?? [];
    const match = stringIn(item, 'match');
    const index = candidates.findIndex((edge) => match === undefined || markOf(edge) === match);
    const [edge] = index < 0 ? [] : candidates.splice(index, 1);
    if (!edge) return true;
    const { entries, onError, ...carried } = decodeEdgeAttributes(item);
    const errorType = edge.onError === '' && onError !== undefined && { onError };
    edges.set(edge, {
      ...carried,
      ...edge,
      ...edges.get(edge),
      ...errorType,
      entries: edge.entries.length > 0 ? edge.entries : entries,
    });
    return false;
  });
  return { edges, orphans };
}
