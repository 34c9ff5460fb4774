import { entryAt, textAt, withValue } from '../../model/entries';
import { firstDifference } from '../../model/equal';
import { isOnFlow } from '../../model/lookup';
import type { Entry, Topology, TopologyNode } from '../../model/model';
import { withoutSuppliedDescription } from './portability/descriptions';

// Either format can hold any topology. But a Barnum config lacks things that the DSL demands, so on the way to `.at`
// they are filled in, and on the way back they are taken out again instead of being carried.

const FILLED_HEADER = { root: 'topology', name: 'workflow' } as const;
const FILLED_META: Entry = { key: 'meta', entries: [{ key: 'version', value: '1.0.0', quoted: true }] };
const COUNT = /^\d+$/;

function withoutOption(entries: readonly Entry[], key: string): readonly Entry[] {
  const rest = withValue(entries, ['options', key], undefined);
  return entryAt(rest, 'options')?.entries?.length === 0 ? withValue(rest, ['options'], undefined) : rest;
}

/** The options that the DSL has its own fields for. */
const TWINS = [
  { option: 'max_retries', field: 'retry', unit: '', kinds: ['agent'] },
  { option: 'timeout', field: 'timeout', unit: 's', kinds: ['agent', 'action'] },
];

/** `isAlone` says that no edge touches the node, which the DSL allows only to an agent that is started by hand. */
export function asAtNode(node: TopologyNode, isAlone: boolean): TopologyNode {
  let { entries } = node;
  for (const { option, field, unit, kinds } of TWINS) {
    const count = textAt(entries, 'options', option) ?? '';
    if (!kinds.includes(node.kind) || !COUNT.test(count) || entryAt(entries, field)) continue;
    entries = withValue(withoutOption(entries, option), [field], count + unit);
  }
  const demanded = [{ key: 'model', value: 'inherit' }, ...(isAlone ? [{ key: 'invocation', value: 'manual' }] : [])];
  const missing = node.kind === 'agent' ? demanded.filter(({ key }) => !entryAt(entries, key)) : [];
  return { ...node, entries: [...missing, ...entries] };
}

export function asBarnumNode(node: TopologyNode, isAlone: boolean): TopologyNode {
  let { entries } = node;
  for (const { option, field, unit, kinds } of TWINS) {
    const text = textAt(entries, field) ?? '';
    const count = text.endsWith(unit) ? text.slice(0, text.length - unit.length) : '';
    if (!kinds.includes(node.kind) || !COUNT.test(count) || entryAt(entries, 'options', option)) continue;
    entries = withValue(withValue(entries, [field], undefined), ['options', option], count);
  }
  const isFilled = ({ key, value }: Entry): boolean =>
    (key === 'model' && value === 'inherit') || (isAlone && key === 'invocation' && value === 'manual');
  return { ...node, entries: node.kind === 'agent' ? entries.filter((entry) => !isFilled(entry)) : entries };
}

/** A topology without a root block, such as a config or a snippet, gets all that the DSL demands. */
export function withAtDefaults(topology: Topology): Topology {
  if (topology.root) return topology;
  return {
    ...topology,
    ...FILLED_HEADER,
    name: topology.name ?? FILLED_HEADER.name,
    nodes: topology.nodes.map((node) => asAtNode(node, !isOnFlow(topology, node))),
    sections: entryAt(topology.sections, 'meta') ? topology.sections : [FILLED_META, ...topology.sections],
  };
}

function stripped(topology: Topology): Topology {
  const meta = entryAt(topology.sections, 'meta');
  const isFilledMeta =
    meta?.entries?.length === 1 && textAt(meta.entries, 'version') === textAt(FILLED_META.entries ?? [], 'version');
  return {
    ...topology,
    root: undefined,
    name: topology.name === FILLED_HEADER.name ? undefined : topology.name,
    nodes: topology.nodes.map((node) => asBarnumNode(node, !isOnFlow(topology, node))),
    sections: topology.sections.filter((section) => section !== meta || !isFilledMeta),
  };
}

/** Undoes `withAtDefaults`, but only where filling in again gives the same topology, so that nothing is lost. */
export function withoutAtDefaults(topology: Topology): Topology {
  const { edges, name } = topology;
  const cameFromBarnum = (edges.length > 0 && edges.every(({ chosen }) => chosen)) || name === FILLED_HEADER.name;
  if (!cameFromBarnum) return topology;
  const own = { ...topology, nodes: topology.nodes.map(withoutSuppliedDescription) };
  const bare = stripped(own);
  return firstDifference(withAtDefaults(bare), own) === undefined ? bare : topology;
}
