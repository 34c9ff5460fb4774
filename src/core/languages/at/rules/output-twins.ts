import { quoted } from '../../../base/text/wording';
import { describeType } from '../../../checks/analysis/types';
import { fix } from '../../../checks/repairs';
import type { Rule } from '../../../checks/rule';
import { updateSchema } from '../../../commands/schemas';
import { isNumeric, typesOf, valuesOf } from '../../../meaning/regions';
import type { Fix } from '../../../model/finding';
import { fieldsOf } from '../../../model/fields';
import { asObject, member, without, type JsonSchema } from '../../../model/json';
import { SCHEMA_SLOTS, resolveSchema, type SchemaSlot } from '../../../model/outputs';
import { withValueAt } from '../../../model/schema/json-path';
import { retyped } from '../../../model/schema/kinds';
import { placeOf } from '../../../model/schema/targets';

/** One may say more than the other, as an enum does beside `string`, but not something else. */
function contradict(a: JsonSchema, b: JsonSchema): boolean {
  const [listed, alsoListed] = [a, b].map((schema) =>
    member(schema, 'enum') === undefined ? undefined : valuesOf(schema),
  );
  if (listed && alsoListed) {
    // The DSL's `true | false` and `1 | 2` are the same values however they are typed.
    const [some, others] = [new Set(listed.map(String)), new Set(alsoListed.map(String))];
    return some.size !== others.size || [...some].some((value) => !others.has(value));
  }
  const [types, otherTypes] = [a, b].map((schema) =>
    typesOf(schema)?.map((type) => (isNumeric(type) ? 'number' : type)),
  );
  return !!types && !!otherTypes && !types.some((type) => otherTypes.includes(type));
}

export const outputsDiffer: Rule = {
  id: 'outputs-differ',
  severity: 'warning',
  summary: 'A field has one type or set of values in `outputs`, and another in `output-schema`.',
  *check(topology) {
    for (const { key, outputs, outputSchema } of topology.nodes) {
      for (const { name, schema: routed } of outputSchema === undefined ? [] : fieldsOf(outputs)) {
        const declared = member(member(outputSchema, 'properties'), name);
        const resolved = resolveSchema(topology, declared, outputSchema);
        if (declared === undefined || resolved === undefined || !contradict(routed, resolved)) continue;
        const path = ['properties', name];
        const adopt = (slot: SchemaSlot, own: JsonSchema, model: JsonSchema): Fix => {
          const next = retyped(own, without(asObject(model), 'description'));
          const command = updateSchema({ key, slot }, (root) => withValueAt(root, path, next));
          return fix(`Make it ${describeType(model)} in ${SCHEMA_SLOTS[slot]} too`, command);
        };
        yield {
          at: placeOf({ key, slot: 'outputSchema' }, path),
          message: `${quoted(name)} is ${describeType(resolved)} here, but ${describeType(routed)} in outputs, which is what conditions go by.`,
          fixes: [adopt('outputSchema', declared, routed), adopt('outputs', routed, resolved)],
        };
      }
    }
  },
};
