import { referredName } from '../topology/fields';
import { isJsonObject, member, type JsonSchema } from '../topology/json';
import { schemaNamed } from '../topology/lookup';
import type { Topology } from '../topology/model';
import { eachSchema } from './walk';

/** The named schemas that `schema` itself refers to. A name under its own `$defs` is not one. */
export function namesUsedBy(schema: JsonSchema | undefined): Set<string> {
  const names = new Set<string>();
  eachSchema(schema ?? true, (inner) => {
    const name = referredName(inner);
    if (name !== undefined && member(member(schema, '$defs'), name) === undefined) names.add(name);
  });
  return names;
}

/** `schema` with every named schema that it needs under `$defs`, so that it can be compiled alone. */
export function selfContained(topology: Topology, schema: JsonSchema): JsonSchema {
  const names = namesUsedBy(schema);
  const definitions: [string, JsonSchema][] = [];
  for (const name of names) {
    const named = schemaNamed(topology, name)?.schema;
    if (named === undefined) continue;
    const own = member(named, '$defs');
    definitions.push([name, named], ...(isJsonObject(own) ? Object.entries(own) : []));
    for (const inner of namesUsedBy(named)) names.add(inner);
  }
  if (definitions.length === 0 || !isJsonObject(schema)) return schema;
  const own = member(schema, '$defs');
  return { ...schema, $defs: { ...Object.fromEntries(definitions), ...(isJsonObject(own) && own) } };
}
