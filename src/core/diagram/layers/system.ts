// All that the layers can show of a topology, whichever of them are on.
import { memoizeWeak } from '../../base/memoize';
import { blocksOfKind, walk, type EntryBlock } from '../../meaning/blocks';
import { errorHandler } from '../../meaning/failure';
import { declarationOf, fieldReferences } from '../../meaning/references';
import { startingNodes } from '../../meaning/start';
import { listAt, textAt } from '../../model/entries';
import { edgesFrom, edgesInto, groupBy, nodeNamed } from '../../model/lookup';
import { DOCUMENT, type ElementKey, type Topology, type TopologyNode } from '../../model/model';
import { linkPath } from '../../model/reading';
import { rowAmong } from '../../model/vocabulary';
import type { LineLayer } from './layer';
import { isAlwaysDrawn, satelliteFor, type Satellite } from './satellites';
import { lookOfField, type Cause, type Tie, type Wording } from './ties';

export interface System {
  readonly satellites: ReadonlyMap<ElementKey, Satellite>;
  readonly ties: ReadonlyMap<ElementKey, Tie>;
}

/** Most agents name a path or two. In a larger design, drawing and marking them would slow down every key. */
export const MOST_NODES_WITH_PATHS = 300;
export const drawsPaths = ({ nodes }: Topology): boolean => nodes.length <= MOST_NODES_WITH_PATHS;

const isNode = ({ path, owner }: EntryBlock): boolean => path.length === 0 && owner !== 'edge' && owner !== 'document';
const isDeclaration = ({ path, name }: EntryBlock): boolean => path.length > 0 && name !== undefined;

class Builder implements System {
  readonly satellites = new Map<ElementKey, Satellite>();
  readonly ties = new Map<ElementKey, Tie>();

  /** Of two with one key, the first stays. */
  add(satellite: Satellite): ElementKey {
    if (!this.satellites.has(satellite.key)) this.satellites.set(satellite.key, satellite);
    return satellite.key;
  }

  cardOf(block: EntryBlock): ElementKey {
    return isNode(block) ? block.key : this.add(satelliteFor(block));
  }

  /** Two fields that join the same cards in the same layer share a line. */
  tie(layer: LineLayer, source: ElementKey, target: ElementKey, { verb, label }: Wording, cause?: Cause): void {
    if (source === target) return;
    const key = `tie:${layer} ${source} > ${target}`;
    const known = this.ties.get(key);
    const causes = [...(known?.causes ?? []), ...(cause ? [cause] : [])];
    const wording = known && (known.label || !label) ? known : { verb, label };
    this.ties.set(key, { ...wording, key, layer, source, target, causes });
  }
}

/** Each field of the vocabulary that names something declared. */
function addReferences(topology: Topology, system: Builder): void {
  for (const reference of fieldReferences(topology)) {
    const { holder, field, row, text, at } = reference;
    const look = isNode(holder) || isDeclaration(holder) ? lookOfField(holder.kind, field) : null;
    const named = look && declarationOf(topology, reference);
    if (!look || !named) continue;
    const [near, far] = [system.cardOf(holder), system.cardOf(named)];
    const layer = (system.satellites.get(near) ?? system.satellites.get(far) ?? look).layer ?? 'controls';
    const cause = { at: { key: at.key, path: at.path ?? [] }, row, text };
    system.tie(layer, look.isInward ? far : near, look.isInward ? near : far, look, cause);
  }
}

/** The items of a list that the vocabulary cannot call references, since most of them name nothing. */
function causesIn({ key, path, entries, rows }: EntryBlock, field: string): Cause[] {
  const items = listAt(entries, field);
  const row = items.length > 0 ? rowAmong(rows, field) : undefined;
  if (!row || row.type === 'block') return [];
  return items.map((text) => ({ at: { key, path: [...path, field] }, row, text }));
}

const folderless = (path: string): string => linkPath(path).replace(/\/$/, '');

/** A path that is a store's own is a use of that store. */
function addFiles(node: EntryBlock, stores: ReadonlyMap<string, ElementKey>, system: Builder): void {
  for (const field of ['writes', 'reads']) {
    const look = lookOfField(node.kind, field);
    for (const cause of look ? causesIn(node, field) : []) {
      const store = stores.get(folderless(cause.text));
      if (store !== undefined) system.tie('uses', node.key, store, { verb: field, label: field }, cause);
      if (store !== undefined || !look) continue;
      const [, folder, name = cause.text] = /^(.*\/)([^/]+\/?)$/s.exec(cause.text) ?? [];
      const key = `file:${folderless(cause.text)}`;
      system.add({ key, layer: 'files', kind: 'file', noun: 'File', name, subtitle: folder, at: cause.at });
      system.tie('files', look.isInward ? key : node.key, look.isInward ? node.key : key, look, cause);
    }
  }
}

function addValues(topology: Topology, system: Builder): void {
  const stores = new Map(
    [...system.satellites.values()].flatMap(({ key, block }) => {
      const path = block?.kind === 'store' ? textAt(block.entries, 'path') : undefined;
      return path ? [[folderless(path), key] as const] : [];
    }),
  );
  const hasTools = blocksOfKind(topology, 'tool').length > 0;
  for (const node of walk(topology).holders.filter(isNode)) {
    if (drawsPaths(topology)) addFiles(node, stores, system);
    for (const cause of hasTools ? causesIn(node, 'tools') : [])
      if (system.satellites.has(`tool:${cause.text}`))
        system.tie('uses', node.key, `tool:${cause.text}`, { verb: 'uses' }, cause);
    for (const name of ['pre', 'post', 'finally']) {
      for (const cause of causesIn(node, name)) {
        const [key, subtitle] = [`hook:${name} of ${node.key}`, cause.text.trim().split('\n', 1)[0]];
        system.add({ key, layer: 'hooks', kind: 'hook', noun: 'Hook', name, subtitle, at: cause.at });
        if (name === 'pre') system.tie('hooks', key, node.key, { verb: 'runs before' }, cause);
        else system.tie('hooks', node.key, key, { verb: 'has the hook' }, cause);
      }
    }
  }
}

const nodesNamed = (topology: Topology, names: readonly string[]): TopologyNode[] =>
  names.flatMap((name) => nodeNamed(topology, name) ?? []);

/**
 * A trigger or an interface names no node. It is drawn to the starting node of its own name, else to the only one, else
 * to the orchestrator, which chooses among them.
 */
function addStarters(topology: Topology, orchestrator: TopologyNode | undefined, system: Builder): void {
  const starts = nodesNamed(topology, startingNodes(topology));
  const usual = starts.length !== 1 && orchestrator ? [orchestrator] : starts;
  for (const { key, kind, block } of system.satellites.values()) {
    if (kind !== 'trigger' && kind !== 'interface') continue;
    const namesake = nodeNamed(topology, block?.name ?? '');
    const isEntrance = namesake && (namesake.kind === 'action' || starts.includes(namesake));
    for (const node of isEntrance ? [namesake] : usual) system.tie('starts', key, node.key, { verb: 'starts' });
  }
}

/** A hook inside an agent is that agent's. One of the whole design concerns the agents that its matcher names, or all. */
function addHooks(topology: Topology, system: Builder): void {
  for (const { key, block } of system.satellites.values()) {
    if (block?.kind !== 'hook') continue;
    const matched = nodesNamed(topology, textAt(block.entries, 'matcher')?.split('|') ?? []).map((node) => node.key);
    for (const node of block.key === DOCUMENT ? matched : [block.key])
      system.tie('hooks', node, key, { verb: 'has the hook' });
  }
}

function addControl(topology: Topology, orchestrator: TopologyNode | undefined, system: Builder): void {
  const { name = '', key = '' } = orchestrator ?? {};
  if (orchestrator && edgesFrom(topology, name).length + edgesInto(topology, name).length === 0) {
    const handled = new Set(listAt(orchestrator.entries, 'handles'));
    const isOwn = (start: TopologyNode): boolean =>
      handled.has(start.name) || edgesInto(topology, start.name).some(({ from }) => handled.has(from));
    for (const node of nodesNamed(topology, startingNodes(topology)).filter((start) => !isOwn(start)))
      system.tie('controls', key, node.key, { verb: 'delegates to', label: 'delegates' });
  }
  const talk = walk(topology).visits.find(({ holder, entry }) => holder.key === DOCUMENT && entry.key === 'talk');
  const hub = nodeNamed(topology, /^hub\s+([\w-]+)/.exec(String(talk?.entry.value))?.[1] ?? '');
  for (const node of hub ? topology.nodes : [])
    if (hub && textAt(node.entries, 'runs') === 'session')
      system.tie('controls', hub.key, node.key, { verb: 'is the hub for', label: 'hub' });
}

function addErrorHandler(topology: Topology, system: Builder): void {
  const handler = nodeNamed(topology, errorHandler(topology) ?? '');
  const reference = handler && fieldReferences(topology).find(({ field }) => field === 'error-handler');
  if (!handler || !reference) return;
  const at = { key: DOCUMENT, path: reference.at.path ?? [] };
  const key = system.add({
    key: 'error-handler:',
    layer: 'failure',
    kind: 'hook',
    noun: 'Error handler',
    name: 'Any other error',
    at,
  });
  system.tie('failure', key, handler.key, { verb: 'goes to' }, { at, row: reference.row, text: reference.text });
}

export const systemOf = memoizeWeak((topology: Topology): System => {
  const system = new Builder();
  const orchestrator = topology.nodes.find(({ kind }) => kind === 'orchestrator');
  for (const block of walk(topology).holders) if (isDeclaration(block) && isAlwaysDrawn(block)) system.cardOf(block);
  addReferences(topology, system);
  addValues(topology, system);
  addStarters(topology, orchestrator, system);
  addHooks(topology, system);
  addControl(topology, orchestrator, system);
  addErrorHandler(topology, system);
  return system;
});

const tiesByCard = memoizeWeak(({ ties }: System) =>
  groupBy(
    [...ties.values()].flatMap((tie) => [tie.source, tie.target].map((key) => ({ key, tie }))),
    ({ key }) => key,
  ),
);

/** The ties at either end of which a card stands. */
export const tiesOf = (topology: Topology, key: ElementKey): Tie[] =>
  (tiesByCard(systemOf(topology)).get(key) ?? []).map(({ tie }) => tie);

export const otherEnd = ({ source, target }: Tie, key: ElementKey): ElementKey => (source === key ? target : source);
export const satelliteAt = (topology: Topology, key: ElementKey): Satellite | undefined =>
  systemOf(topology).satellites.get(key);
export const tieAt = (topology: Topology, key: ElementKey): Tie | undefined => systemOf(topology).ties.get(key);
