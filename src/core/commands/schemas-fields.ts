import { isIdentical } from '../model/equal';
import { hasField, withEnumValues, withField, withFieldMoved, withoutField, withRequired } from '../model/schema/edit';
import { withValueAt } from '../model/schema/json-path';
import { retyped, typeKeywords } from '../model/schema/kinds';
import { partAt, type SchemaAddress } from '../model/schema/targets';
import { allConditions, sameAddress, twinOf } from '../model/schema/usage';
import { objectSchema, type SchemaField } from '../model/fields';
import { asObject, type JsonObject, type JsonSchema } from '../model/json';
import { refuse, sequence, type Command } from '../model/command';
import { updateSchema } from './schemas';
import { isNullable, withNull, withoutNull } from '../model/schema/nullable';

const setSchemaAt = (address: SchemaAddress, schema: JsonSchema | undefined): Command =>
  updateSchema(address, (root) => withValueAt(root, address.path, schema));

/**
 * Edits the schema at an address. One that is not there yet, such as the items of an untyped list, starts as `{}`. A
 * change of its type or its values reaches its twin too, if the two agreed.
 */
export function updateSchemaAt(address: SchemaAddress, update: (schema: JsonSchema) => JsonSchema): Command {
  return (topology) => {
    const old = partAt(topology, address) ?? (address.path.length === 0 ? objectSchema([]) : {});
    const next = update(old);
    const twin = twinOf(topology, address);
    const other = (twin && partAt(topology, twin)) ?? {};
    const isTypeOf = (schema: JsonSchema): boolean => isIdentical(typeKeywords(schema), typeKeywords(old));
    const follows = twin && isTypeOf(other) && !isTypeOf(next);
    return sequence(setSchemaAt(address, next), ...(follows ? [setSchemaAt(twin, update(other))] : []))(topology);
  };
}

export function addField(owner: SchemaAddress, { name, schema, required }: SchemaField, index: number): Command {
  return (topology) =>
    hasField(partAt(topology, owner), name)
      ? refuse(`There is already a field called "${name}".`)
      : updateSchemaAt(owner, (object) => withFieldMoved(withField(object, name, schema, required), name, index))(
          topology,
        );
}

/** Edits the object that has the field at `address`, and the one that has its twin. */
function updateOwners(address: SchemaAddress, update: (owner: JsonSchema, name: string) => JsonSchema): Command {
  return (topology) => {
    const edits = [address, twinOf(topology, address) ?? []]
      .flat()
      .map(({ path, ...target }) =>
        updateSchemaAt({ ...target, path: path.slice(0, -2) }, (owner) => update(owner, String(path.at(-1)))),
      );
    return sequence(...edits)(topology);
  };
}

export const removeField = (address: SchemaAddress): Command => updateOwners(address, withoutField);

export const requireField = (address: SchemaAddress, required: boolean): Command =>
  updateOwners(address, (owner, name) => withRequired(owner, name, required));

/** Gives the schema at `address`, and its twin, the type of `blank`. A new enum has the values that conditions compare it with. */
export function retypeAt(address: SchemaAddress, blank: JsonObject): Command {
  return (topology) => {
    const places = [address, twinOf(topology, address) ?? []].flat();
    const compared = allConditions(topology)
      .filter(({ tested }) => tested && places.some((place) => sameAddress(tested, place)))
      .filter(({ condition }) => ['==', '!='].includes(condition.operator))
      .map(({ condition }) => condition.value);
    const values = [...new Set(new Set(compared).size === 1 ? [...compared, 'other'] : compared)];
    const type = 'enum' in blank && values.length > 0 ? withEnumValues(blank, values) : blank;
    const isItems = address.path.at(-1) === 'items' && address.path.at(-2) !== 'properties';
    const retypes = places.map((place) => {
      const old = partAt(topology, place) ?? {};
      const plain = retyped(withoutNull(old), type);
      const next = isNullable(old) ? asObject(withNull(plain)) : plain;
      return setSchemaAt(place, isItems && Object.keys(next).length === 0 ? undefined : next);
    });
    return sequence(...retypes)(topology);
  };
}
