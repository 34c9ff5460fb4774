import { enumIndex } from '../model/schema/enums';
import { meetsCondition, printLiteral, type Condition, type Literal } from '../model/condition';
import { isJsonArray, member, type Json, type JsonSchema } from '../model/json';
import { memoizeWeak } from '../base/memoize';

/** Values of a field that some given conditions cannot tell apart. */
export interface Region {
  /** One of the values. */
  readonly sample: Literal;
  /** For a stretch of numbers, the ends, which are not part of it. */
  readonly between?: readonly [number, number];
}

/** Stands for every text that no condition names: a condition cannot hold a quote. */
export const OTHER_TEXT = '"';

const isLiteral = (value: Json | undefined): value is Literal => value !== undefined && typeof value !== 'object';

const literalsIn = memoizeWeak((values: readonly Json[]) => values.filter(isLiteral));

/** Every value that the schema allows, if they can be listed. */
export function valuesOf(schema: JsonSchema): readonly Literal[] | undefined {
  const [constant, values] = [member(schema, 'const'), member(schema, 'enum')];
  if (isLiteral(constant)) return [constant];
  if (isJsonArray(values)) return literalsIn(values);
  return member(schema, 'type') === 'boolean' ? [true, false] : undefined;
}

/** Whether `value` is among `valuesOf(schema)`, without a pass over them. */
export function listsValue(schema: JsonSchema, value: Literal): boolean {
  const values = valuesOf(schema);
  return values !== undefined && enumIndex(values).values.has(value);
}

/** The JSON types that the schema allows, or undefined for any. */
export function typesOf(schema: JsonSchema): string[] | undefined {
  const type = member(schema, 'type');
  if (typeof type === 'string') return [type];
  if (isJsonArray(type)) return type.filter((item) => typeof item === 'string');
  const values = valuesOf(schema);
  return values && [...enumIndex(values).types];
}

export const isNumeric = (type: string): boolean => type === 'number' || type === 'integer';

const BOUNDS = { minimum: '>=', maximum: '<=', exclusiveMinimum: '>', exclusiveMaximum: '<' } as const;

function boundsOf(schema: JsonSchema): Condition[] {
  return Object.entries(BOUNDS).flatMap(([keyword, operator]) => {
    const value = member(schema, keyword);
    return typeof value === 'number' ? [{ node: '', path: [], operator, value, quoted: false }] : [];
  });
}

function sampleBetween(low: number, high: number, whole: boolean): number {
  if (low === -Infinity) return high === Infinity ? 0 : Math.ceil(high) - 1;
  return whole || high === Infinity ? Math.floor(low) + 1 : (low + high) / 2;
}

function numberRegions(schema: JsonSchema, conditions: readonly Condition[], whole: boolean): Region[] {
  const bounds = boundsOf(schema);
  const named = [...conditions, ...bounds].map(({ value }) => value).filter((value) => typeof value === 'number');
  const cuts = [...new Set(named)].toSorted((a, b) => a - b);
  const regions: Region[] = [];
  for (const [index, high] of [...cuts, Infinity].entries()) {
    const low = cuts[index - 1] ?? -Infinity;
    const sample = sampleBetween(low, high, whole);
    if (sample < high) regions.push({ sample, between: [low, high] });
    if (whole ? Number.isInteger(high) : high !== Infinity) regions.push({ sample: high });
  }
  return regions.filter(({ sample }) => bounds.every((bound) => meetsCondition(bound, sample)));
}

/** Splits the values of a field at what the conditions name. Undefined when the field's type does not allow that. */
export function regionsOf(schema: JsonSchema, conditions: readonly Condition[]): Region[] | undefined {
  const values = valuesOf(schema);
  if (values) return values.map((sample) => ({ sample }));
  const types = typesOf(schema) ?? [];
  if (types.length !== 1) return undefined;
  if (types.every(isNumeric)) return numberRegions(schema, conditions, types[0] === 'integer');
  const texts = new Set([...conditions.map(({ value }) => value), OTHER_TEXT]);
  return types[0] === 'string' ? [...texts].map((sample) => ({ sample })) : undefined;
}

/** Whether some value of the field meets all the conditions. */
export function canAllHold(schema: JsonSchema, conditions: readonly Condition[]): boolean {
  const meetsAll = ({ sample }: Region): boolean => conditions.every((condition) => meetsCondition(condition, sample));
  const named = conditions.find(({ operator }) => operator === '==')?.value;
  if (named !== undefined && listsValue(schema, named)) return meetsAll({ sample: named });
  return regionsOf(schema, conditions)?.some(meetsAll) ?? true;
}

/** Neighbouring regions as one: a single value, or a stretch of numbers with each end in or out. */
export interface Gap {
  readonly words: string;
  /** The sample of its first region. */
  readonly first: Literal;
  /** The one condition that takes just these values, if there is one. */
  readonly test?: Pick<Condition, 'operator' | 'value'>;
}

function stretch(first: Region, last: Region, lowest: boolean, highest: boolean): Omit<Gap, 'first'> {
  if (first === last && !first.between) {
    return { words: printLiteral(first.sample), test: { operator: '==', value: first.sample } };
  }
  const [low, high] = [first.between?.[0] ?? first.sample, last.between?.[1] ?? last.sample];
  const from = first.between ? `above ${low}` : `from ${low}`;
  const to = last.between ? `below ${high}` : `up to ${high}`;
  if (lowest && !highest) return { words: `values ${to}`, test: { operator: last.between ? '<' : '<=', value: high } };
  if (!highest) return { words: `values ${from} and ${to}` };
  return {
    words: `values ${from}${first.between ? '' : ' up'}`,
    test: { operator: first.between ? '>' : '>=', value: low },
  };
}

/** Puts the regions that `isLeft` picks into words. */
export function gapsAmong(regions: readonly Region[], isLeft: (region: Region) => boolean): Gap[] {
  const ordered = regions.some(({ between }) => between);
  const left = regions.map(isLeft);
  const gaps: Gap[] = [];
  let start = 0;
  for (const [index, region] of regions.entries()) {
    if (!ordered || !left[index - 1]) start = index;
    if (!left[index] || (ordered && left[index + 1])) continue;
    const first = regions[start] ?? region;
    gaps.push({ first: first.sample, ...stretch(first, region, start === 0, index === regions.length - 1) });
  }
  return gaps;
}
