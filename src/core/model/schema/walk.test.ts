import { expect, test } from 'vitest';
import { eachSchema, mapSchemas } from './walk';

test('both walks visit each schema, innermost first, and take no data for one', () => {
  const schema = {
    properties: { items: { const: { type: 'data' } }, any: true },
    anyOf: [{ items: { type: 'string' } }, null],
    default: { not: {} },
    not: null,
  };
  const [visited, mapped] = [[], []];
  eachSchema(schema, (_, path) => visited.push(path));
  mapSchemas(schema, (inner, path) => mapped.push(path) && inner);
  expect(visited).toEqual([['properties', 'items'], ['anyOf', 0, 'items'], ['anyOf', 0], []]);
  expect(mapped).toEqual(visited);
});
