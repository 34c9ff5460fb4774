import { listed } from '../../base/text/wording';
import { printLiteral } from '../../model/condition';
import { member, type JsonSchema } from '../../model/json';
import { typesOf, valuesOf } from '../../meaning/regions';

const TYPE_NAMES: Readonly<Record<string, string>> = {
  string: 'a string',
  number: 'a number',
  integer: 'an integer',
  boolean: 'a boolean',
  object: 'an object',
  array: 'a list',
};

export function describeType(schema: JsonSchema): string {
  const values = member(schema, 'type') === 'boolean' ? undefined : valuesOf(schema);
  if (values)
    return listed(
      values.map((value) => printLiteral(value)),
      'or',
    );
  return listed(typesOf(schema)?.map((type) => TYPE_NAMES[type] ?? type) ?? ['anything'], 'or');
}
