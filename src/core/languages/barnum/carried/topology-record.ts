import { namesUsedBy } from '../../../model/schema/references';
import type { JsonObject } from '../../../model/json';
import { nodeNamed, schemaNamed } from '../../../model/lookup';
import type { ElementKey, Entry } from '../../../model/model';
import { SCHEMA_SLOT_NAMES } from '../../../model/outputs';
import { encodeEdgeAttributes, encodeOutputs, encodeRemarks } from '../../../carried/elements';
import { encodeUnlessEmpty } from '../../../carried/entries';
import { defined, unlessEmpty } from '../../../carried/json';
import type { Plan } from '../generated/plan';

/** What belongs to no step. `entrypoint` is the generated one. */
export function topologyRecord(
  plan: Pick<Plan, 'topology' | 'absent'>,
  sections: readonly Entry[],
  entrypoint: string | undefined,
): JsonObject {
  const { root, name, patterns, schemas, edges } = plan.topology;
  const nodes = plan.absent.map((node) =>
    defined({
      name: node.name,
      kind: node.kind,
      fields: encodeUnlessEmpty(node.entries),
      ...encodeOutputs(node),
      inputSchema: node.inputSchema,
      ...encodeRemarks(node),
    }),
  );
  const sourceless = edges.filter(({ from }) => !nodeNamed(plan.topology, from));
  return defined({
    root,
    name,
    patterns: unlessEmpty(patterns),
    entrypoint,
    schemas: unlessEmpty(schemas.map((named) => ({ name: named.name, schema: named.schema }))),
    nodes: unlessEmpty(nodes),
    edges: unlessEmpty(sourceless.map((edge) => ({ from: edge.from, to: edge.to, ...encodeEdgeAttributes(edge) }))),
    sections: encodeUnlessEmpty(sections),
    notes: unlessEmpty(plan.topology.notes?.map(({ text }) => text) ?? []),
    spelling: plan.topology.spelling,
  });
}

/** A second copy of each named schema for the first other step that needs it, in case `holder` is deleted by hand. */
export function spareSchemasByStep({ topology, steps }: Plan, holder: ElementKey): Map<ElementKey, JsonObject[]> {
  const spared = new Set<string>();
  const spares = new Map<ElementKey, JsonObject[]>();
  for (const node of topology.schemas.length === 0 ? [] : steps.filter(({ key }) => key !== holder)) {
    const names = new Set([node.outputRef, ...SCHEMA_SLOT_NAMES.flatMap((slot) => [...namesUsedBy(node[slot])])]);
    const own: JsonObject[] = [];
    for (const name of names) {
      const named = name === undefined || spared.has(name) ? undefined : schemaNamed(topology, name);
      if (!named) continue;
      spared.add(named.name);
      own.push({ name: named.name, schema: named.schema });
      for (const inner of namesUsedBy(named.schema)) names.add(inner);
    }
    if (own.length > 0) spares.set(node.key, own);
  }
  return spares;
}
