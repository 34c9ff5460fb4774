import { referenceTo } from '../model/fields';
import type { JsonSchema } from '../model/json';
import type { Language } from '../model/language';
import { DOCUMENT, type Edge, type ElementKey, type Entry, type NamedSchema } from '../model/model';
import type { Topology, TopologyNode } from '../model/model';
import { SCHEMA_SLOT_NAMES, SCHEMA_SLOTS } from '../model/outputs';
import { conditionMeaning, type Alignment } from './align';
import { riskFrom, type Change, type FieldChange } from './change';
import { entryChanges, newNodeRisks } from './entries';
import { gateRisks, isGuard, type GateRisks } from './gate-risks';
import { referenceRisks, type ReferenceRisks } from './reference-risks';
import { schemaRisks, type Role, type SchemaRisks } from './schema-risks';
import { printField, printType, schemaChanges } from './schemas';
import { printEntries } from './values';

interface Risks {
  readonly gates: GateRisks;
  readonly references: ReferenceRisks;
  readonly schemas: SchemaRisks;
}

/** How one sort of element is compared. */
interface Sort<T> {
  title(element: T): string;
  /** All that it holds, for when it comes or goes. */
  print(element: T): string[];
  fields(before: T, after: T): FieldChange[];
  risksOfAdding(element: T): string[];
  risksOfRemoving(element: T): string[];
}

const valueChange = (field: string, before?: string, after?: string, risks: string[] = []): FieldChange[] =>
  before === after ? [] : [{ path: [field], before: before ?? null, after: after ?? null, shape: 'value', risks }];

const withReferenceRisks = ({ references }: Risks, key: ElementKey, changes: FieldChange[]): FieldChange[] =>
  changes.map((change) => ({ ...change, risks: [...change.risks, ...references(key, change.path)] }));

function schemaFields(risks: Risks, key: ElementKey, role: Role, schemas: (JsonSchema | undefined)[]): FieldChange[] {
  return schemaChanges(schemas[0], schemas[1]).map((change) => ({
    path: change.path,
    before: printField(change.before),
    after: printField(change.after),
    shape: 'code',
    risks: risks.schemas(key, role, change),
  }));
}

/** Where a linked file is missing, the link is all that can be compared. */
function withUnreadLinks(before: TopologyNode, after: TopologyNode): [TopologyNode, TopologyNode] {
  const both = [before, after];
  const lacksPrompt = both.some((node) => node.promptLink && !node.entries.some(({ key }) => key === 'prompt'));
  const lacksSchema = both.some((node) => node.inputLink && node.inputSchema === undefined);
  const standIn = (node: TopologyNode): TopologyNode => ({
    ...node,
    ...(lacksSchema && node.inputLink && { inputSchema: { link: node.inputLink } }),
    ...(lacksPrompt &&
      node.promptLink && {
        entries: [...node.entries.filter(({ key }) => key !== 'prompt'), { key: 'prompt', value: node.promptLink }],
      }),
  });
  return [standIn(before), standIn(after)];
}

const REMOVED_GUARD = {
  gate: 'What this gate checked now passes unchecked.',
  human: 'Nobody is asked to approve here.',
};

const nodeSort = (language: Language, risks: Risks): Sort<TopologyNode> => ({
  title: ({ kind, name }) => `${kind} ${name}`,
  print: (node) => [
    ...printEntries(node.entries),
    ...(node.outputRef === undefined ? [] : [`outputs: ${node.outputRef}`]),
    ...SCHEMA_SLOT_NAMES.flatMap((slot) => (node[slot] ? `${SCHEMA_SLOTS[slot]}: ${printType(node[slot])}` : [])),
  ],
  fields(old, now) {
    const [before, after] = withUnreadLinks(old, now);
    const references = [before, after].map(({ outputRef }) => outputRef && referenceTo(outputRef));
    const under = (field: string, changes: FieldChange[]): FieldChange[] =>
      changes.map((change) => ({ ...change, path: [field, ...change.path] }));
    return [
      ...valueChange('kind', before.kind, after.kind, this.risksOfRemoving(before)),
      ...withReferenceRisks(risks, after.key, entryChanges(language, after.kind, before.entries, after.entries)),
      ...under('outputs', schemaFields(risks, after.key, 'gives', references)),
      ...SCHEMA_SLOT_NAMES.flatMap((slot) => {
        const role = slot === 'inputSchema' ? 'takes' : 'gives';
        return under(SCHEMA_SLOTS[slot], schemaFields(risks, after.key, role, [before[slot], after[slot]]));
      }),
    ];
  },
  risksOfAdding: ({ key, kind, entries }) => [...newNodeRisks(language, kind, entries), ...risks.references(key, [])],
  risksOfRemoving: (node) => (isGuard(node) ? [REMOVED_GUARD[node.kind === 'gate' ? 'gate' : 'human']] : []),
});

const edgeEntries = ({ max, onError, entries }: Edge): Entry[] => [
  ...(max === undefined ? [] : [{ key: 'max', value: String(max) }]),
  ...(onError === undefined ? [] : [{ key: 'on-error', value: onError || 'any' }]),
  ...entries,
];

const takenWhen = ({ chosen }: Edge): string => (chosen ? 'if the step chooses' : 'always');

const edgeSort = (language: Language, { gates }: Risks): Sort<Edge> => ({
  title: ({ from, to }) => `edge ${from} -> ${to}`,
  print: (edge) => [...(edge.when === undefined ? [] : [`when: ${edge.when}`]), ...printEntries(edgeEntries(edge))],
  fields: (before, after) => [
    ...(conditionMeaning(before.when) === conditionMeaning(after.when)
      ? []
      : valueChange('when', before.when, after.when, before.when === undefined ? [] : gates.ofOpenedEdge(after))),
    ...valueChange('taken', takenWhen(before), takenWhen(after)),
    ...entryChanges(language, 'edge', edgeEntries(before), edgeEntries(after)),
  ],
  risksOfAdding: (edge) => gates.ofNewEdge(edge),
  risksOfRemoving: ({ to }) => gates.ofStart(to),
});

const schemaSort = (risks: Risks): Sort<NamedSchema> => ({
  title: ({ name }) => `schema ${name}`,
  print: ({ schema }) => [printType(schema)],
  fields: (before, after) => schemaFields(risks, after.key, 'named', [before.schema, after.schema]),
  risksOfAdding: () => [],
  risksOfRemoving: ({ key }) => risks.schemas(key, 'named', { path: [] }),
});

function fromField(
  element: string,
  key: ElementKey,
  oldKey: ElementKey,
  { path, risks, ...values }: FieldChange,
): Change {
  return {
    change: 'changed',
    element,
    field: path.join('.').replaceAll('.[]', '[]') || null,
    ...values,
    risk: riskFrom(risks),
    key,
    oldPlace: { key: oldKey, path },
    newPlace: { key, path },
  };
}

function elementChanges<T extends { key: ElementKey; name?: string }>(
  sort: Sort<T>,
  olds: readonly T[],
  news: readonly T[],
  origins: Alignment['origins'],
): Change[] {
  const unpaired = new Map(olds.map((old) => [old.key, old]));
  const whole = (element: T): Pick<Change, 'element' | 'field' | 'key' | 'before' | 'after' | 'shape'> => ({
    element: sort.title(element),
    field: null,
    key: element.key,
    before: null,
    after: null,
    shape: 'code',
  });
  const printed = (element: T): string | null => sort.print(element).join('\n') || null;
  const present = news.flatMap((now): Change[] => {
    const [old, origin, newPlace] = [unpaired.get(now.key), origins.get(now.key), { key: now.key }];
    if (!old || !origin)
      return [
        { change: 'added', ...whole(now), after: printed(now), risk: riskFrom(sort.risksOfAdding(now)), newPlace },
      ];
    unpaired.delete(now.key);
    const fields = sort.fields(old, now).map((change) => fromField(sort.title(now), now.key, origin.key, change));
    if (origin.name === now.name) return fields;
    const names = { before: origin.name ?? null, after: now.name ?? null, shape: 'value' } as const;
    return [
      { change: 'renamed', ...whole(now), ...names, risk: null, oldPlace: { key: origin.key }, newPlace },
      ...fields,
    ];
  });
  const removed = [...unpaired.values()].map((old): Change => ({
    change: 'removed',
    ...whole(old),
    before: printed(old),
    risk: riskFrom(sort.risksOfRemoving(old)),
    oldPlace: { key: origins.get(old.key)?.key ?? old.key },
  }));
  return [...present, ...removed];
}

function sectionChanges(before: Topology, after: Topology, risks: Risks): Change[] {
  const changes = withReferenceRisks(
    risks,
    DOCUMENT,
    entryChanges(after.language, 'document', before.sections, after.sections),
  );
  return changes.map((found): Change => {
    const [section = '', ...path] = found.path;
    const change = {
      ...fromField(`section ${section}`, DOCUMENT, DOCUMENT, found),
      field: path.join('.') || null,
    };
    if (path.length > 0) return change;
    if (found.before === null) return { ...change, change: 'added', oldPlace: undefined };
    return found.after === null ? { ...change, change: 'removed', newPlace: undefined } : change;
  });
}

function headerChanges(before: Topology, after: Topology): Change[] {
  const patterns = ({ patterns: words }: Topology): string | undefined => words.toSorted().join(', ') || undefined;
  return [
    ...valueChange('kind', before.root, after.root),
    ...valueChange('name', before.name, after.name),
    ...valueChange('patterns', patterns(before), patterns(after)),
  ].map((change) => fromField('topology', DOCUMENT, DOCUMENT, change));
}

/** The risky ones first. Then nodes, edges, schemas and sections, each in the order of the new text. */
export function changesOf({ before, after, origins }: Alignment): Change[] {
  const gates = gateRisks(before, after);
  const risks = { gates, references: referenceRisks(before, after, gates), schemas: schemaRisks(before, after) };
  return [
    ...elementChanges(nodeSort(after.language, risks), before.nodes, after.nodes, origins),
    ...elementChanges(edgeSort(after.language, risks), before.edges, after.edges, origins),
    ...elementChanges(schemaSort(risks), before.schemas, after.schemas, origins),
    ...sectionChanges(before, after, risks),
    ...headerChanges(before, after),
  ].toSorted((a, b) => Number(a.risk === null) - Number(b.risk === null));
}
