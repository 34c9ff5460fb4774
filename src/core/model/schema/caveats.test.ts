import { expect, test } from 'vitest';
import { caveatsOf } from './caveats';
import { readJson } from './json-text';

const caveats = (text) => caveatsOf(readJson(text, 'json5').value, {});

test.each([
  ['{properties: {a: {pattern: "^(?>a+)b$"}}}', 'The pattern ^(?>a+)b$ was not checked'],
  ['{items: {$dynamicRef: "#node"}}', '$dynamicRef'],
  ['{unevaluatedProperties: false}', 'unevaluatedProperties'],
  ['{anyOf: [{unevaluatedItems: false}]}', 'unevaluatedItems'],
  ['{$ref: "https://example.com/order.json"}', 'nothing is fetched'],
  ['{$schema: "http://json-schema.org/draft-07/schema#", format: "idn-email"}', 'idn-email'],
  ['{const: 500000000000000081}', 'rounding'],
])('%s is not checked in full', (schema, words) => {
  expect(caveats(schema)).toEqual([expect.stringContaining(words)]);
});

test('an ordinary pattern, or a field with the name of such a keyword, needs no caveat', () => {
  expect(caveats('{properties: {unevaluatedItems: {pattern: "^a+$", maximum: 1.50}}}')).toEqual([]);
});
