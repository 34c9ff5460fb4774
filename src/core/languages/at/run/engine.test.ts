import { describe, expect, test } from 'vitest';
import { neverRan } from '../../../dry-run/coverage';
import { replay } from '../../../dry-run/replay';
import { design } from '../../../dry-run/testing/design';

const FAIL = { $fail: true };
const VERDICT = 'outputs {; v: yes | no | maybe; }';
const [yes, no, maybe] = [{ v: 'yes' }, { v: 'no' }, { v: 'maybe' }];
const play = (topology, responses = {}) => replay(topology, { responses });
const visits = (topology, responses) => play(topology, responses).visits.join(' ');

describe('outputs and conditions', () => {
  const router = design('a -> b [when a.v == yes]; a -> b [when a.v == maybe]; a -> c [when a.v == no]', {
    a: VERDICT,
  });

  test.each([
    [yes, 'a b'],
    [maybe, 'a b'],
    [no, 'a c'],
    ['{"v": "no"}', 'a c'],
  ])('%j gives %s', (output, expected) => {
    expect(visits(router, { a: [output] })).toBe(expected);
  });

  test('says why each edge was taken or not', () => {
    expect(play(router, { a: [maybe] }).attempts[0].edges.map(({ taken, reason }) => [taken, reason])).toEqual([
      [false, 'v is "maybe"'],
      [true, 'v is "maybe"'],
      [false, 'v is "maybe"'],
    ]);
  });

  test.each([
    [[{ v: 'what' }], 'bad-value'],
    [[[]], 'bad-value'],
    [['I agree'], 'not-json'],
    [[], 'no-response'],
  ])('%j is %s', (a, outcome) => {
    expect(play(router, { a }).attempts).toMatchObject([{ outcome, spawned: [] }]);
  });

  test('an agent with no schema may answer in prose', () => {
    expect(play(design('a -> b'), { a: ['Done.'] }).attempts[0].spawned).toEqual([{ kind: 'b', value: 'Done.' }]);
  });

  test('halts when no condition holds, unless an edge has none', () => {
    expect(play(design('a -> b [when a.v == yes]', { a: VERDICT }), { a: [no] }).status).toBe('failed');
    expect(play(design('a -> b [when a.v == yes]; a -> c', { a: VERDICT }), { a: [no] }).status).toBe('finished');
  });

  test('tests an earlier node, and an orchestrator off the flow', () => {
    const topology = design(
      'a -> b; b -> c [when a.v == yes]; c -> d [when orchestrator.v == no]',
      { a: VERDICT },
      `orchestrator {; ${VERDICT}; }`,
    );
    expect(visits(topology, { a: [yes], orchestrator: [no] })).toBe('orchestrator a b c d');
  });

  test.each([
    ['a -> b', []],
    ['a -> b; a -> orchestrator [when a.v == no]', ['orchestrator']],
  ])('with %s, the nodes that never ran are %j', (flow, idle) => {
    const topology = design(flow, { a: VERDICT }, 'orchestrator {; model: opus; }');
    expect(new Set(neverRan(topology, play(topology, { a: [yes] }).attempts))).toEqual(new Set(idle));
  });

  test('takes a bounded edge max times', () => {
    const loop = design('w -> r; r -> w [when r.v == no, max 2]; r -> p [when r.v != no]', { r: VERDICT });
    const result = play(loop, { r: [no, no, no] });
    expect(result.visits.join(' ')).toBe('w r w r w r');
    expect(result.attempts.at(-1).edges[0]).toMatchObject({ taken: false, reason: 'max 2 is used up' });
  });

  test('passes over a node whose skip condition holds', () => {
    expect(visits(design('a -> b -> c', { a: VERDICT, b: 'skip: a.v == no' }), { a: [no] })).toBe('a c');
  });

  test('takes the heaviest edge, or the one that $route names', () => {
    const topology = design('a -> b [weight 0.2]; a -> c [weight 0.8]');
    expect([visits(topology), visits(topology, { a: [{ $route: 'b' }] })]).toEqual(['a c', 'a b']);
  });

  test('ends at a finish edge, and starts at the declared entry', () => {
    expect(visits(design('a -> b; b -> c; c -> b [finish]', {}, 'meta {; entry: b; }'))).toBe('b c');
  });
});

describe('joins', () => {
  const diamond = (join, more = {}) =>
    design('s -> [a, b]; a -> j; b -> c; c -> d; d -> j', { j: join && `join: ${join}`, ...more });

  test('a node waits for every branch that is under way, and gets each value', () => {
    const { attempts, visits: order } = play(diamond(), { a: [{ n: 1 }] });
    expect(order.join(' ')).toBe('s a b c d j');
    expect(attempts.at(-1).value).toEqual({ a: { n: 1 }, d: {} });
  });

  test.each([
    [undefined, 's a j'],
    ['none-failed', 's a j'],
    ['any', 's a j'],
    ['all', 's a'],
    ['2-of-2', 's a'],
  ])('join %s, with one branch not taken, gives %s', (join, expected) => {
    const topology = design('s -> a [when s.v == yes]; s -> b [when s.v == no]; a -> j; b -> j', {
      s: VERDICT,
      j: join && `join: ${join}`,
    });
    expect(visits(topology, { s: [yes] })).toBe(expected);
  });

  test('any starts at the first arrival and ignores the rest', () => {
    expect(visits(diamond('any'))).toBe('s a b j c d');
  });

  test('a quorum starts at its count', () => {
    expect(visits(design('s -> [a, b, c]; a -> j; b -> j; c -> d -> j', { j: 'join: 2-of-3' }))).toBe('s a b c j d');
  });

  test.each([
    ['all-done', 's a b c d j'],
    ['none-failed', 's a b c d'],
    ['all', 's a'],
  ])('join %s, with a failed branch, gives %s', (join, expected) => {
    expect(visits(diamond(join), { a: [FAIL] })).toBe(expected);
  });

  test('joins again in each round of a loop', () => {
    const topology = design('s -> [a, b]; a -> j; b -> j; j -> s [max 1]; j -> a [when j.v == no, max 1]', {
      j: `join: all; ${VERDICT}`,
    });
    expect(visits(topology, { j: [yes, no, yes] })).toBe('s a b j s a b j a j');
  });

  test('two nodes that wait for each other do not stall the run', () => {
    const topology = design('s -> [a, b]; a -> b [when a.v == yes]; b -> a [when a.v == yes]', { a: VERDICT });
    expect(visits(topology, { a: [no] })).toBe('s a');
  });

  test('the first in a race cancels the others, and a failure leaves them running', () => {
    const race = design('s -> [a, b, c] [race]; a -> j; b -> j; c -> j');
    expect([visits(race), visits(race, { a: [FAIL] })]).toEqual(['s a j', 's a b j']);
  });

  test('a fan-out absorbs as many failures as its tolerance', () => {
    const topology = design('s -> [a, b, c] [tolerance: 34%]; a -> j; b -> j; c -> j');
    expect([visits(topology, { a: [FAIL] }), visits(topology, { a: [FAIL], b: [FAIL] })]).toEqual([
      's a b c j',
      's a b',
    ]);
  });

  test('copes with 5,000 branches', () => {
    const flow = Array.from({ length: 5000 }, (_, index) => `s -> n${index}; n${index} -> j`).join(';');
    expect(play(design(flow)).visits).toHaveLength(5002);
  });
});

describe('failures', () => {
  test('a halt at the last node fails a scenario that expects to finish', () => {
    const mismatch = (status) =>
      replay(design('a -> b'), { responses: { b: [FAIL] }, expect: { visits: ['a', 'b'], status } }).mismatch;
    expect([mismatch(undefined), mismatch('failed')]).toEqual([undefined, undefined]);
    expect(mismatch('finished')).toMatch(/should have finished. The run halted/);
  });

  test.each([
    ['', 1],
    ['retry: 2', 3],
    ['on-fail: retry', 2],
    ['retry {; max: 3; }', 4],
    ['retry {; max: 3; non-retryable: [Auth]; }', 1],
  ])('"%s" gives %i attempts', (body, count) => {
    const { attempts, status } = play(design('a -> b', { a: body }), { a: Array(9).fill({ $fail: 'Auth' }) });
    expect([attempts.length, status]).toEqual([count, 'failed']);
  });

  test.each([
    [FAIL, 'a e'],
    [{ $fail: 'Burnt' }, 'a f'],
    [{ $timeout: true }, 'a g'],
    [{}, 'a b'],
  ])('%j takes the edges %s', (response, expected) => {
    expect(visits(design('a -> b; a -x-> e; a -x[Burnt]-> f; a -x[timeout]-> g'), { a: [response] })).toBe(expected);
  });

  test.each([
    ['on-fail: skip', 'a b'],
    ['behavior: advisory', 'a b'],
    ['on-fail: fallback f', 'a f b'],
    ['on-fail: halt', 'a'],
    ['', 'a h'],
  ])('"%s" gives %s', (body, expected) => {
    expect(visits(design('a -> b', { a: body, f: '', h: '' }, 'meta {; error-handler: h; }'), { a: [FAIL] })).toBe(
      expected,
    );
  });
});

describe('gates', () => {
  const gated = (body) =>
    design(
      'a -> b; a -> c',
      {},
      `gates {; gate g {; after: a; before: b; ${body}; }; gate h {; after: a; before: b; }; }`,
    );

  test('stand on their edge in order, and pass the value on', () => {
    const { attempts, visits: order } = play(gated(''), { a: [{ n: 1 }] });
    expect([order.join(' '), attempts.at(-1).value]).toEqual(['a g c h b', { n: 1 }]);
  });

  test.each([
    ['', 'a g'],
    ['retry: 1', 'a g c h b'],
    ['behavior: advisory', 'a g c h b'],
    ['on-fail: bounce-back', 'a g c a g c h b'],
  ])('a failing gate with "%s" gives %s', (body, expected) => {
    expect(visits(gated(body), { g: [FAIL] })).toBe(expected);
  });

  test('one with no before runs after its node, even a last one', () => {
    expect(visits(design('a -> b', {}, 'gates {; gate g {; after: a; }; gate h {; after: b; }; }'))).toBe('a g b h');
  });
});
