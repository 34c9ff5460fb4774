import { describe, expect, test } from 'vitest';
import { LimitExceeded } from '../../../base/limits';
import { corpusCases, hasCorpus } from '../../../testing/corpus';
import { slice } from '../../../base/text/edit';
import { DOCUMENT } from '../../../model/model';
import { languageOf } from '../../../document/languages';
import { parseJson } from '../../../model/json5/tree';
import { printBarnum } from '../write';

const read = (text, files = {}) =>
  languageOf('barnum').read({ format: 'barnum', text, files: new Map(Object.entries(files)) });

describe.skipIf(!hasCorpus)('the corpus', () => {
  const RULES = { syntax: ['syntax'], shape: ['shape'], link: ['missing-link', 'linked-syntax'] };

  test('the reader finds fault with a config exactly where Barnum stops at its syntax, shape or links', () => {
    for (const { id, source, files, stage } of corpusCases('barnum/cases.json')) {
      const errors = read(source, files).findings.filter(({ severity }) => severity === 'error');
      if (stage in RULES) expect(RULES[stage], id).toContain(errors[0]?.rule);
      else expect(errors, id).toEqual([]);
    }
  });

  test('each config is written back unchanged, and each valid one prints as the same JSON', () => {
    for (const { id, source, files, valid } of corpusCases('barnum/cases.json')) {
      const reading = read(source, files);
      expect(reading.write(reading.topology), id).toBe(reading.source);
      // Strict JSON carries as data the notes that were comments.
      const printed = printBarnum(reading.topology, { plain: true }).source.text;
      if (valid) expect(JSON.parse(printed), id).toEqual(parseJson(source).root.value);
    }
  });
});

const CONFIG = `{
  entrypoint: 'Sort',
  options: { max_retries: 2 },
  steps: [
    { name: 'Sort', next: ['File', 'Sort'], pre: { kind: 'Command', script: 'cat' },
      value_schema: { properties: { to: { type: 'string' } } },
      action: { kind: 'Pool', instructions: { inline: 'Sort it.' } } },
    { name: 'File', action: { kind: 'Command', script: 'true' } },
  ],
}`;

test.each([
  [{ key: 'agent:Sort' }, "'Sort'"],
  [{ key: 'agent:Sort', path: ['prompt'] }, "'Sort it.'"],
  [{ key: 'agent:Sort', path: ['pre'] }, "'cat'"],
  [{ key: 'agent:Sort', path: ['input-schema', 'to'] }, 'to'],
  [{ key: 'action:File', path: ['script'], part: 'whole' }, "script: 'true'"],
  [{ key: 'edge:Sort -> File' }, "'File'"],
  [{ key: DOCUMENT, path: ['options', 'max_retries'] }, '2'],
])('locates %j', (place, text) => {
  expect(slice(CONFIG, read(CONFIG).locate(place))).toBe(text);
});

test('finds the element at an offset', () => {
  const elementAt = (offset) => read(CONFIG).elementAt(offset);
  expect(elementAt(CONFIG.indexOf("'File'") + 1)).toBe('edge:Sort -> File');
  expect(elementAt(CONFIG.indexOf("'true'"))).toBe('action:File');
  expect(elementAt(3)).toBeUndefined();
});

test.each([
  ['{ "steps": [\n{ "name": "a" ', '{', 'This "{" is never closed.', 13],
  ['{ "steps": [] "x": 1 }', '"', 'Unexpected string. A comma or colon may be missing before it.', 14],
  ['{ "steps": "a\nb" }', 'a', 'The string is still open at the end of the line. Write a line break in it as \\n.', 12],
])('says where and why %j is not JSON5', (text, at, message, from) => {
  const [finding] = read(text).findings;
  expect([finding.rule, slice(text, finding.span), finding.message, finding.span.from]).toEqual([
    'syntax',
    at,
    message,
    from,
  ]);
});

test('refuses deep nesting, but not brackets in strings or a long run of comments', () => {
  expect(() => read('['.repeat(100_000))).toThrow(LimitExceeded);
  expect(read(`${'// note\n'.repeat(50_000)}{ "$schema": "${'['.repeat(500)}", "steps": [] }`).findings).toEqual([]);
});
