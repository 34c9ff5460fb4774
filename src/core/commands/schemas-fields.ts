import {
  hasField,
  withEnumValueRenamed,
  withEnumValues,
  withField,
  withFieldMoved,
  withFieldRenamed,
} from '../model/schema/edit';
import { valueAt, withValueAt } from '../model/schema/json-path';
import { retyped } from '../model/schema/kinds';
import { partAt, type SchemaAddress } from '../model/schema/targets';
import { allConditions, sameAddress, type ConditionUse } from '../model/schema/usage';
import { printCondition, printLiteral, type Condition, type Literal } from '../model/condition';
import { withValue } from '../model/entries';
import type { SchemaField } from '../model/fields';
import { asArray, member, type JsonObject, type JsonSchema } from '../model/json';
import type { Topology } from '../model/model';
import { refuse, sequence, type Command } from '../model/command';
import { isTestableName } from './conditions';
import { updateSchema } from './schemas';

/** Edits the schema at an address. One that is not there yet, such as the items of an untyped list, starts as `{}`. */
export function updateSchemaAt(address: SchemaAddress, update: (schema: JsonSchema) => JsonSchema): Command {
  return updateSchema(address, (root) => withValueAt(root, address.path, update(valueAt(root, address.path) ?? {})));
}

export function addField(owner: SchemaAddress, { name, schema, required }: SchemaField, index: number): Command {
  return (topology) =>
    hasField(partAt(topology, owner), name)
      ? refuse(`There is already a field called "${name}".`)
      : updateSchemaAt(owner, (object) => withFieldMoved(withField(object, name, schema, required), name, index))(
          topology,
        );
}

/** Gives the schema at `address` the type of `blank`. A new enum has the values that conditions compare it with. */
export function retypeAt(address: SchemaAddress, blank: JsonObject): Command {
  return (topology) => {
    const compared = allConditions(topology)
      .filter(
        ({ tested, condition }) => tested && sameAddress(tested, address) && ['==', '!='].includes(condition.operator),
      )
      .map(({ condition }) => condition.value);
    const values = [...new Set(new Set(compared).size === 1 ? [...compared, 'other'] : compared)];
    const next = retyped(
      partAt(topology, address) ?? {},
      'enum' in blank && values.length > 0 ? withEnumValues(blank, values) : blank,
    );
    const isUntypedList =
      address.path.at(-1) === 'items' && address.path.at(-2) !== 'properties' && Object.keys(next).length === 0;
    return updateSchema(address, (root) => withValueAt(root, address.path, isUntypedList ? undefined : next))(topology);
  };
}

/** The compiler wants a tested field in both `outputs` and `output-schema`. The two are one field, and change as one. */
function withTwin(topology: Topology, address: SchemaAddress): SchemaAddress[] {
  if (address.slot !== 'outputs' && address.slot !== 'outputSchema') return [address];
  const twin: SchemaAddress = { ...address, slot: address.slot === 'outputs' ? 'outputSchema' : 'outputs' };
  return partAt(topology, twin) === undefined ? [address] : [address, twin];
}

function rewriteConditions(
  before: Topology,
  rewrite: (use: ConditionUse) => Condition | undefined,
): Map<string, string> {
  return new Map(
    allConditions(before).flatMap((use) => {
      const condition = rewrite(use);
      return condition ? [[use.key, printCondition(condition)] as const] : [];
    }),
  );
}

function setConditions(texts: ReadonlyMap<string, string>): Command {
  return (topology) => {
    const edges = topology.edges.map((edge) => (texts.has(edge.key) ? { ...edge, when: texts.get(edge.key) } : edge));
    const nodes = topology.nodes.map((node) =>
      texts.has(node.key) ? { ...node, entries: withValue(node.entries, ['skip'], texts.get(node.key)) } : node,
    );
    return { topology: { ...topology, edges, nodes }, needsSoundText: true };
  };
}

/** Renames the field at `address` in its schema and in each condition that tests it. */
export function renameField(address: SchemaAddress, name: string): Command {
  return (topology) => {
    const old = String(address.path.at(-1));
    if (partAt(topology, address) === undefined) return refuse(`The field "${old}" is no longer in the schema.`);
    if (name === old) return { topology };
    if (name === '') return refuse('A field needs a name.');
    const fields = withTwin(topology, address);
    const owners = fields.map((field) => ({ ...field, path: field.path.slice(0, -2) }));
    if (owners.some((owner) => hasField(partAt(topology, owner), name))) {
      return refuse(`There is already a field called "${name}".`);
    }
    const isRenamed = (step?: SchemaAddress): boolean => fields.some((field) => step && sameAddress(step, field));
    const conditions = rewriteConditions(topology, ({ condition, fields: steps }) =>
      steps.some(isRenamed)
        ? { ...condition, path: condition.path.map((step, index) => (isRenamed(steps[index]) ? name : step)) }
        : undefined,
    );
    if (conditions.size > 0 && !isTestableName(name)) {
      return refuse('A condition tests this field, so its name cannot hold a space or any of . = ! < > ".');
    }
    const renames = owners.map((owner) => updateSchemaAt(owner, (object) => withFieldRenamed(object, old, name)));
    return sequence(...renames, setConditions(conditions))(topology);
  };
}

/** Renames a value of the enum at `address`, there and in each condition that compares with it. */
export function renameEnumValue(address: SchemaAddress, from: Literal, to: Literal): Command {
  return (topology) => {
    const valuesAt = (place: SchemaAddress): readonly unknown[] => asArray(member(partAt(topology, place), 'enum'));
    if (!valuesAt(address).includes(from)) return refuse(`${printLiteral(from)} is no longer one of the values.`);
    if (from === to) return { topology };
    const enums = withTwin(topology, address).filter((place) => valuesAt(place).includes(from));
    if (enums.some((place) => valuesAt(place).includes(to))) return refuse(`${printLiteral(to)} is already a value.`);
    const conditions = rewriteConditions(topology, ({ condition, tested }) =>
      condition.value === from && enums.some((place) => tested && sameAddress(tested, place))
        ? { ...condition, value: to }
        : undefined,
    );
    if (conditions.size > 0 && String(to).includes('"')) {
      return refuse('A condition compares with this value, so it cannot hold a double quote.');
    }
    const renames = enums.map((place) => updateSchemaAt(place, (schema) => withEnumValueRenamed(schema, from, to)));
    return sequence(...renames, setConditions(conditions))(topology);
  };
}
