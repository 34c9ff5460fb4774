// In a config made from a `.at` file, a step's `value_schema` is generated from what its predecessors give.
// A name in it stands for the name that it was generated from.
import { schemaNameAt, schemaNames, type SchemaName, type UseInSchema } from '../meaning/references';
import { listedValues, shapeAt, shapeGivenBy, shapeInside, type Shape } from '../meaning/references/shapes';
import { fieldsOf } from '../model/fields';
import { edgesInto, nodeAt, nodeNamed, schemaNamed } from '../model/lookup';
import type { NamedSchema, Topology, TopologyNode } from '../model/model';
import { hasField } from '../model/schema/edit';
import type { JsonPath } from '../model/schema/json-path';
import { below, partAt, type SchemaAddress } from '../model/schema/targets';

/** The nodes whose output arrives at a step. A gate hands on what it was given. */
function giversTo(topology: Topology, asRun: Topology, step: string): TopologyNode[] {
  const receivers = new Set([step]);
  const givers = new Set<TopologyNode>();
  for (const receiver of receivers) {
    for (const { from } of edgesInto(asRun, receiver)) {
      const node = nodeNamed(topology, from);
      if (node?.kind === 'gate') receivers.add(from);
      if (node) givers.add(node);
    }
  }
  return [...givers];
}

function shapeAlong(topology: Topology, outermost: Shape, path: JsonPath): Shape {
  let shape = outermost;
  for (let index = 0; index < path.length; index++) {
    if (path[index] === 'properties') shape = shapeInside(topology, shape, String(path[++index]));
    else if (path[index] === 'items') shape = shapeInside(topology, shape, Infinity);
  }
  return shape;
}

/** The shapes that a part of a generated schema may have come from, the likeliest first. */
function originsOf(topology: Topology, asRun: Topology, owner: SchemaAddress): Shape[] {
  const [keyword, name, ...inside] = owner.path;
  const named = keyword === '$defs' ? schemaNamed(topology, String(name)) : undefined;
  if (named) return [shapeAlong(topology, shapeAt(topology, [{ key: named.key, path: [] }]), inside)];
  const branch = partAt(asRun, { ...owner, path: keyword === 'anyOf' ? owner.path.slice(0, 2) : [] });
  const misfits = (shape: Shape): number => {
    const own = new Set(shape.flatMap(({ schema }) => fieldsOf(schema).map((field) => field.name)));
    const shared = fieldsOf(branch).filter((field) => own.has(field.name)).length;
    return own.size + fieldsOf(branch).length - 2 * shared;
  };
  return giversTo(topology, asRun, nodeAt(asRun, owner.key)?.name ?? '')
    .map((giver) => shapeGivenBy(topology, giver))
    .toSorted((a, b) => misfits(a) - misfits(b))
    .map((shape) => shapeAlong(topology, shape, owner.path));
}

function originOf(
  topology: Topology,
  asRun: Topology,
  { kind, name }: SchemaName,
  use: UseInSchema,
): SchemaName | undefined {
  const { path } = use.address;
  const owner = { ...use.address, path: path.slice(0, path.at(-1) === 'const' && use.part === 'value' ? -1 : -2) };
  const part = originsOf(topology, asRun, owner)
    .flat()
    .find(({ schema }) => (kind === 'field' ? hasField(schema, String(name)) : listedValues(schema).includes(name)));
  const address = part && (kind === 'field' ? below(part.address, 'properties', String(name)) : part.address);
  return address && schemaNameAt(topology, { kind, name, address });
}

export interface GeneratedName {
  /** Its address is one of `asRun`. */
  readonly use: UseInSchema;
  readonly origin: SchemaName | NamedSchema;
}

/** `asRun` is the same text as `topology`, read with its generated parts. */
export function* generatedNames(topology: Topology, asRun: Topology): Iterable<GeneratedName> {
  for (const known of schemaNames(asRun)) {
    for (const use of known.uses) {
      if (use.through !== 'schema') continue;
      const step = nodeNamed(topology, nodeAt(asRun, use.address.key)?.name ?? '');
      if (!step || step.inputSchema !== undefined) continue;
      const origin =
        known.kind === 'definition' ? schemaNamed(topology, String(known.name)) : originOf(topology, asRun, known, use);
      if (origin) yield { use, origin };
    }
  }
}
