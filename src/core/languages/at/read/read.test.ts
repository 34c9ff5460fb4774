import { describe, expect, test } from 'vitest';
import { corpusCases, corpusFiles, corpusText, hasCorpus } from '../../../testing/corpus';
import { readText } from '../../../testing/edit';
import { slice } from '../../../base/text/edit';
import { entryAt } from '../../../model/entries';
import { fieldsOf } from '../../../model/fields';
import { hasSyntaxError } from '../../../model/reading';

const inRoot = (body: string) => `topology t : [pipeline] {\n${body}\n}\n`;

function sound(body: string) {
  const reading = readText(inRoot(body));
  expect(reading.findings).toEqual([]);
  return reading.topology;
}

const valuesOf = (body: string) =>
  Object.fromEntries(sound(`agent a {${body}}`).nodes[0].entries.map(({ key, value }) => [key, value]));

describe('values', () => {
  test.each([
    [' model: opus tools: [Read] prompt { Fix #1 now } ', { model: 'opus', tools: ['Read'], prompt: 'Fix #1 now' }],
    [' a: 1, b: [x] ', { a: '1', b: ['x'] }],
    ['\n a: x#y # note\n', { a: 'x#y' }],
    ['\n a: "say "hi" # now: yes" # "note"\n', { a: 'say "hi" # now: yes' }],
    ['\n a: "Return {"k": "v"} then"\n', { a: 'Return {"k": "v"} then' }],
    ['\n a: "open { brace"\n b: "C:\\"\n', { a: 'open { brace', b: 'C:\\' }],
    ["\n a: it's # note\n", { a: "it's" }],
    ['\n a: ${HOME}/x\n b: {NAME}\n c: [a-z]+\n', { a: '${HOME}/x', b: '{NAME}', c: '[a-z]+' }],
    ['\n a: secret "vault://x #y"\n S3_KEY: 3-of-5\n', { a: 'secret "vault://x #y"', S3_KEY: '3-of-5' }],
    [
      '\n a:\n [ "x, y]", # one\n Bash(x [a-z]),\n step: string, ]\n',
      { a: ['x, y]', 'Bash(x [a-z])', 'step: string'] },
    ],
    ['\n prompt { # note\n    # Title\n\n      agent b {x}\n }\n', { prompt: '# Title\n\n  agent b {x}' }],
  ])('%j', (body, values) => expect(valuesOf(body)).toEqual(values));

  test('the last scalar and the first list win', () => {
    const { entries } = sound('agent a {\n m: x\n m: y\n l: [1]\n l: [2]\n}').nodes[0];
    expect([entryAt(entries, 'm')?.value, entryAt(entries, 'l')?.value]).toEqual(['y', ['1']]);
  });

  test('a list may have a block, and a brace may come on a later line', () => {
    const [{ entries }] = sound('agent a\n# note\n{\n custodian-of: [s] { does: [tag] }\n}').nodes;
    expect(entries).toEqual([{ key: 'custodian-of', value: ['s'], entries: [{ key: 'does', value: ['tag'] }] }]);
  });

  test('both forms of import mean the same', () => {
    const compiler = readText(inRoot('import "./x.at" as x\n with { n: 1 }\n sha256: "ab"')).topology.sections;
    expect(readText(`import x from ./x.at sha256 "ab" with { n: 1 }\n${inRoot('')}`).topology.sections).toEqual(
      compiler,
    );
    expect(compiler[0].entries).toHaveLength(3);
  });

  test('one line of JSON in an extension is text', () => {
    const { sections } = sound('extensions { mine {\n "a b": {"x":["# y", 1]}\n c: { x: 1 }\n } }');
    expect(sections[0].entries?.[0].entries?.map(({ value }) => value)).toEqual(['{"x":["# y", 1]}', '{ x: 1 }']);
  });
});

test('all spellings of a schema', () => {
  const { schemas } = sound(
    'schemas {\n a {\n l: list\n o?: enum(x, y)\n }\n schema b {\n r: ? array of ref(a)\n n: 1 | 2\n }\n}',
  );
  expect(schemas.flatMap(({ schema }) => fieldsOf(schema))).toEqual([
    { name: 'l', required: true, schema: { type: 'array' } },
    { name: 'o', required: false, schema: { type: 'string', enum: ['x', 'y'] } },
    { name: 'r', required: false, schema: { type: 'array', items: { $ref: '#/$defs/a' } } },
    { name: 'n', required: true, schema: { enum: [1, 2] } },
  ]);
});

describe('flow', () => {
  test.each([
    [
      'a->b->c [max 2]',
      [
        { from: 'a', to: 'b' },
        { from: 'b', to: 'c', max: 2 },
      ],
    ],
    [
      '[a, b] -> [racer]',
      [
        { from: 'a', to: 'racer' },
        { from: 'b', to: 'racer' },
      ],
    ],
    [
      'a-x->b -x[Slow down]-> c',
      [
        { from: 'a', onError: '' },
        { to: 'c', onError: 'Slow down' },
      ],
    ],
    ['a -> b [ when a.v == "x, ]"] [max: 2]', [{ when: 'a.v == "x, ]"', max: 2 }]],
    ['a -> b [when a.v == race-lost max 3]', [{ when: 'a.v == race-lost', max: 3, entries: [] }]],
    ['a -> b [guard: [g, h], finish]', [{ entries: [{ key: 'guard', value: ['g', 'h'] }, { key: 'finish' }] }]],
    ['a -> b  c -> [d,\n e,]', [{ to: 'b' }, { to: 'd' }, { to: 'e' }]],
  ])('%j', (line, edges) => expect(sound(`flow {\n${line}\n}`).edges).toMatchObject(edges));
});

describe('recovery', () => {
  test.each([
    ['agent a {\n    model: x\n', 'agent a', 'no closing "}"'],
    ['agent a {\n    model: x\n  }}', '}', 'closes nothing'],
    ['agent a {\n    tools: [Read,\n    model: x\n  }', '[Read', 'no closing "]"'],
    ['agent a {\n    description: "open\n  }', '"open', 'no closing quote'],
    ['agent a {\n    prompt {\n      a { b\n    }\n  }', '{', 'prompt has no closing'],
    ['agent a {\n    model:\n  }', 'model:', 'has no value'],
    ['agent a {\n    model opus\n  }', 'model opus', 'neither a field nor a block'],
  ])('%j costs only its own block', (broken, place, message) => {
    const text = inRoot(`  ${broken}\n  agent b {\n    model: y\n  }\n  flow {\n    a -> b\n  }`);
    for (const variant of [text, text.replace(/^ +/gm, '')]) {
      const { topology, findings } = readText(variant);
      expect(topology.nodes.map(({ name }) => name)).toEqual(['a', 'b']);
      expect(topology.edges).toHaveLength(1);
      expect(hasSyntaxError(readText(variant))).toBe(true);
      if (variant !== text) continue;
      expect(findings.map(({ span, message }) => [slice(text, span), message])).toEqual([
        [place, expect.stringContaining(message)],
      ]);
    }
  });

  test('a broken flow line leaves the others', () => {
    const { topology, findings } = readText(inRoot('flow {\n a ->\n b -> c\n c -> d [when\n}'));
    expect([topology.edges.length, findings.length]).toEqual([1, 2]);
  });
});

describe('include', () => {
  const text = inRoot('include "./parts/a.at"\nflow { x -> y }');

  test('brings in nodes with their file, relative to the file that names it', () => {
    const reading = readText(text, {
      'parts/a.at': 'fragment { include "../b.at"\n agent x {} }',
      'b.at': 'fragment { agent y {} }',
    });
    expect(reading.topology.nodes.map(({ name, file }) => [name, file])).toEqual([
      ['x', 'parts/a.at'],
      ['y', 'b.at'],
    ]);
    expect(slice(text, reading.locate({ key: 'agent:y' }))).toBe('"./parts/a.at"');
  });

  test('reports a missing file and a cycle', () => {
    expect(readText(text).findings).toMatchObject([{ rule: 'missing-link' }]);
    expect(readText(text, { 'parts/a.at': 'fragment { include "a.at" }' }).findings).toMatchObject([
      { rule: 'include-cycle' },
    ]);
  });
});

test.each([
  ['a { '.repeat(201), '200 levels'],
  ['agent a {}\n'.repeat(20_001), '20,000 nodes'],
  [`flow { [${'a,'.repeat(5000)}] -> [${'b,'.repeat(5000)}] }`, '100,000 edges'],
  [`# ${'é'.repeat(5_000_000)}`, '10 MB'],
])('limit %#', (text, limit) => {
  expect(readText(text).findings).toMatchObject([{ rule: 'limit', message: expect.stringContaining(limit) }]);
});

describe.skipIf(!hasCorpus)('the corpus', () => {
  test.each(corpusFiles('.', /\.at$/))('%s has no syntax error', (path) => {
    expect(readText(corpusText(path)).findings.filter(({ rule }) => rule === 'syntax')).toEqual([]);
  });

  test('gives the edges that the compiler gives', () => {
    const expected = JSON.parse(corpusText('at/expected.json'));
    for (const { id, source } of [...corpusCases('at/cases.json'), ...corpusCases('at/rule-cases.json')]) {
      const { parses, edges, mayDiffer = [] } = expected[id];
      if (!parses || mayDiffer.includes('edges') || mayDiffer.includes('parses')) continue;
      const reading = readText(source);
      expect(
        reading.findings.filter(({ rule }) => rule === 'syntax'),
        id,
      ).toEqual([]);
      expect(
        reading.topology.edges.map(({ from, to, when = null, max = null }) => ({ from, to, when, max })),
        id,
      ).toEqual(edges);
    }
  });
});

test.each(['\r\n', '\r'])('a prompt reads the same with the line end %j', (lineEnd) => {
  const text = inRoot('  agent a {\n    prompt { # why\n      One.\n\n        Two.\n    }\n  }');
  const [agent] = readText(text.replaceAll('\n', lineEnd)).topology.nodes;
  expect(entryAt(agent.entries, 'prompt').value).toBe('One.\n\n  Two.');
});
