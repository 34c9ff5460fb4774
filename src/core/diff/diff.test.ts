import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { check } from '../document/check';
import { isRefusal } from '../model/command';
import { applyCommand } from '../document/apply-command';
import { renameNode } from '../commands/nodes';
import { convert } from '../document/convert';
import { corpusFiles, corpusText, hasCorpus } from '../testing/corpus';
import { atText } from '../testing/random-at';
import { detectFormat, read } from '../document/read';
import { hasSyntaxError, NO_FILES } from '../model/reading';
import { compareFindings } from './findings';
import { compare } from './index';
import { pictureOfBoth } from './picture';
import { piecesOf } from './pieces';
import { RELEASE_AFTER, RELEASE_BEFORE } from './testing/release';
import { at, compared, told, version } from './testing/versions';
import { SEED } from '../testing/seed';

const marked = (before: string, after: string) =>
  piecesOf(compared(before, after).changes[0]!)
    .map(({ kind, text }) => (kind === 'added' ? `<+${text}>` : kind === 'removed' ? `<-${text}>` : text))
    .join('');
const config = (...steps: object[]) => JSON.stringify({ steps });
const pool = (name: string, instructions: object, next: string[] = []) => ({
  name,
  action: { kind: 'Pool', instructions },
  next,
});

test('a rename, an added Bash, a gate bypass and a reworded prompt among reordered blocks are four changes', () => {
  expect(told(RELEASE_BEFORE, RELEASE_AFTER)).toEqual([
    'changed agent writer: tools ! It is given "Bash", which runs any shell command.',
    'added edge gatherer -> publisher ! It bypasses gate "links": "publisher" can now be reached without it.',
    'changed agent editor: prompt',
    'renamed agent gatherer',
  ]);
});

describe('no change', () => {
  test.each([
    ['a chain that is split', 'flow { a -> b -> [c, d] }', 'flow { b -> d; a -> b; b -> c }'],
    [
      'quotes',
      'agent a { model: opus }; flow { a -> b [when a.x == ok] }',
      'agent a { model: "opus" }; flow { a -> b [when a.x=="ok"] }',
    ],
    [
      'a duration or number spelled otherwise',
      'agent a { timeout: 60s; temperature: 1.0 }',
      'agent a { timeout: 1m; temperature: 1 }',
    ],
    [
      'the order of fields in a schema',
      'schemas { schema s { a: string; b: x | y } }',
      'schemas { schema s { b: y | x; a: string } }',
    ],
    [
      'parallel edges in another order',
      'flow { a -> b [when a.x == 1]; a -> b [when a.x == 2] }',
      'flow { a -> b [when a.x == 2]; a -> b [when a.x == 1] }',
    ],
    ['unknown blocks in another order', 'odd { x: 1 }; odd { x: 2 }', 'odd { x: 2 }; odd { x: 1 }'],
  ])('%s', (_, before, after) => expect(told(at(before), at(after))).toEqual([]));

  test('CRLF, a byte-order mark, no indentation and blank lines', () => {
    expect(told(RELEASE_BEFORE, `\uFEFF${RELEASE_BEFORE.replace(/\n */g, '\r\n\r\n')}`)).toEqual([]);
  });

  test('moving a node to an included file, or instructions to a linked one', () => {
    const files = { 'a.at': 'fragment f {\n agent a { model: opus }\n}\n' };
    expect(told(at('agent a { model: opus }'), [at('include "a.at"'), files])).toEqual([]);
    const linked = config(pool('A', { link: 'a.md' }));
    expect(told(config(pool('A', { inline: 'Go.' })), [linked, { 'a.md': 'Go.\n' }])).toEqual([]);
  });
});

describe('renames', () => {
  const agent = (name: string, prompt: string, more = '') =>
    `agent ${name} { model: opus; ${more}; prompt {; ${prompt}; } }`;

  test('take their uses along, and leave other edits of the node to be listed', () => {
    const body = (name: string, more: string) =>
      `${agent(name, 'Sort the mail by topic.', more)}; gates { gate g { after: ${name} } }; flow { ${name} -> b [when ${name}.x == 1] }`;
    expect(told(at(body('a', '')), at(body('z', 'phase: 2')))).toEqual(['renamed agent z', 'changed agent z: phase']);
  });

  test('are not seen in a node that only takes the place of another', () => {
    const body = (name: string, prompt: string) => `${agent(name, prompt)}; flow { ${name} -> b }`;
    expect(told(at(body('a', 'Sort incoming mail.')), at(body('z', 'Water the plants.')))).toEqual([
      'added agent z',
      'removed agent a',
      'added edge z -> b',
      'removed edge a -> b',
    ]);
  });

  test('tell equal nodes apart by where they stand', () => {
    const body = (first: string, second: string) =>
      `${[first, second]
        .toSorted()
        .map((name) => agent(name, 'Go.'))
        .join(';')}; flow { s -> ${first} -> ${second} -> e }`;
    const { changes } = compared(at(body('a', 'b')), at(body('y', 'x')));
    expect(changes.map(({ before, after }) => [before, after])).toEqual([
      ['b', 'x'],
      ['a', 'y'],
    ]);
  });

  test('of a schema, and of a step with its name in instructions', () => {
    const body = (name: string) =>
      `schemas { schema ${name} { n: number }; schema all { one: ${name} } }; agent a { outputs: ${name} }`;
    expect(told(at(body('score')), at(body('grade')))).toEqual(['renamed schema grade']);
    const steps = (name: string) =>
      config(pool('A', { inline: `Return [{"kind": "${name}"}]` }, [name]), pool(name, { inline: 'Ship it.' }));
    expect(told(steps('Ship'), steps('Send'))).toEqual(['renamed agent Send']);
  });

  test('of all 3,000 nodes of a chain', () => {
    const chain = (prefix: string) => {
      const names = Array.from({ length: 3000 }, (_, index) => prefix + index);
      return at(`${names.map((name) => agent(name, 'Go.')).join(';')}; flow { ${names.join(' -> ')} }`);
    };
    const { changes } = compared(chain('a'), chain('b'));
    expect(changes.map(({ change }) => change)).toEqual(Array(3000).fill('renamed'));
  });
});

describe('what is shown', () => {
  test('a prompt by words, with long unchanged stretches left out', () => {
    const filler = Array.from({ length: 40 }, (_, index) => `w${index}`).join(' ');
    const body = (word: string) => at(`agent a { prompt {; Be ${word} now. ${filler}; } }`);
    expect(marked(body('brief'), body('kind'))).toBe('Be <-brief><+kind> now. w0 w1 w2 w3 w4 w5 w6 w7 …');
  });

  test('a list by items, and the order of commands', () => {
    expect(marked(at('agent a { reads: [a, b, c] }'), at('agent a { reads: [c, d, a] }'))).toBe('c, <+d>, a, <-b>');
    expect(told(at('action a { commands: ["x", "y"] }'), at('action a { commands: ["y", "x"] }'))).toHaveLength(1);
  });

  test('a linked prompt by its text, or a caveat if the file is missing', () => {
    const text = config(pool('A', { link: 'a.md' }));
    expect(compared([text, { 'a.md': 'Go.' }], [text, { 'a.md': 'Stop.' }]).changes).toMatchObject([
      { element: 'agent A', field: 'prompt', before: 'Go.', after: 'Stop.' },
    ]);
    expect(compared(text, [text, { 'a.md': 'Stop.' }])).toMatchObject({
      changes: [],
      caveats: ['old links a.md, which is missing, so what it holds is not compared.'],
    });
  });

  test('sections that we do not know', () => {
    expect(
      told(
        at('odd { deep { x: 1 }; order: [a, b] }; gone { y: 1 }'),
        at('odd { deep { x: 2 }; order: [b, a] }; fresh { }'),
      ),
    ).toEqual([
      'changed section odd: deep.x',
      'changed section odd: order',
      'added section fresh',
      'removed section gone',
    ]);
  });

  test('keys that Barnum ignores, but not a null', () => {
    const text = (owner: string, more: object) =>
      JSON.stringify({ team: { owner }, steps: [{ ...pool('A', {}), ...more }] });
    expect(told(text('Ann', { pre: null }), text('Bo', { tools: ['Bash'] }))).toEqual([
      'changed agent A: tools (ignored)',
      'changed section team.owner (ignored)',
    ]);
  });

  test('what a layer shows is marked too', () => {
    const body = (stores: string, used: string) => at(`memory { ${stores} }; agent a { memory: [${used}] }`);
    const { marks } = pictureOfBoth(
      compared(
        body('store old { }; store kept { type: graph }', 'old'),
        body('store kept { type: user }; store fresh { }', 'fresh'),
      ),
    );
    const keys = ['store:old', 'store:kept', 'store:fresh', 'tie:uses agent:a > store:fresh'];
    expect(keys.map((key) => marks?.get(key)?.tone)).toEqual(['removed', 'changed', 'added', 'added']);
  });

  test('both versions in one picture, with what is gone', () => {
    const body = (more: string) => at(`agent a { }; agent b { }; flow { a -> b }; ${more}`);
    const { diagram, marks } = pictureOfBoth(compared(body('gates { gate g { after: a; before: b } }'), body('')));
    expect(diagram.cards.map(({ key, name }) => [name, marks?.get(key)?.text])).toEqual([
      ['a', undefined],
      ['b', undefined],
      ['g', '− removed'],
    ]);
    expect(diagram.lines.map(({ key }) => marks?.get(key)?.tone)).toEqual([undefined, 'removed', 'removed']);
  });
});

test('a finding that moved or whose node was renamed is not new', () => {
  const { alignment, old, now } = compared(
    at('agent a { model: opus; temperature: 9 }; agent b { }; flow { a -> b }'),
    at('agent b { model: opus }; agent z { model: opus; temperature: 9 }; flow { z -> b -> nobody }'),
  );
  const findings = compareFindings(alignment, check(old.reading), check(now.reading));
  const codes = Object.entries(findings).map(([name, found]) => [
    name,
    found.map(({ code }: { code: string }) => code),
  ]);
  expect(Object.fromEntries(codes)).toEqual({ introduced: ['V3'], existing: ['V34'], resolved: ['V7'] });
});

function expectLaws(text: string, name?: string) {
  const reading = read({ format: detectFormat(name, text), text, files: NO_FILES });
  if (hasSyntaxError(reading) || reading.unreadable) return;
  const old = { label: 'old', reading };
  expect(compare(old, version(text)).changes).toEqual([]);
  const other = read(convert(reading, reading.source.format === 'at' ? 'barnum' : 'at').source);
  expect(compare(old, { label: 'converted', reading: other }).changes, name).toEqual([]);
  const node = reading.topology.nodes.find(({ kind, entries }) => kind === 'agent' && entries.length > 0);
  const renamed = node && applyCommand(reading, renameNode(node.key, 'fresh-name'));
  if (!renamed || isRefusal(renamed)) return;
  const { changes } = compare(old, { label: 'renamed', reading: renamed.reading });
  expect(changes, name).toMatchObject([{ change: 'renamed', before: node.name, after: 'fresh-name' }]);
}

test('a text equals itself and its conversion, and one rename is one change', () => {
  fc.assert(
    fc.property(atText, (text) => expectLaws(text)),
    { seed: SEED, numRuns: 80 },
  );
});

test.skipIf(!hasCorpus)('the same holds for the files of the corpus', () => {
  for (const path of [...corpusFiles('at', /\.at$/), ...corpusFiles('barnum/demos', /config\.jsonc?$/)])
    expectLaws(corpusText(path), path);
});
