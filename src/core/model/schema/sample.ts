// Uses the validator: in the page, only a worker may import this file.
import { generateSync, type GenerateOptions, type JsonSchema as FakerSchema } from 'json-schema-faker';
import { asObject, member, type Json, type JsonSchema } from '../json';
import { kindOf } from './kinds';
import type { ValueError } from './plain-words';
import { compileSchema } from './validator';

export interface Sample {
  readonly value: Json;
  /** Empty, unless no value that fits was found. */
  readonly errors: readonly ValueError[];
}

const SEEDS_PER_STYLE = 6;
const FORMAT_EXAMPLES: Record<string, string> = {
  email: 'someone@example.com',
  uri: 'https://example.com/page',
  hostname: 'example.com',
  date: '2025-01-31',
  'date-time': '2025-01-31T09:30:00Z',
};

/** What a person would write in the place of a random value. The caller checks that it still fits. */
function plainer(value: unknown, schema: JsonSchema, path: string): unknown {
  const rules = asObject(schema);
  if (['const', 'default', 'examples', 'pattern', 'multipleOf'].some((keyword) => keyword in rules)) return value;
  const bound = (keyword: string, absent: number): number =>
    typeof rules[keyword] === 'number' ? rules[keyword] : absent;
  const words = `example ${path.split('/').findLast((step) => !/^\d*$/.test(step)) ?? 'text'}`;
  switch (kindOf(schema)) {
    case 'string':
      if (typeof rules.format === 'string') return member(FORMAT_EXAMPLES, rules.format) ?? value;
      return words.padEnd(bound('minLength', 0), '.').slice(0, bound('maxLength', Infinity));
    case 'integer':
    case 'number': {
      const low = Math.max(
        Math.ceil(bound('minimum', -Infinity)),
        Math.floor(bound('exclusiveMinimum', -Infinity)) + 1,
      );
      const high = Math.min(Math.floor(bound('maximum', Infinity)), Math.ceil(bound('exclusiveMaximum', Infinity)) - 1);
      return low <= high ? Math.min(Math.max(1, low), high) : value;
    }
    case 'boolean':
      return true;
    case 'enum':
      return Array.isArray(rules.enum) ? rules.enum[0] : value;
    case 'list':
      return Object.keys(rules).every((keyword) => keyword === 'type' || keyword === 'description') ? [] : value;
    case 'object':
      return 'properties' in rules || 'required' in rules || 'minProperties' in rules ? value : {};
    case 'any':
      return Object.keys(rules).every((keyword) => keyword === 'description') ? (path.length > 1 ? words : {}) : value;
    default:
      return value;
  }
}

const READABLE: GenerateOptions = {
  useDefaultValue: true,
  useExamplesValue: true,
  outputTransform: (value, schema, path) => plainer(value, schema as JsonSchema, path),
};

/** From the most helpful sample to the most likely to fit. */
const STYLES: readonly GenerateOptions[] = [
  { ...READABLE, alwaysFakeOptionals: true, maxDefaultItems: 1, refDepthMax: 3 },
  { ...READABLE, optionalsProbability: 0, maxDefaultItems: 0 },
  { alwaysFakeOptionals: true },
  { optionalsProbability: 0 },
];

/** A value that fits a self-contained schema, the same each time. Ajv has the last word on whether it does. */
export function sampleOf(schema: JsonSchema | undefined): Sample {
  if (schema === undefined) return { value: {}, errors: [] };
  const compiled = compileSchema(schema);
  let best: Sample = { value: {}, errors: compiled.validate({}) };
  if (compiled.errors.length > 0) return best;
  for (const style of STYLES) {
    for (let seed = 1; seed <= SEEDS_PER_STYLE; seed++) {
      let value: Json;
      try {
        value = JSON.parse(JSON.stringify(generateSync(schema as FakerSchema, { ...style, seed })));
      } catch {
        continue;
      }
      const errors = compiled.validate(value);
      if (errors.length === 0) return { value, errors };
      if (errors.length < best.errors.length) best = { value, errors };
    }
  }
  return best;
}
