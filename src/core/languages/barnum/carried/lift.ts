import { deepEqual } from 'fast-equals';
import { mapNodeUses } from '../../../meaning/references';
import { createKeys, kindOfKey, type Keys } from '../../../model/keys';
import { isJsonObject, member, without, type Json, type JsonObject } from '../../../model/json';
import type { Edge, ElementKey, Entry, NodeKind, Topology, TopologyNode } from '../../../model/model';
import { decodeEdgeAttributes, decodeKind, decodeOutputs } from '../../../carried/elements';
import { decodeEntries } from '../../../carried/entries';
import { defined, itemsIn, objectIn, stringIn, stringsIn, unlessEmpty } from '../../../carried/json';
import { HOOKS, type Settings, type Step } from '../config';
import { extraStepKey } from '../generated/extra-steps';
import { schemaStamp, scriptStamp, stepStamp, withoutHandOff, withoutOpening } from '../generated/stamps';
import type { Language } from '../../../model/language';
import { withOptions, withRestatedOptions, withText } from './fields';
import { START_STEP, type HandEdits } from './hand-edits';
import { liftEdges, type EdgeOrigin } from './lift-edges';
import { handRenames, namesIn } from './names';

export interface Lifted {
  readonly topology: Topology;
  /** The key of each step, in order. */
  readonly stepKeys: readonly ElementKey[];
  readonly edgeOrigins: ReadonlyMap<ElementKey, EdgeOrigin & { readonly step: ElementKey }>;
  readonly edits: HandEdits;
}

const ROOTS = ['topology', 'fragment', 'library'] as const;

/** A step without its generated parts, and the stamps of the ones that the user has made their own. */
function ownParts(step: Step): Pick<Step, 'instructions' | 'script' | 'schema'> & { claimed?: JsonObject } {
  let { instructions, script, schema } = step;
  const stamps = objectIn(step.carried, 'generated');
  if (!stamps) return { instructions, script, schema };
  const names = namesIn(step.carried);
  const claimed: Record<string, string> = {};
  for (const [part, cut] of [['handOff', withoutHandOff] as const, ['opening', withoutOpening] as const]) {
    const stamp = stringIn(stamps, part);
    if (stamp === undefined || instructions === undefined || step.instructionsLink !== undefined) continue;
    const rest = cut(instructions, stamp, names);
    if (rest === undefined) claimed[part] = stamp;
    else instructions = rest;
  }
  if (script !== undefined && stamps.script === scriptStamp(script, names)) script = undefined;
  if (step.schemaLink === undefined) {
    if (stamps.value_schema === schemaStamp(schema)) schema = undefined;
    else if (typeof stamps.value_schema === 'string') claimed.value_schema = stamps.value_schema;
    const definitions = objectIn(schema, '$defs');
    const ours = Object.keys(definitions ?? {}).filter(
      (name) => member(stamps.$defs, name) === schemaStamp(definitions?.[name]),
    );
    if (definitions && isJsonObject(schema) && ours.length > 0) {
      schema = defined({ ...schema, $defs: unlessEmpty(without(definitions, ...ours)) });
    }
  }
  return { instructions, script, schema, claimed: unlessEmpty(claimed) };
}

interface LiftedNode {
  readonly node: TopologyNode;
  readonly claimed?: JsonObject;
  readonly hasRoot: boolean;
}

function liftNode(step: Step, key: ElementKey, kind: NodeKind, hasRoot: boolean): LiftedNode {
  const { name, carried, instructionsLink, schemaLink } = step;
  // That a step leaves out `next` is not worth carrying into the `.at` file that it belongs to.
  const residue = hasRoot && step.residue?.next === null ? unlessEmpty(without(step.residue, 'next')) : step.residue;
  const { instructions, script, schema, claimed } = ownParts(step);
  // A step added by hand to a converted topology has to be a valid agent there.
  const isNewAgent = hasRoot && !carried && kind === 'agent';
  let entries = withRestatedOptions(
    decodeEntries(isNewAgent ? { model: 'inherit' } : carried?.fields),
    step.options,
    carried?.restated,
  );
  entries = withText(withText(entries, 'prompt', instructions || undefined), 'script', script);
  for (const hook of HOOKS) entries = withText(entries, hook, step.hooks[hook]);
  const node: TopologyNode = {
    key,
    kind,
    name,
    entries,
    ...decodeOutputs(carried),
    ...(schema !== undefined && { inputSchema: schema }),
    ...(schemaLink !== undefined && { inputLink: schemaLink }),
    ...(instructionsLink !== undefined && { promptLink: instructionsLink }),
    ...(residue && { residue }),
  };
  return { node, claimed, hasRoot };
}

const liftedBefore = new WeakMap<Step, LiftedNode>();

/** A step that an edit left alone gives the very same node, which later comparisons pass over at once. */
function nodeOf(step: Step, keys: Keys, hasRoot: boolean): LiftedNode {
  const kind = decodeKind(step.carried) ?? (step.kind === 'Pool' ? 'agent' : 'action');
  const key = keys.node(kind, step.name);
  const known = liftedBefore.get(step);
  if (known?.node.key === key && known.hasRoot === hasRoot) return known;
  const lifted = liftNode(step, key, kind, hasRoot);
  liftedBefore.set(step, lifted);
  return lifted;
}

function absentNode(record: Json, keys: Keys): TopologyNode[] {
  const [kind, name] = [decodeKind(record), stringIn(record, 'name')];
  if (!kind || name === undefined) return [];
  const schemas = { ...decodeOutputs(record), ...defined({ inputSchema: member(record, 'inputSchema') }) };
  return [{ key: keys.node(kind, name), kind, name, entries: decodeEntries(member(record, 'fields')), ...schemas }];
}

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

/** Follows a rename by hand into conditions and carried fields. What Barnum itself reads is left as the user wrote it. */
function withRenamedUses(topology: Topology, rename: (name: string) => string): Topology {
  const renamed = mapNodeUses(topology, rename);
  const roles = (section: Entry): Entry =>
    section.key === 'roles' && section.entries
      ? { ...section, entries: section.entries.map((role) => ({ ...role, key: rename(role.key) })) }
      : section;
  return {
    ...renamed,
    edges: topology.edges.map((edge, index) => ({ ...edge, ...renamed.edges[index], from: edge.from, to: edge.to })),
    sections: topology.sections.map((section, index) =>
      section.key === 'entrypoint' ? section : roles(renamed.sections[index] ?? section),
    ),
  };
}

/** The topology that the steps stand for: without what was generated, and with what is carried. */
export function lift(language: Language, settings: Settings, all: readonly Step[]): Lifted {
  const keys = createKeys();
  const renames = handRenames(all);
  const rename = (name: string): string => renames.get(name) ?? name;
  const start = all.find((step) => isUntouchedStart(step, settings, all, rename));
  // Steps are told apart by their places, since two with the same text may be one object.
  const startAt = start ? all.indexOf(start) : all.length;
  const isCopy = untouchedCopies(all, rename);
  const routed = all.toSpliced(startAt, 1);
  const steps = routed.filter((step) => !isCopy(step));
  const holderAt = all.findIndex(({ carried }) => objectIn(carried, 'topology'));
  const record = objectIn(all[holderAt]?.carried, 'topology');
  const root = ROOTS.find((keyword) => keyword === record?.root);

  const lifted = steps.map((step) => nodeOf(step, keys, root !== undefined));
  const nodeKeys = lifted.map(({ node }) => node.key).values();
  const routedKeys = routed.map((step) => (isCopy(step) ? extraStepKey(step.name) : (nodeKeys.next().value ?? '')));
  const stepKeys = start ? routedKeys.toSpliced(startAt, 0, START_STEP) : routedKeys;
  const nodes = [
    ...lifted.map(({ node }) => node),
    ...itemsIn(record, 'nodes').flatMap((item) => absentNode(item, keys)),
  ];
  const names = new Set(nodes.map(({ name }) => name));

  const edges: Edge[] = [];
  const edgeOrigins = new Map<ElementKey, EdgeOrigin & { step: ElementKey }>();
  const orphans = new Map<ElementKey, Json[]>();
  liftEdges(routed, (name) => names.has(name), rename).forEach((found, index) => {
    const step = routedKeys[index] ?? '';
    if (kindOfKey(step) !== 'node') return;
    for (const { edge, origin } of found.edges) {
      const key = keys.edge(edge.from, edge.to);
      edges.push({ key, ...edge });
      edgeOrigins.set(key, { step, ...origin });
    }
    const records = itemsIn(routed[index]?.carried, 'edges');
    if (found.orphans.length > 0)
      orphans.set(
        step,
        found.orphans.map((at) => records[at] ?? null),
      );
  });
  for (const item of itemsIn(record, 'edges')) {
    const [from, to] = [stringIn(item, 'from'), stringIn(item, 'to')];
    if (from === undefined || to === undefined) continue;
    edges.push({ key: keys.edge(from, rename(to)), from, to: rename(to), ...decodeEdgeAttributes(item) });
  }

  const generated = stringIn(record, 'entrypoint');
  const isOurs = generated !== undefined && (start ? start.name : rename(generated)) === settings.entrypoint;
  let sections = withText(decodeEntries(record?.sections), '$schema', settings.$schema);
  sections = withOptions(withText(sections, 'entrypoint', isOurs ? undefined : settings.entrypoint), settings.options);
  const named = record ? itemsIn(record, 'schemas') : steps.flatMap(({ carried }) => itemsIn(carried, 'spareSchemas'));
  const schemas = named.flatMap((item) => {
    const [name, schema] = [stringIn(item, 'name'), member(item, 'schema')];
    return name === undefined || schema === undefined ? [] : [{ key: keys.schema(name), name, schema }];
  });
  const header = { root, name: stringIn(record, 'name'), patterns: stringsIn(record, 'patterns') };
  // Where a flow has no clear root it starts with its first edge, so the entry's edges lead.
  const entries = new Set(start?.next ?? (isOurs ? [settings.entrypoint] : []));
  for (const { name, carried } of steps) {
    const [gate] = stringsIn(carried, 'checkedFirst');
    if (gate !== undefined && entries.has(rename(gate))) entries.add(name);
  }
  if (entries.size > 0) edges.sort((a, b) => Number(entries.has(b.from)) - Number(entries.has(a.from)));
  const topology: Topology = {
    format: language.id,
    language,
    ...header,
    nodes,
    edges,
    schemas,
    sections,
    residue: settings.residue,
  };
  return {
    topology: renames.size > 0 ? withRenamedUses(topology, rename) : topology,
    stepKeys,
    edgeOrigins,
    edits: {
      claimed: new Map(lifted.flatMap(({ node, claimed }) => (claimed ? [[node.key, claimed]] : []))),
      orphans,
      holder: stepKeys[holderAt],
      droppedEntrypoint: settings.entrypoint === undefined ? generated : undefined,
    },
  };
}
