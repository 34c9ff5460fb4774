import { mapSchemaUses, namesUsedBy } from '../model/schema/references';
import { jsonSchemaFingerprint } from '../model/equal';
import { freshKey } from '../model/keys';
import { nodeNamed, schemaNamed } from '../model/lookup';
import { emptyTopology, type ElementKey, type Topology, type TopologyNode } from '../model/model';
import { framesIn, freeNotesOf } from '../model/notes';
import { SCHEMA_SLOT_NAMES } from '../model/outputs';
import { refuse, type Command } from '../model/command';
import { freeNames, usedNames } from './names';
import { withNodes } from './nodes';
import { withKindsRenamed } from './instructions';
import { withRolesOf } from './roles';
import { instructionsWithTasks, mapNodeUses, roleOf, rolesIn } from '../meaning/references';
import { withValue } from '../model/entries';

/** The chosen nodes and free notes, with the edges among them, and the named schemas and roles that they use. */
export function extractFragment(topology: Topology, keys: readonly ElementKey[]): Topology {
  const chosen = new Set(keys);
  const nodes = topology.nodes.filter(({ key }) => chosen.has(key));
  const names = new Set(nodes.map(({ name }) => name));
  const used = new Set(
    nodes.flatMap((node) => [
      node.outputRef ?? '',
      ...SCHEMA_SLOT_NAMES.flatMap((slot) => [...namesUsedBy(node[slot] ?? true)]),
    ]),
  );
  for (const name of used)
    for (const inner of namesUsedBy(schemaNamed(topology, name)?.schema ?? true)) used.add(inner);
  const own = <T extends { file?: string }>(element: T): T => ({ ...element, file: undefined });
  const roles = new Set(nodes.flatMap(({ kind, name }) => (kind === 'agent' && roleOf(topology, name)) || []));
  return {
    ...emptyTopology(topology.language),
    sections: roles.size > 0 ? [{ key: 'roles', entries: [...roles].map(own) }] : [],
    nodes: nodes.map(own),
    notes: topology.notes?.filter(({ key }) => chosen.has(key)),
    edges: topology.edges.filter(({ from, to }) => names.has(from) && names.has(to)).map(own),
    schemas: topology.schemas.filter(({ name }) => used.has(name)).map(own),
  };
}

/** A copied step hands over to the copies of its successors, so its instructions must ask for those. */
function withExamplesFollowing(
  topology: Topology,
  node: TopologyNode,
  names: ReadonlyMap<string, string>,
): TopologyNode {
  const text = instructionsWithTasks(topology, node);
  return text === undefined
    ? node
    : { ...node, entries: withValue(node.entries, ['prompt'], withKindsRenamed(text, names)) };
}

/** The copy of a whole frame is a frame of its own. Copies of some of its nodes join it, and so does that of a single node. */
function titlesOfCopies(topology: Topology, fragment: Topology): Map<string, string> {
  const taken = new Set([...framesIn(topology).keys(), ...framesIn(fragment).keys()]);
  const titles = new Map<string, string>();
  for (const [title, { length }] of framesIn(fragment)) {
    if (fragment.nodes.length < 2 || length < (framesIn(topology).get(title)?.length ?? Infinity)) continue;
    let number = 2;
    while (taken.has(`${title} ${number}`)) number++;
    titles.set(title, `${title} ${number}`);
    taken.add(`${title} ${number}`);
  }
  return titles;
}

/**
 * Adds a copy of the fragment, under new names where its own are taken. A schema that is already there unchanged is
 * shared. The copies of the nodes get `keyOf` their original.
 */
export function insertFragment(fragment: Topology, keyOf: (node: TopologyNode) => ElementKey = freshKey): Command {
  return (topology) => {
    const originals = fragment.nodes.filter(({ kind }) => kind !== 'orchestrator' || !nodeNamed(topology, kind));
    const notes = freeNotesOf(fragment).map(({ text }) => ({ key: freshKey(), text }));
    if (originals.length + notes.length === 0) {
      return refuse(fragment.nodes.length > 0 ? 'A topology has only one orchestrator.' : 'There are no nodes to add.');
    }
    const agents = originals.flatMap(({ kind, name }) => {
      const role = kind === 'agent' ? roleOf(fragment, name) : undefined;
      return role ? [{ name, role }] : [];
    });
    // Under such a name, an agent would have the role that this document gives it, and not its own.
    const otherRoles = agents.filter(({ name, role }) => (rolesIn(topology).get(name) ?? role).value !== role.value);
    const nodeNames = freeNames(
      topology,
      originals.filter(({ kind }) => kind !== 'orchestrator').map(({ name }) => name),
      new Set([...usedNames(topology), ...otherRoles.map(({ name }) => name)]),
    );
    const newSchemas = fragment.schemas.filter(
      ({ name, schema }) =>
        jsonSchemaFingerprint(schemaNamed(topology, name)?.schema) !== jsonSchemaFingerprint(schema),
    );
    const schemaNames = freeNames(
      topology,
      newSchemas.map(({ name }) => name),
      new Set(topology.schemas.map(({ name }) => name)),
    );

    const copy = mapSchemaUses(
      mapNodeUses({ ...fragment, nodes: originals, schemas: newSchemas }, (name) => nodeNames.get(name) ?? name),
      (name) => schemaNames.get(name) ?? name,
    );
    const titles = titlesOfCopies(topology, fragment);
    const nodes = copy.nodes.map((node): TopologyNode => ({
      ...withExamplesFollowing(topology, node, nodeNames),
      ...(node.frame !== undefined && { frame: titles.get(node.frame) ?? node.frame }),
      key: keyOf(node),
      name: nodeNames.get(node.name) ?? node.name,
      // A copy holds linked content itself: the file may not be here, and editing it would change the original.
      inputLink: node.inputSchema === undefined ? node.inputLink : undefined,
      promptLink: node.entries.some(({ key }) => key === 'prompt') ? undefined : node.promptLink,
    }));
    const edges = copy.edges.map((edge) => ({ ...edge, key: freshKey() }));
    const schemas = copy.schemas.map(({ name, schema }) => ({
      key: freshKey(),
      name: schemaNames.get(name) ?? name,
      schema,
    }));
    const roles = new Map(agents.map(({ name, role }) => [nodeNames.get(name) ?? name, role]));
    const grown = withRolesOf(withNodes(topology, nodes), roles);
    return {
      topology: {
        ...grown,
        edges: [...topology.edges, ...edges],
        schemas: [...topology.schemas, ...schemas],
        ...(notes.length > 0 && { notes: [...freeNotesOf(topology), ...notes] }),
      },
      select: [...nodes, ...notes].map(({ key }) => key),
    };
  };
}
