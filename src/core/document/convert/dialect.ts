import { linkPath, type Reading } from '../../model/reading';
import { entryAt, textAt, withValue } from '../../model/entries';
import { firstDifference } from '../../model/equal';
import { isOnFlow } from '../../model/lookup';
import type { Entry, FormatId, Topology, TopologyNode } from '../../model/model';
import { languageOf } from '../languages';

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

function filledIn(topology: Topology): Topology {
  return {
    ...topology,
    ...FILLED_HEADER,
    name: topology.name ?? FILLED_HEADER.name,
    nodes: topology.nodes.map((node) => asAtNode(node, !isOnFlow(topology, node))),
    sections: entryAt(topology.sections, 'meta') ? topology.sections : [FILLED_META, ...topology.sections],
  };
}

function withoutAtDefaults(topology: Topology): Topology {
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

/** Another format cannot follow an `include`, so what one brought in becomes the topology's own. */
function withIncludesInlined(topology: Topology, files: ReadonlySet<string>): Topology {
  if (files.size === 0) return topology;
  const own = <T extends { file?: string }>(elements: readonly T[]): T[] =>
    elements.map((element) => ({ ...element, file: undefined }));
  const isResolved = ({ key, name, file }: Entry): boolean =>
    key === 'include' && files.has(linkPath(name ?? '', file));
  const { nodes, edges, schemas, sections } = topology;
  return {
    ...topology,
    nodes: own(nodes),
    edges: own(edges),
    schemas: own(schemas),
    sections: own(sections.filter((section) => !isResolved(section))),
  };
}

/** The topology of a reading, as the other format should hold it. */
export function inFormat({ topology, source, links }: Reading, format: FormatId): Topology {
  if (format === topology.format) return topology;
  const language = languageOf(format);
  if (language.can.nameDocument) return { ...(topology.root ? topology : filledIn(topology)), format, language };
  const whole = withIncludesInlined(topology, new Set(links.filter((link) => source.files.has(link))));
  const bare = withoutAtDefaults(whole);
  // Only where filling in again gives the same topology is nothing lost by taking out.
  const cameFromBarnum =
    (whole.edges.length > 0 && whole.edges.every(({ chosen }) => chosen)) || whole.name === FILLED_HEADER.name;
  return {
    ...(cameFromBarnum && firstDifference(filledIn(bare), whole) === undefined ? bare : whole),
    format,
    language,
  };
}
