import type { ErrorObject } from 'ajv';
import { counted, listed } from '../../base/text/wording';
import { isJsonArray, member, type Json } from '../json';
import { printPath, type JsonPath } from './json-path';

/** One way in which a value fails its schema. */
export interface ValueError {
  /** Where in the value. For a missing field, where it should be. */
  readonly path: JsonPath;
  /** A whole sentence that names the place. */
  readonly message: string;
}

const TYPE_WORDS: Record<string, string> = {
  string: 'a string',
  number: 'a number',
  integer: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
  null: 'null',
};
const COMPARISONS: Record<string, string> = { '>=': 'at least', '<=': 'at most', '>': 'more than', '<': 'less than' };
const SHOWN_LENGTH = 40;

export function describeValue(value: unknown): string {
  if (Array.isArray(value)) return 'a list';
  if (typeof value === 'object' && value !== null) return 'an object';
  const text = JSON.stringify(value);
  return text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH)}…` : text;
}

function complaint({ keyword, params, data, message }: ErrorObject): string {
  const actual = describeValue(data);
  const oneOf = (words: readonly string[]): string => `must be ${listed(words, 'or')}, but is ${actual}`;
  const bound = keyword.startsWith('min') ? 'at least' : 'at most';
  switch (keyword) {
    case 'required':
      return 'is required, but is missing';
    case 'additionalProperties':
    case 'unevaluatedProperties':
      return 'is not one of the allowed fields';
    case 'type':
      return oneOf([params.type].flat().map((type: string) => TYPE_WORDS[type] ?? type));
    case 'enum':
      return oneOf(params.allowedValues.map((value: Json) => JSON.stringify(value)));
    case 'const':
      return oneOf([JSON.stringify(params.allowedValue)]);
    case 'minimum':
    case 'maximum':
    case 'exclusiveMinimum':
    case 'exclusiveMaximum':
      return oneOf([`${COMPARISONS[params.comparison]} ${params.limit}`]);
    case 'multipleOf':
      return oneOf([`a multiple of ${params.multipleOf}`]);
    case 'format':
      return oneOf([`in the format ${params.format}`]);
    case 'pattern':
      return `must match the pattern ${params.pattern}, but is ${actual}`;
    case 'minLength':
    case 'maxLength':
      return `must have ${bound} ${counted(params.limit, 'character')}`;
    case 'minItems':
    case 'maxItems':
    case 'items':
    case 'additionalItems':
    case 'unevaluatedItems':
      return `must have ${bound} ${counted(params.limit, 'item')}`;
    case 'minProperties':
    case 'maxProperties':
      return `must have ${bound} ${counted(params.limit, 'field')}`;
    case 'uniqueItems':
      return `must not repeat an item, but those at ${params.j} and ${params.i} are equal`;
    case 'anyOf':
      return 'fits none of the alternatives under anyOf';
    case 'oneOf':
      return `must fit exactly one alternative under oneOf, but fits ${params.passingSchemas ? 'several' : 'none'}`;
    case 'not':
      return `must not be ${actual}`;
    case 'false schema':
      return 'is not allowed: its schema accepts nothing';
    default:
      return message ?? `breaks the rule ${keyword}`;
  }
}

function pathOf({ instancePath, keyword, params }: ErrorObject, value: Json): JsonPath {
  const path: (string | number)[] = [];
  let current: Json | undefined = value;
  for (const step of instancePath.split('/').slice(1)) {
    const name = step.replaceAll('~1', '/').replaceAll('~0', '~');
    path.push(isJsonArray(current) ? Number(name) : name);
    current = isJsonArray(current) ? current[Number(name)] : member(current, name);
  }
  const field: string | undefined =
    keyword === 'required' ? params.missingProperty : (params.additionalProperty ?? params.unevaluatedProperty);
  return field === undefined ? path : [...path, field];
}

/** Ajv's errors about `value`, which the sentences call `subject`. */
export function inPlainWords(errors: readonly ErrorObject[], value: Json, subject = 'The value'): ValueError[] {
  const worded = errors
    .filter(({ keyword }) => keyword !== 'if')
    .map((error) => {
      const path = pathOf(error, value);
      const isAlternative = /\/(any|one)Of\/\d/.test(error.schemaPath);
      const place = path.length === 0 ? subject : `"${printPath(path)}"`;
      return { path, message: `${place} ${complaint(error)}${isAlternative ? ' (in one alternative)' : ''}.` };
    });
  return [...new Map(worded.map((error) => [error.message, error])).values()];
}
