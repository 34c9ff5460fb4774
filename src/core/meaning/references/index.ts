// Who refers to what. Rename, delete, copy, find-references, the checks, the diff and the picture all ask here.
import { memoizeWeak } from '../../base/memoize';
import type { Span } from '../../base/text/edit';
import { kindMentions } from '../../model/instructions';
import { groupBy } from '../../model/lookup';
import { DOCUMENT, type Topology } from '../../model/model';
import type { Place } from '../../model/place';
import { namesUsedBy } from '../../model/schema/references';
import { allTargets, placeOf, schemaIn } from '../../model/schema/targets';
import { instructionsWithTasks } from './examples';
import { fieldReferences } from './fields';
import { namesInCondition, namespaceOf } from './names-in-text';
import { roleOf, rolesIn } from './roles';

export { instructionsWithTasks } from './examples';
export { declarationOf, fieldReferences, fieldReferencesFrom, type FieldReference } from './fields';
export { namespaceOf } from './names-in-text';
export { mapFieldUses, mapNodeUses, type NameMapping } from './rewrite';
export { roleOf, rolesIn, type Role } from './roles';
export {
  schemaNameAt,
  schemaNames,
  type SchemaDeclaration,
  type SchemaName,
  type SchemaNameUse,
  type UseInSchema,
} from './schema-names';

/** One use of a name. */
export interface Reference {
  /** `node`, a node kind, `schema`, `role`, or a block keyword such as `store`. */
  readonly refers: string;
  readonly name: string;
  /**
   * What holds the name: a field, an end of an edge, its condition, a task shown in instructions, the key of a role, a
   * schema, or an agent's own name, which picks its role.
   */
  readonly through: 'field' | 'edge' | 'condition' | 'example' | 'role-key' | 'schema' | 'own-name';
  readonly at: Place;
  /** Where the name stands within the text at that place, if it may be only a part of it. */
  readonly within?: Span;
}

function* inFields(topology: Topology): Iterable<Reference> {
  for (const { refers, name, at, from, to } of fieldReferences(topology))
    yield { refers, name, through: 'field', at, within: { from, to } };
}

function* inEdges({ edges }: Topology): Iterable<Reference> {
  for (const edge of edges) {
    const { key } = edge;
    for (const end of ['from', 'to'] as const)
      yield { refers: 'node', name: edge[end], through: 'edge', at: { key, path: [end] } };
    for (const { name, from, to } of namesInCondition(edge))
      yield { refers: 'node', name, through: 'condition', at: { key, path: ['when'] }, within: { from, to } };
  }
}

function* inExamples(topology: Topology): Iterable<Reference> {
  for (const node of topology.nodes) {
    const at = { key: node.key, path: ['prompt'] };
    for (const { kind, from, to } of kindMentions(instructionsWithTasks(topology, node) ?? ''))
      yield { refers: 'node', name: kind, through: 'example', at, within: { from, to } };
  }
}

function* inRoles(topology: Topology): Iterable<Reference> {
  for (const { key, kind, name } of rolesIn(topology).size > 0 ? topology.nodes : []) {
    const role = kind === 'agent' ? roleOf(topology, name) : undefined;
    if (role) yield { refers: 'role', name: role.key, through: 'own-name', at: { key } };
    if (role?.key === name)
      yield { refers: 'agent', name, through: 'role-key', at: { key: DOCUMENT, path: ['roles', name], part: 'key' } };
  }
}

function* inSchemas(topology: Topology): Iterable<Reference> {
  for (const { key, outputRef: name } of topology.nodes)
    if (name !== undefined) yield { refers: 'schema', name, through: 'field', at: { key, path: ['outputs'] } };
  for (const target of allTargets(topology)) {
    for (const name of namesUsedBy(schemaIn(topology, target)))
      yield { refers: 'schema', name, through: 'schema', at: placeOf(target) };
  }
}

/** Every use of the name of a node, a named schema, a role or a block, whether or not anything has that name. */
export const allReferences = memoizeWeak((topology: Topology): readonly Reference[] =>
  [inFields, inEdges, inExamples, inRoles, inSchemas].flatMap((find) => [...find(topology)]),
);

const identityOf = (refers: string, name: string): string => `${namespaceOf(refers)} ${name}`;

const referencesByTarget = memoizeWeak((topology: Topology) =>
  groupBy(allReferences(topology), ({ refers, name }) => identityOf(refers, name)),
);

/** The uses of one name: `referencesTo(topology, 'store', 'notes')`. */
export const referencesTo = (topology: Topology, refers: string, name: string): readonly Reference[] =>
  referencesByTarget(topology).get(identityOf(refers, name)) ?? [];
