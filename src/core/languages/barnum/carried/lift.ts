import { deepEqual } from 'fast-equals';
import { withRolesFollowing } from '../../../commands/roles';
import { mapNodeUses } from '../../../meaning/references';
import { createKeys, type Keys } from '../../../model/keys';
import { member, type Json } from '../../../model/json';
import type { Edge, ElementKey, Entry, NamedSchema, Topology, TopologyNode } from '../../../model/model';
import { keyedNotes, tidyNote } from '../../../model/notes';
import { decodeEdgeAttributes } from '../../../carried/elements';
import { decodeEntries } from '../../../carried/entries';
import { itemsIn, objectIn, stringIn, stringsIn } from '../../../carried/json';
import type { Settings, Step } from '../config';
import { extraStepKey } from '../generated/extra-steps';
import { scriptStamp, stepStamp } from '../generated/stamps';
import type { Language } from '../../../model/language';
import { withOptions, withText } from './fields';
import { START_STEP, type HandEdits } from './hand-edits';
import { liftEdges, type EdgeOrigin } from './lift-edges';
import { absentNode, nodeOf, type LiftedNode } from './lift-nodes';
import { handRenames, namesIn } from './names';

export interface Lifted {
  readonly topology: Topology;
  /** The key of each step, in order. */
  readonly stepKeys: readonly ElementKey[];
  readonly edgeOrigins: ReadonlyMap<ElementKey, EdgeOrigin & { readonly step: ElementKey }>;
  readonly edits: HandEdits;
}

const ROOTS = ['topology', 'fragment', 'library'] as const;

function isUntouchedStart(
  step: Step,
  settings: Settings,
  steps: readonly Step[],
  rename: (name: string) => string,
): boolean {
  if (step.carried?.starts === undefined) return false;
  const roots = stringsIn(step.carried, 'starts');
  const additions = [step.schema, step.schemaLink, step.options, step.residue, ...Object.values(step.hooks)];
  return (
    member(step.carried.generated, 'script') === scriptStamp(step.script ?? '', roots) &&
    deepEqual(step.next, roots.map(rename)) &&
    additions.every((addition) => addition === undefined) &&
    (roots.length === 0 || settings.entrypoint === step.name) &&
    !steps.some(({ next }) => next.includes(step.name))
  );
}

/** Tells the copies of a gate's step that are as they were generated. One that was edited is a gate of its own. */
function untouchedCopies(steps: readonly Step[], rename: (name: string) => string): (step: Step) => boolean {
  const copies = steps.filter(({ carried }) => carried?.copyOf !== undefined);
  const names = new Set(copies.length > 0 ? steps.map(({ name }) => name) : []);
  const untouched = new Set(
    copies.filter(
      (step) =>
        names.has(rename(stringIn(step.carried, 'copyOf') ?? '')) &&
        step.carried?.copied === stepStamp(step, namesIn(step.carried)),
    ),
  );
  return (step) => untouched.has(step);
}

/** Each agent that was renamed by hand keeps its role, as it would in a rename on the canvas. */
function withRolesKept(topology: Topology, renames: ReadonlyMap<string, string>): Topology {
  const oldNames = new Map([...renames].map(([old, name]) => [name, old]));
  const nodes = topology.nodes.map((node) => ({ ...node, name: oldNames.get(node.name) ?? node.name }));
  const newNames = nodes.flatMap((node) => {
    const name = renames.get(node.name);
    return name === undefined ? [] : [[node, name] as const];
  });
  return withRolesFollowing({ ...topology, nodes }, topology, new Map(newNames));
}

/** Follows a rename by hand into conditions and carried fields. What Barnum itself reads is left as the user wrote it. */
function withRenamedUses(topology: Topology, rename: (name: string) => string): Topology {
  const renamed = mapNodeUses(topology, rename);
  return {
    ...renamed,
    edges: topology.edges.map((edge, index) => ({ ...edge, ...renamed.edges[index], from: edge.from, to: edge.to })),
    sections: topology.sections.map((section, index) =>
      section.key === 'entrypoint' ? section : (renamed.sections[index] ?? section),
    ),
  };
}

/** The steps, told apart by what they stand for. */
interface SortedSteps {
  /** The generated step that starts several roots, and its place. */
  readonly start?: { readonly step: Step; readonly index: number };
  /** All the others, each with its key. The generated copy of a gate's step has a key but no node. */
  readonly others: readonly { readonly step: Step; readonly key: ElementKey; readonly lifted?: LiftedNode }[];
}

function sortSteps(all: readonly Step[], settings: Settings, hasRoot: boolean, { keys, rename }: Naming): SortedSteps {
  // Steps are told apart by their places, since two with the same text may be one object.
  const index = all.findIndex((step) => isUntouchedStart(step, settings, all, rename));
  const isCopy = untouchedCopies(all, rename);
  const others = all
    .filter((_, at) => at !== index)
    .map((step) => {
      if (isCopy(step)) return { step, key: extraStepKey(step.name) };
      const lifted = nodeOf(step, keys, hasRoot);
      return { step, key: lifted.node.key, lifted };
    });
  const step = all[index];
  return { start: step && { step, index }, others };
}

interface Naming {
  readonly keys: Keys;
  /** Follows a rename by hand from the name that carried data still has. */
  readonly rename: (name: string) => string;
}

/** The edges that leave the steps, where each is written, and the carried records whose edge is gone. */
function edgesOfSteps(
  { others }: SortedSteps,
  nodes: readonly TopologyNode[],
  { keys, rename }: Naming,
): Pick<Lifted, 'edgeOrigins'> & Pick<HandEdits, 'orphans'> & { edges: Edge[] } {
  const names = new Set(nodes.map(({ name }) => name));
  const exits = liftEdges(
    others.map(({ step }) => step),
    (name) => names.has(name),
    rename,
  );
  const edges: Edge[] = [];
  const edgeOrigins = new Map<ElementKey, EdgeOrigin & { step: ElementKey }>();
  const orphans = new Map<ElementKey, Json[]>();
  for (const [index, { step, key: stepKey, lifted }] of others.entries()) {
    const found = exits[index];
    if (!lifted || !found) continue;
    for (const { edge, origin } of found.edges) {
      const key = keys.edge(edge.from, edge.to);
      edges.push({ key, ...edge });
      edgeOrigins.set(key, { step: stepKey, ...origin });
    }
    const gone = found.orphans.map((at) => itemsIn(step.carried, 'edges')[at] ?? null);
    if (gone.length > 0) orphans.set(stepKey, gone);
  }
  return { edges, edgeOrigins, orphans };
}

/** The edges whose source has no step to hold them. */
function carriedEdges(record: Json | undefined, { keys, rename }: Naming): Edge[] {
  return itemsIn(record, 'edges').flatMap((item) => {
    const [from, to] = [stringIn(item, 'from'), stringIn(item, 'to')];
    if (from === undefined || to === undefined) return [];
    return [{ key: keys.edge(from, rename(to)), from, to: rename(to), ...decodeEdgeAttributes(item) }];
  });
}

/** Where a flow has no clear root it starts with its first edge, so the edges of the nodes that run first lead. */
function startingEdgesFirst(
  edges: Edge[],
  firstSteps: readonly string[],
  steps: readonly Step[],
  { rename }: Naming,
): Edge[] {
  const first = new Set(firstSteps);
  for (const { name, carried } of steps) {
    const [gate] = stringsIn(carried, 'checkedFirst');
    if (gate !== undefined && first.has(rename(gate))) first.add(name);
  }
  return first.size > 0 ? edges.toSorted((a, b) => Number(first.has(b.from)) - Number(first.has(a.from))) : edges;
}

/** If the step that carried the named schemas was deleted by hand, the spare copies in the other steps stand in. */
function namedSchemas(record: Json | undefined, steps: readonly Step[], { keys }: Naming): NamedSchema[] {
  const items = record ? itemsIn(record, 'schemas') : steps.flatMap(({ carried }) => itemsIn(carried, 'spareSchemas'));
  return items.flatMap((item) => {
    const [name, schema] = [stringIn(item, 'name'), member(item, 'schema')];
    return name === undefined || schema === undefined ? [] : [{ key: keys.schema(name), name, schema }];
  });
}

function sectionsOf(record: Json | undefined, { $schema, entrypoint, options }: Settings): readonly Entry[] {
  const carried = decodeEntries(member(record, 'sections'));
  return withOptions(withText(withText(carried, '$schema', $schema), 'entrypoint', entrypoint), options);
}

/** The topology that the steps stand for: without what was generated, and with what is carried. */
export function lift(language: Language, settings: Settings, all: readonly Step[]): Lifted {
  const renames = handRenames(all);
  const naming: Naming = { keys: createKeys(), rename: (name) => renames.get(name) ?? name };
  const holderAt = all.findIndex(({ carried }) => objectIn(carried, 'topology'));
  const record = objectIn(all[holderAt]?.carried, 'topology');
  const root = ROOTS.find((keyword) => keyword === record?.root);

  const sorted = sortSteps(all, settings, root !== undefined, naming);
  const { start, others } = sorted;
  const steps = others.flatMap(({ step, lifted }) => (lifted ? [step] : []));
  const absent = itemsIn(record, 'nodes').flatMap((item) => absentNode(item, naming.keys));
  const nodes = [...others.flatMap(({ lifted }) => lifted?.node ?? []), ...absent];
  const { edges, edgeOrigins, orphans } = edgesOfSteps(sorted, nodes, naming);

  const generatedEntry = stringIn(record, 'entrypoint');
  const entry = generatedEntry === undefined ? undefined : (start?.step.name ?? naming.rename(generatedEntry));
  const isEntryOurs = entry !== undefined && entry === settings.entrypoint;
  const firstSteps = start?.step.next ?? (isEntryOurs ? [entry] : []);
  const topology: Topology = {
    language,
    root,
    name: stringIn(record, 'name'),
    patterns: stringsIn(record, 'patterns'),
    nodes,
    edges: startingEdgesFirst([...edges, ...carriedEdges(record, naming)], firstSteps, steps, naming),
    schemas: namedSchemas(record, steps, naming),
    sections: sectionsOf(record, isEntryOurs ? { ...settings, entrypoint: undefined } : settings),
    residue: settings.residue,
    notes: keyedNotes(stringsIn(record, 'notes').flatMap((text) => tidyNote(text) ?? [])),
    spelling: objectIn(record, 'spelling'),
  };
  const otherKeys = others.map(({ key }) => key);
  const stepKeys = start ? otherKeys.toSpliced(start.index, 0, START_STEP) : otherKeys;
  return {
    topology: renames.size > 0 ? withRolesKept(withRenamedUses(topology, naming.rename), renames) : topology,
    stepKeys,
    edgeOrigins,
    edits: {
      claimed: new Map(others.flatMap(({ key, lifted }) => (lifted?.claimed ? [[key, lifted.claimed]] : []))),
      orphans,
      holder: stepKeys[holderAt],
      droppedEntrypoint: settings.entrypoint === undefined ? generatedEntry : undefined,
    },
  };
}
