import { deepEqual } from 'fast-equals';
import { jsonSchemaFingerprint } from '../../../model/equal';
import { fieldsOf, objectSchema, referredName, type SchemaField } from '../../../model/fields';
import {
  isJsonArray,
  isJsonObject,
  member,
  membersOf,
  objectFrom,
  without,
  type Json,
  type JsonObject,
  type JsonSchema,
} from '../../../model/json';
import { respelledNumbersIn } from '../../../model/json-numbers';
import { defined, itemsIn, objectIn, stringsIn, unlessEmpty } from '../../../carried/json';
import { readType, spellType, type TypeContext } from '../binding/schema-types';
import { isSpellable, unpairedBraces } from './spellable';

/** `edit` writes any spelling that we read. `convert` nests no blocks, and `portable` keeps to the compiler's types too. */
export type Dialect = 'edit' | 'convert' | 'portable';

interface Setting {
  readonly context: TypeContext;
  readonly dialect: Dialect;
  /** The `$defs` of the schema as a whole. The DSL cannot refer to them, so it gets their types. */
  readonly definitions: JsonObject | undefined;
}

const same = (a: JsonSchema | undefined, b: JsonSchema | undefined): boolean =>
  jsonSchemaFingerprint(a) === jsonSchemaFingerprint(b);

/** The DSL has one spelling for each number, so an enum with `1.0` or `1e3` must be carried although it means the same. */
const isSaidBy = (visible: JsonSchema, schema: JsonSchema): boolean =>
  same(visible, schema) && deepEqual(respelledNumbersIn(visible).toSorted(), respelledNumbersIn(schema).toSorted());

function fitsAsField(name: string, schema: JsonSchema, context: TypeContext): boolean {
  const type = spellType(schema, context);
  if (/^[A-Za-z_][\w-]*$/.test(name) && /^\w[\w |-]*$/.test(type)) return true;
  if (unpairedBraces(name).size + unpairedBraces(type).size > 0) return false;
  const slot = {
    [context === 'outputs' ? 'outputs' : 'outputSchema']: objectSchema([{ name, schema, required: true }]),
  };
  return isSpellable({ nodes: [{ key: 'trial', kind: 'agent', name: 'trial', entries: [], ...slot }] });
}

/** The one JSON type that describes a schema best. */
function mainType(schema: JsonSchema): string {
  const declared = [member(schema, 'type')].flat().find((type) => typeof type === 'string' && type !== 'null');
  if (typeof declared === 'string') return declared;
  const sample = member(schema, 'const') ?? itemsIn(schema, 'enum')[0];
  if (sample !== undefined && typeof sample !== 'object') return typeof sample;
  const [branch] = [...itemsIn(schema, 'anyOf'), ...itemsIn(schema, 'oneOf'), ...itemsIn(schema, 'allOf')];
  return branch === undefined ? 'object' : mainType(branch);
}

/** The type that the DSL shows for a field. */
function nearestType(schema: JsonSchema, setting: Setting, isItem = false): JsonSchema {
  const { context, dialect, definitions } = setting;
  const name = referredName(schema);
  const local = name === undefined ? undefined : member(definitions, name);
  if (name !== undefined && local !== undefined) {
    // While a definition is followed it stands for any object, which ends a recursive one.
    return nearestType(local, { ...setting, definitions: { ...definitions, [name]: true } }, isItem);
  }
  const type = mainType(schema);
  const items = member(schema, 'items');
  if (type === 'array' && name === undefined) {
    if (isJsonObject(items)) return { type, items: nearestType(items, setting, true) };
    return dialect === 'portable' ? { type, items: { type: 'string' } } : { type };
  }
  const spelled = spellType(schema, context);
  const exact = readType(spelled, context);
  const isWord = referredName(exact) === undefined && !isJsonArray(member(exact, 'enum'));
  const isPortable = !/[("]/.test(spelled) && !(isItem && spelled.includes('|'));
  if (!isWord && (isPortable || dialect !== 'portable') && fitsAsField('trial', exact, context)) return exact;
  return readType(spellType({ type }, context), context);
}

function liftObject(visible: JsonSchema, record: Json | undefined, setting: Omit<Setting, 'dialect'>): JsonSchema {
  if (!isJsonObject(record)) return visible;
  const shown = fieldsOf(visible).map((field): SchemaField => {
    const nested = member(record.within, field.name);
    if (fieldsOf(field.schema).length > 0) return { ...field, schema: liftObject(field.schema, nested, setting) };
    const exact = member(record.fields, field.name);
    const isUnchanged = (dialect: Dialect): boolean =>
      exact !== undefined && same(nearestType(exact, { ...setting, dialect }), field.schema);
    return exact !== undefined && (isUnchanged('convert') || isUnchanged('portable'))
      ? { ...field, schema: exact }
      : field;
  });
  const isRequired = new Map(shown.map(({ name, required }) => [name, required]));
  const hidden = membersOf(objectIn(record, 'hidden') ?? {}).filter(([name]) => !isRequired.has(name));
  const rank = new Map(stringsIn(record, 'order').map((name, index) => [name, index]));
  const fields = [...shown.map(({ name, schema }) => [name, schema] as const), ...hidden].toSorted(
    ([a], [b]) => (rank.get(a) ?? rank.size) - (rank.get(b) ?? rank.size),
  );
  const listed = stringsIn(record.keywords, 'required').filter((name) => isRequired.get(name) !== false);
  const required = [...new Set([...listed, ...shown.filter((field) => field.required).map(({ name }) => name)])];
  return defined({
    type: record.untyped === true ? undefined : 'object',
    ...objectIn(record, 'keywords'),
    required: isJsonArray(member(record.keywords, 'required')) ? required : unlessEmpty(required),
    properties: objectFrom(fields),
  });
}

interface LoweredSchema {
  /** Absent where a block could show nothing of the schema. */
  readonly visible?: JsonSchema;
  readonly record?: JsonObject;
}

function lowerObject(schema: JsonSchema, written: JsonSchema | undefined, setting: Setting): LoweredSchema {
  const { context, dialect } = setting;
  if (!isJsonObject(schema) || !isJsonObject(schema.properties)) return { record: { whole: schema } };
  const all = fieldsOf(schema);
  const [fields, within, hidden] = [new Map<string, Json>(), new Map<string, Json>(), new Map<string, Json>()];
  const shown = all.flatMap((field): SchemaField[] => {
    const old = member(member(written, 'properties'), field.name);
    if (old !== undefined && isSaidBy(old, field.schema)) return [field];
    if (
      !fitsAsField(field.name, { type: 'string' }, context) ||
      (dialect === 'portable' && !/^[A-Za-z_-]+$/.test(field.name))
    ) {
      hidden.set(field.name, field.schema);
      return [];
    }
    const nested =
      dialect === 'edit' && fieldsOf(field.schema).length > 0 ? lowerObject(field.schema, old, setting) : {};
    if (
      nested.visible !== undefined &&
      fieldsOf(nested.visible).length > 0 &&
      (!nested.record || fieldsOf(old).length > 0)
    ) {
      if (nested.record) within.set(field.name, nested.record);
      return [{ ...field, schema: nested.visible }];
    }
    // An edit to a field's other keywords leaves the type that the text has, which may be the portable one.
    const portable = nearestType(field.schema, { ...setting, dialect: 'portable' });
    const usual = nearestType(field.schema, setting);
    const type = !same(usual, field.schema) && same(old, portable) ? portable : usual;
    if (!isSaidBy(type, field.schema)) fields.set(field.name, field.schema);
    return [{ ...field, schema: type }];
  });
  const visible = objectSchema(shown);
  const isRequiredShown = (dialect === 'edit' ? same : deepEqual)(
    defined({ required: schema.required }),
    defined({ required: visible.required }),
  );
  const said = ['properties', ...(schema.type === 'object' ? ['type'] : []), ...(isRequiredShown ? ['required'] : [])];
  const record = defined({
    keywords: unlessEmpty(without(schema, ...said)),
    untyped: schema.type === undefined || undefined,
    fields: unlessEmpty(Object.fromEntries(fields)),
    within: unlessEmpty(Object.fromEntries(within)),
    hidden: unlessEmpty(objectFrom([...hidden])),
    order: hidden.size > 0 ? all.map(({ name }) => name) : undefined,
  });
  if (!unlessEmpty(record)) return { visible };
  return same(liftObject(visible, record, setting), schema) ? { visible, record } : { record: { whole: schema } };
}

/** As much of a schema as a block can say, and the rest. `written` is the block that the text has now. */
export function lowerSchema(
  schema: JsonSchema | undefined,
  written: JsonSchema | undefined,
  context: TypeContext,
  dialect: Dialect,
): LoweredSchema {
  if (schema === undefined) return {};
  if (written !== undefined && isSaidBy(written, schema)) return { visible: schema };
  return lowerObject(schema, written, { context, dialect, definitions: objectIn(schema, '$defs') });
}

/** The visible block wins: a field's carried keywords apply only while it has the type that it was written with. */
export function liftSchema(
  visible: JsonSchema | undefined,
  record: Json | undefined,
  context: TypeContext,
): JsonSchema | undefined {
  const whole = member(record, 'whole');
  if (whole !== undefined) return fieldsOf(visible).length > 0 ? visible : whole;
  return (
    visible && liftObject(visible, record, { context, definitions: objectIn(member(record, 'keywords'), '$defs') })
  );
}
