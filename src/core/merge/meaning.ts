// What a merge must say, worked out without a look at the text.
import { mapVersions, mergeByKey, type ThreeVersions } from '../base/three-way';
import { allReferences, namespaceOf } from '../meaning/references';
import { entryAt, updateEntry } from '../model/entries';
import { edgeFingerprint, nodeFingerprint, schemaFingerprint } from '../model/equal';
import { nodeNamed } from '../model/lookup';
import type { Edge, NamedSchema, Topology, TopologyNode } from '../model/model';
import { freeNotesOf, isSameRemarks, type Remarks } from '../model/notes';
import { byName } from '../model/pairing';
import { mergeLines } from './lines';
import { keyedAlike, otherSide, SIDES, sideThatCounts, type Side } from './sides';
import { mergeEntries, mergeList, mergeSchema, mergeWhole } from './values';

/** How clashes are settled in one pass of a merge. */
export interface Ruling {
  readonly winner: Side;
  /** The names that one side removed while the other still needs them, although it left their declarations alone. */
  readonly disputed: ReadonlySet<string>;
}

export const endsOf = ({ from, to, onError }: Edge): string => JSON.stringify([from, to, onError === undefined]);

const declaredIn = ({ nodes, schemas }: Topology): Set<string> =>
  new Set([
    ...nodes.map(({ name }) => `${namespaceOf('node')} ${name}`),
    ...schemas.map(({ name }) => `schema ${name}`),
  ]);

/** The nodes and schemas that one side removed, and of which the other made a new use. */
export function removedButUsed(versions: ThreeVersions<Topology>): string[] {
  const declared = mapVersions(versions, declaredIn);
  const uses = mapVersions(versions, (topology) =>
    allReferences(topology).map(({ refers, name, through, at }) => {
      const target = `${namespaceOf(refers)} ${name}`;
      return { name, target, identity: JSON.stringify([target, through, at.key, at.path]) };
    }),
  );
  const known = new Set(uses.base.map(({ identity }) => identity));
  return SIDES.flatMap((user) =>
    uses[user]
      .filter(({ target }) => declared.base.has(target) && !declared[otherSide(user)].has(target))
      .filter(({ identity }) => !known.has(identity))
      .map(({ name }) => name),
  );
}

/** The nodes that one side removed, and to which the other gave a note or a frame. */
export const removedButNoted = (versions: ThreeVersions<Topology>): string[] =>
  versions.base.nodes.flatMap((old) => {
    const kept = SIDES.flatMap((side) => nodeNamed(versions[side], old.name) ?? []);
    return kept.length === 1 && kept.some((node) => !isSameRemarks(node, old)) ? [old.name] : [];
  });

const mergeNote = (versions: ThreeVersions<Remarks>, winner: Side): string | undefined =>
  mergeLines(
    mapVersions(versions, ({ note = '' }) => note),
    winner,
  ) || undefined;

const field = <T, K extends keyof T>(versions: ThreeVersions<T>, name: K): ThreeVersions<T[K]> =>
  mapVersions(versions, (one) => one[name]);

function mergeNode(versions: ThreeVersions<TopologyNode>, winner: Side): TopologyNode {
  const { mine, theirs } = versions;
  // The fields of one kind of node mean nothing to another.
  if (mine.kind !== theirs.kind) return versions[winner];
  const schema = (slot: 'outputs' | 'outputSchema' | 'inputSchema'): TopologyNode[typeof slot] =>
    mergeSchema(field(versions, slot), winner);
  /** A node has a value in its own text or names it elsewhere. Where the sides differ in that, one decides both. */
  function decider(
    link: 'outputRef' | 'inputLink' | 'promptLink',
    own: (node: TopologyNode) => unknown,
  ): TopologyNode | undefined {
    if (mine[link] === theirs[link]) return undefined;
    return versions[sideThatCounts(versions, (node) => JSON.stringify([node[link], own(node)])) ?? winner];
  }
  const gives = decider('outputRef', ({ outputs }) => outputs);
  const takes = decider('inputLink', ({ inputSchema }) => inputSchema);
  const says = decider('promptLink', ({ entries }) => entryAt(entries, 'prompt')?.value);
  const entries = mergeEntries(field(versions, 'entries'), winner);
  return {
    ...mine,
    entries: says ? updateEntry(entries, ['prompt'], () => entryAt(says.entries, 'prompt')) : entries,
    promptLink: (says ?? mine).promptLink,
    note: mergeNote(versions, winner),
    frame: mergeWhole(field(versions, 'frame'), winner),
    outputs: gives ? gives.outputs : schema('outputs'),
    outputRef: (gives ?? mine).outputRef,
    outputSchema: schema('outputSchema'),
    inputSchema: takes ? takes.inputSchema : schema('inputSchema'),
    inputLink: (takes ?? mine).inputLink,
  };
}

const mergeEdge = (versions: ThreeVersions<Edge>, winner: Side): Edge => ({
  ...versions.mine,
  note: mergeNote(versions, winner),
  when: mergeWhole(field(versions, 'when'), winner),
  max: mergeWhole(field(versions, 'max'), winner),
  onError: mergeWhole(field(versions, 'onError'), winner),
  chosen: mergeWhole(field(versions, 'chosen'), winner),
  entries: mergeEntries(field(versions, 'entries'), winner),
});

const mergeNamedSchema = (versions: ThreeVersions<NamedSchema>, winner: Side): NamedSchema => ({
  ...versions.mine,
  schema: mergeSchema(field(versions, 'schema'), winner) ?? versions[winner].schema,
});

/** The three must already agree on every name. Keys are those of whichever side an element came from. */
export function mergeMeaning(versions: ThreeVersions<Topology>, { winner, disputed }: Ruling): Topology {
  function mergeElements<T extends Remarks & { readonly key: string; readonly name?: string }>(
    lists: ThreeVersions<readonly T[]>,
    identity: (element: T) => string,
    fingerprint: (element: T) => string,
    mergeInside: (element: ThreeVersions<T>, winner: Side) => T,
  ): T[] {
    return mergeByKey(keyedAlike(lists, fingerprint, identity), (element) => {
      const { base, mine, theirs } = element;
      if (base?.name !== undefined && disputed.has(base.name) && !(mine && theirs)) return element[winner];
      const decided = sideThatCounts(element, (one) => one && JSON.stringify([fingerprint(one), one.note, one.frame]));
      if (decided) return element[decided];
      return base && mine && theirs ? mergeInside({ base, mine, theirs }, winner) : element[winner];
    });
  }
  return {
    ...versions.mine,
    root: mergeWhole(field(versions, 'root'), winner),
    name: mergeWhole(field(versions, 'name'), winner),
    patterns: mergeList(field(versions, 'patterns'), winner, String),
    nodes: mergeElements(field(versions, 'nodes'), byName, nodeFingerprint, mergeNode),
    edges: mergeElements(field(versions, 'edges'), endsOf, edgeFingerprint, mergeEdge),
    schemas: mergeElements(field(versions, 'schemas'), byName, schemaFingerprint, mergeNamedSchema),
    notes: mergeList(mapVersions(versions, freeNotesOf), winner, ({ text }) => text),
    sections: mergeEntries(field(versions, 'sections'), winner),
  };
}
