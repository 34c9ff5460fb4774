import { describe, expect, test } from 'vitest';
import { check } from '../../../document/check';
import { agent, agents, expectCase, findingsIn, flow, sourceOf, topology } from '../../../checks/testing/cases';
import { atCorpus, readCorpusFile } from '../../../checks/testing/findings';
import { PORTABILITY_CASES } from '../../../checks/testing/portability-cases';
import { hasCorpus } from '../../../testing/corpus';
import { readText } from '../../../testing/edit';
import { hasSyntaxError, type Reading } from '../../../model/reading';
import { makePortable } from '../../../document/make-portable';

const errorsIn = (reading: Reading) =>
  check(reading)
    .filter(({ severity }) => severity === 'error')
    .map(({ rule }) => rule);

test.each(PORTABILITY_CASES)('$rule: $text', (example) => {
  expectCase(example);
  const reading = readText(sourceOf(example.text));
  const own = (portable: boolean) => check(reading, { portable }).find(({ rule }) => rule === example.rule)?.severity;
  expect([own(false), own(true)]).toEqual(['info', 'error']);
  expect(makePortable(reading).remaining.length).toBe(example.mended === undefined ? 1 : 0);
});

test.each([
  ['braces that pair up', agent('a', 'description: "${HOME}";# agent old {;# }')],
  ['one field on the line of its block', 'agent a { model: opus }'],
  ['a list before the prose that looks like it', agent('a', 'tools: [Read];prompt {;Use tools: [Read];}')],
  ['a real section before the one that starts alike', `env {;A: "1";};environments {;dev {;x: "1";};};${agents('a')}`],
  ['a store named without brackets', `memory {;store s {;type: entity;scope: org;};};${agent('a', 'memory: s')}`],
])('%s is portable', (_, text) => expect(findingsIn(topology(text, agents('b'), flow('a -> b')))).toEqual([]));

test('text with a syntax error is left alone', () => {
  const reading = readText('topology t {\n  agent a { model: "opus }\n');
  expect(makePortable(reading).reading).toBe(reading);
});

describe.skipIf(!hasCorpus)('portable output', () => {
  test("of the website's example says what it chose", () => {
    const { reading, choices } = makePortable(readCorpusFile('pages/code-review.at'));
    expect(check(reading, { portable: true })).toEqual([]);
    expect(choices).toContainEqual(expect.stringContaining('"issues" became array of string'));
    expect(reading.source.text).toContain('# Can reference');
  });

  test('of every corpus entry has nothing left to mend, the same graph and no new error', () => {
    for (const { id, reading } of atCorpus().filter((entry) => !hasSyntaxError(entry.reading))) {
      const portable = makePortable(reading);
      const graph = ({ topology: { nodes, edges } }: Reading) => [
        nodes.map(({ key }) => key),
        new Set(edges.map(({ from, to }) => from + to)),
      ];
      expect(portable.remaining, id).toEqual([]);
      if (!portable.applied.some(({ title }) => title.includes('misplaced')))
        expect(graph(portable.reading), id).toEqual(graph(reading));
      expect(errorsIn(reading), id).toEqual(expect.arrayContaining(errorsIn(portable.reading)));
    }
  });
});
