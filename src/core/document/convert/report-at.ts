import { unboundedLoops } from '../../meaning/loops';
import type { LoweredAt } from '../../languages/at/carried/lower';
import { recordKeys } from '../../languages/at/carried/names';
import { schemaRecordKey, TOPOLOGY_RECORD } from '../../languages/at/carried/records';
import { decodeEntries } from '../../carried/entries';
import { objectIn } from '../../carried/json';
import { listed, listedInFull } from '../../base/text/wording';
import { entryAt } from '../../model/entries';
import { member, type JsonObject } from '../../model/json';
import { edgesFrom, nodeNamed } from '../../model/lookup';
import type { Topology, TopologyNode } from '../../model/model';
import { aboutEdge, aboutNode, aboutSchema, consequence, line, THE_TOPOLOGY, type ReportLine } from './report';

const SCHEMA_TITLES = { value_schema: 'value_schema', outputSchema: 'output-schema', outputs: 'outputs' };

function noWordsFor(record: JsonObject | undefined): string[] {
  const keys = [
    ...decodeEntries(record?.fields).map(({ key }) => key),
    ...Object.keys(objectIn(record, 'within') ?? {}).map((id) => `a part of ${id}`),
  ];
  return [
    ...(keys.length > 0 ? [`The DSL has no place for ${listedInFull([...new Set(keys)], 'or')}.`] : []),
    ...(record?.residue ? ['It has keys or nulls that Barnum ignores, or leaves out a default.'] : []),
  ];
}

function schemaRemainder(record: JsonObject, title: string): string {
  if (record.whole !== undefined) return `The DSL cannot show this ${title} as a block of fields.`;
  const fields = ['fields', 'within', 'hidden'].flatMap((part) => Object.keys(objectIn(record, part) ?? {}));
  const keywords = Object.keys(objectIn(record, 'keywords') ?? {}).map((key) =>
    key === 'required' ? 'the exact required list' : key,
  );
  const parts = [
    ...keywords,
    ...(record.untyped ? ['the absence of a type'] : []),
    ...(fields.length > 0 ? [`the details of ${listedInFull(fields)}`] : []),
  ];
  return `Of its ${title} the DSL cannot say ${parts.join('; ')}.`;
}

function carriedOf(node: TopologyNode, spelling: string, record: JsonObject): string[] {
  const links = [
    { path: node.promptLink, isRead: entryAt(node.entries, 'prompt') !== undefined },
    { path: node.inputLink, isRead: node.inputSchema !== undefined },
  ].filter(({ path }) => path !== undefined);
  const isVisibleChange = member(record.prompt, 'braces') ?? member(record.prompt, 'text');
  return [
    ...(spelling === node.name ? [] : [`The DSL does not allow this name, so there it is ${spelling}.`]),
    ...noWordsFor(record),
    ...(record.entrypoint ? ['It is the entrypoint. In .at a run starts where the flow does.'] : []),
    ...links.map(
      ({ path, isRead }) =>
        `The link to ${path}${isRead ? ': the DSL holds the file’s content instead' : ', which could not be read'}.`,
    ),
    ...(record.prompt
      ? [`A prompt block cannot hold its ${isVisibleChange === true ? 'unpaired braces' : 'exact white space'}.`]
      : []),
    ...Object.entries(SCHEMA_TITLES).flatMap(([key, title]) => {
      const remainder = objectIn(record, key);
      return remainder ? [schemaRemainder(remainder, title)] : [];
    }),
  ];
}

/** What a step did in Barnum that its node will not do. */
function stepConsequences({ name, entries }: TopologyNode, record: JsonObject, choices: readonly string[]): string[] {
  const hooks = ['pre', 'post', 'finally'].filter((hook) => entryAt(entries, hook));
  const script = record.scriptAs
    ? `${name} will run its script with no task to read, and what it prints will start nothing. The script has become the action’s commands.`
    : `${name} will do nothing. The DSL cannot hold its script as commands, so a stub is scaffolded, and the script stands in a comment.`;
  return [
    ...(entryAt(entries, 'script') ? [script] : []),
    ...(hooks.length > 0
      ? [
          `The ${listed(hooks)} ${hooks.length > 1 ? 'hooks' : 'hook'} of ${name} will not run. The DSL has no such hooks.`,
        ]
      : []),
    ...(choices.length > 0
      ? [
          `After ${name}, ${listed(choices)} will always run, once${choices.length > 1 ? ' each' : ''}. In Barnum the step chooses; in .at an edge with no condition is always taken.`,
        ]
      : []),
  ];
}

/** What AgenTopology will not do as the topology says. */
export function atReport(topology: Topology, { visible, records }: LoweredAt): ReportLine[] {
  const keys = recordKeys(visible);
  const nodeLines = topology.nodes.flatMap((node, index) => {
    const exits = nodeNamed(topology, node.name) === node ? edgesFrom(topology, node.name) : [];
    const chosen = exits.filter((edge) => edge.chosen);
    const record = records.get(keys[index] ?? '') ?? {};
    const consequences = stepConsequences(node, record, [...new Set(chosen.map(({ to }) => to))]);
    const carried = carriedOf(node, visible.nodes[index]?.name ?? node.name, record);
    return [
      ...consequences.map((message) => consequence('weakened', aboutNode(node), message)),
      ...carried.map((message) => line('carried', aboutNode(node), message)),
    ];
  });
  const edgeLines = topology.edges.flatMap((edge, index) =>
    edge.when === undefined || visible.edges[index]?.when !== undefined
      ? []
      : [line('carried', aboutEdge(edge), `The DSL cannot say the condition ${edge.when}.`)],
  );
  const schemaLines = topology.schemas.flatMap((named) => {
    const record = records.get(schemaRecordKey(named.name));
    return record ? [line('carried', aboutSchema(named), schemaRemainder(record, 'schema'))] : [];
  });
  const ownLines = noWordsFor(records.get(TOPOLOGY_RECORD)).map((message) => line('carried', THE_TOPOLOGY, message));
  const loopLines = unboundedLoops(topology).map(({ closedBy }) =>
    consequence(
      'weakened',
      aboutEdge(closedBy),
      `AgenTopology will refuse the loop from ${closedBy.from} back to ${closedBy.to}. One of its edges needs a max, and none is invented.`,
    ),
  );
  return [...ownLines, ...loopLines, ...nodeLines, ...edgeLines, ...schemaLines];
}
