import { entryIds, type EntryPath } from '../model/entries';
import { groupBy } from '../model/lookup';
import { DOCUMENT, type ElementKey, type Entry, type Topology } from '../model/model';
import type { Place } from '../model/place';
import { rowAmong, rowsFor } from '../model/vocabulary';
import type { Owner, Row } from '../model/rows';
import { memoizeWeak } from '../base/memoize';

/** An element, or a block inside one, with the rows for what it holds. */
export interface EntryBlock {
  readonly key: ElementKey;
  readonly path: EntryPath;
  readonly owner: Owner;
  readonly entries: readonly Entry[];
  readonly rows: readonly Row[];
  /** The row of a block; an element has none. */
  readonly row?: Row;
  /** What it is an instance of: a node kind, `edge`, `document`, or a block such as `store` or `provider`. */
  readonly kind: string;
  readonly name?: string;
  /** The name that the compiler reports its faults on. */
  readonly node: string | null;
}

/** An entry that takes effect, and where it stands. */
export class Visit {
  constructor(
    readonly holder: EntryBlock,
    readonly entry: Entry,
    readonly row: Row | undefined,
    private readonly id: string,
  ) {}

  /** Made when asked for, since few entries have a finding. */
  get at(): Place & { readonly path: EntryPath } {
    return placeIn(this.holder, this.id);
  }
}

const REPORTED_BY_NAME = new Set(['store', 'retrieval', 'job', 'provider', 'interface']);

function holderOf({ holder, entry, at }: Visit, row: Row, entries: readonly Entry[]): EntryBlock {
  const free = row.key === '*';
  const kind = (row.type === 'block' && row.declares) || row.key;
  const name = free ? entry.key : entry.name?.replace(/^"(.*)"$/, '$1');
  const node = name !== undefined && REPORTED_BY_NAME.has(kind) ? name : kind === 'auth' ? null : holder.node;
  return { key: holder.key, path: at.path, owner: holder.owner, entries, rows: row.rows ?? [], row, kind, name, node };
}

/** A repeated declaration stands beside the first, and `hooks` and included blocks merge. Other repeats are overridden. */
function takesEffect(id: string, { key, name, entries, file }: Entry, row: Row | undefined): boolean {
  const merges = key === 'hooks' || file !== undefined;
  return id === key || merges || name !== undefined || (row?.key === '*' && entries !== undefined);
}

const TOP: EntryPath = [];

export const walk = memoizeWeak((topology: Topology): { holders: readonly EntryBlock[]; visits: readonly Visit[] } => {
  const element = (key: ElementKey, owner: Owner, entries: readonly Entry[], node: string | null): EntryBlock => {
    const name = owner === 'edge' ? undefined : (node ?? undefined);
    return { key, path: TOP, owner, entries, rows: rowsFor(topology.language, owner), kind: owner, name, node };
  };
  const holders = [
    element(DOCUMENT, 'document', topology.sections, null),
    ...topology.nodes.map(({ key, kind, entries, name }) => element(key, kind, entries, name)),
    ...topology.edges
      .filter(({ entries }) => entries.length > 0)
      .map((edge) => element(edge.key, 'edge', edge.entries, edge.from)),
  ];
  const visits: Visit[] = [];
  for (const holder of holders) {
    const ids = entryIds(holder.entries);
    let index = 0;
    for (const entry of holder.entries) {
      const id = ids[index++] ?? '';
      const row = rowAmong(holder.rows, entry.key);
      if (!takesEffect(id, entry, row)) continue;
      const visit = new Visit(holder, entry, row, id);
      visits.push(visit);
      if (entry.entries && row?.rows) holders.push(holderOf(visit, row, entry.entries));
    }
  }
  return { holders, visits };
});

const holdersByKind = memoizeWeak((topology: Topology) => groupBy(walk(topology).holders, ({ kind }) => kind));

/** Every node or block of a kind, such as `agent`, `store` or `meta`. */
export const blocksOfKind = (topology: Topology, kind: string): readonly EntryBlock[] =>
  holdersByKind(topology).get(kind) ?? [];

/** The entries that stand directly in the nodes or blocks of a kind. */
export function visitsIn(topology: Topology, kind: string): Visit[] {
  return blocksOfKind(topology, kind).length === 0
    ? []
    : walk(topology).visits.filter(({ holder }) => holder.kind === kind);
}

/** The place of a holder, or of something in it. */
export const placeIn = ({ key, path }: EntryBlock, ...inner: EntryPath): Place & { path: EntryPath } => ({
  key,
  path: [...path, ...inner],
});

/** How a message begins when it speaks of the holder: `The agent "writer"`, `The "meta" block`. */
export function titleOf({ kind, name }: EntryBlock): string {
  if (kind === 'edge' || kind === 'orchestrator') return `The ${kind}`;
  if (kind === 'document') return 'The topology';
  return name === undefined ? `The "${kind}" block` : `The ${kind} "${name}"`;
}

/** The names that a row's `refers` allows. */
export function namesOf(topology: Topology, refers: string): string[] {
  if (refers === 'node') return topology.nodes.map(({ name }) => name);
  if (refers === 'role') return blocksOfKind(topology, 'roles').flatMap(({ entries }) => entries.map(({ key }) => key));
  return blocksOfKind(topology, refers).flatMap(({ name }) => name ?? []);
}
