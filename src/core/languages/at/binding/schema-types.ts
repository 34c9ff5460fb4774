import { longDigitsIn, parseLiteral, printLiteral, type Literal } from '../../../model/condition';
import { referenceTo, referredName } from '../../../model/fields';
import {
  arrayFrom,
  digitsAt,
  isJsonArray,
  member,
  type Json,
  type JsonObject,
  type JsonSchema,
  type Member,
} from '../../../model/json';
import { LimitExceeded, LIMITS } from '../../../base/limits';

/** In `outputs { }` an unknown word is the field's only value. In a schema it names another schema. */
export type TypeContext = 'outputs' | 'schema';

const PRIMITIVES = new Set(['string', 'number', 'integer', 'boolean', 'object']);
const isLiteral = (value: Json): value is Literal => typeof value !== 'object';

function enumOf(text: string, separator: '|' | ','): JsonObject {
  const parts = text.match(separator === '|' ? /(?:"[^"]*"|[^|])+/g : /(?:"[^"]*"|[^,])+/g) ?? [];
  const members = parts
    .map((part) => part.trim())
    .filter(Boolean)
    .map((word): Member => ['', parseLiteral(word), longDigitsIn(word)]);
  const values = arrayFrom([...new Map(members.map((one) => [one[2] ?? JSON.stringify(one[1]), one])).values()]);
  return values.every((value) => typeof value === 'string') ? { type: 'string', enum: values } : { enum: values };
}

/** A type in any of the spellings: the compiler's, the manual's `enum(a, b)` and `ref(x)`, and the website's `list`. */
export function readType(text: string, context: TypeContext, depth = 0): JsonSchema {
  if (depth > LIMITS.depth) throw new LimitExceeded('depth');
  const itemType = /^array\s+of\s+(.+)$/i.exec(text)?.[1];
  if (itemType) return { type: 'array', items: readType(itemType, context, depth + 1) };
  const [, call, inner = ''] = /^(enum|ref)\((.*)\)$/.exec(text) ?? [];
  if (call) return call === 'enum' ? enumOf(inner, ',') : referenceTo(inner.trim());
  if (PRIMITIVES.has(text)) return { type: text };
  if (text === 'list') return { type: 'array' };
  return text.includes('|') || context === 'outputs' ? enumOf(text, '|') : referenceTo(text);
}

/** The nearest type that the DSL has. Read it back to learn what was left out. */
export function spellType(schema: JsonSchema, context: TypeContext): string {
  const name = referredName(schema);
  if (name !== undefined)
    return context === 'outputs' || PRIMITIVES.has(name) || name === 'list' ? `ref(${name})` : name;
  const values = member(schema, 'enum');
  if (isJsonArray(values) && values.length > 0 && values.every(isLiteral)) {
    const words = values.map(
      (value, index) => longDigitsIn(digitsAt(values, String(index)) ?? '') ?? printLiteral(value),
    );
    const [only = ''] = words;
    if (words.length > 1) return words.join(' | ');
    return context === 'outputs' && !PRIMITIVES.has(only) && only !== 'list' ? only : `enum(${only})`;
  }
  const type = member(schema, 'type');
  if (type !== 'array') return typeof type === 'string' && PRIMITIVES.has(type) ? type : 'object';
  const items = member(schema, 'items');
  return items === undefined ? 'list' : `array of ${spellType(items, context)}`;
}
