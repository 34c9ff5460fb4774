import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { corpusFiles, corpusText, hasCorpus } from '../testing/corpus';
import { readText } from '../testing/edit';
import { runnable } from '../document/runners';
import { replay } from './replay';
import { findRoute } from './route';
import { responsesIn } from './scenario';
import { design } from './testing/design';
import { sampleStart, walkThrough } from './walkthrough';
import { SEED } from '../testing/seed';

const SCORED = 'output-schema {; score: integer; tag: string; }';
const routeTo = (topology, goal) => findRoute(topology, sampleStart(topology), goal);

function expectArrival(topology, goal) {
  const route = routeTo(topology, goal);
  expect(route.reason).toBeUndefined();
  expect(walkThrough(topology, route.scenario, route.attempts).question.node.name).toBe(goal);
  return route.scenario;
}

describe('take me here', () => {
  test('finds one output that meets conditions on several edges', () => {
    const topology = design('a -> b [when a.score > 80]; b -> c [when a.score < 82]; c -> d [when a.tag == "red"]', {
      a: SCORED,
    });
    expect(expectArrival(topology, 'd').responses.a).toEqual([{ score: 81, tag: 'red' }]);
  });

  test('fails a node to reach its error edge, fallback or handler', () => {
    const topology = design(
      'a -> b -> c; a -x[Burnt]-> e',
      { a: 'retry: 2', b: 'on-fail: fallback f', f: '', h: '' },
      'meta {; error-handler: h; }',
    );
    for (const goal of ['e', 'f', 'h']) expectArrival(topology, goal);
  });

  test('reaches a gate', () => {
    expectArrival(
      design('a -> b [when a.score > 3]', { a: SCORED }, 'gates {; gate g {; after: a; before: b; }; }'),
      'g',
    );
  });

  test.each([
    ['a -> b', 'z', /No path leads from a to z/],
    ['a -> z [when a.score == 1.5]', 'z', /No output that fits the schema of a .* a -> z/],
    ['a -> b; b -> z [max 0]', 'z', /has max 0/],
    [
      'a -> b [when a.score > 80]; b -> z [when a.score < 81]',
      'z',
      /No combination .* gets to b, where the edge to z is not taken: score is 81/,
    ],
  ])('says why %s never gets to %s', (flow, goal, reason) => {
    expect(routeTo(design(flow, { a: SCORED, z: '' }), goal).reason).toMatch(reason);
  });

  test('agrees with trying every output, on random branching flows', () => {
    const edge = fc.record({
      from: fc.nat(3),
      hop: fc.integer({ min: 1, max: 2 }),
      subject: fc.nat(1),
      value: fc.boolean(),
    });
    const BOOLEAN = 'outputs {; ok: true | false; }';
    fc.assert(
      fc.property(fc.array(edge, { minLength: 2, maxLength: 7 }), (edges) => {
        const flow = edges.map(
          ({ from, hop, subject, value }) => `n${from} -> n${from + hop} [when n${subject}.ok == ${value}]`,
        );
        const topology = design(flow.join(';'), { n0: BOOLEAN, n1: BOOLEAN, n4: '' });
        const start = [{ kind: 'n0', value: {} }];
        const reaches = (bits) =>
          replay(topology, {
            start,
            responses: { n0: [{ ok: bits > 1 }], n1: [{ ok: bits % 2 > 0 }] },
          }).visits.includes('n4');
        expect('scenario' in findRoute(topology, start, 'n4')).toBe([0, 1, 2, 3].some(reaches));
      }),
      { seed: SEED, numRuns: 150 },
    );
  });
});

describe.skipIf(!hasCorpus)('on real files', () => {
  test.each([...corpusFiles('at/files', /\.at$/), ...corpusFiles('barnum/demos', /\.jsonc?$/), 'pages/order.json'])(
    '%s plays to its end on suggestions alone, and each node on the way can be found',
    (path) => {
      const topology = runnable(readText(corpusText(path)));
      let view = walkThrough(topology, { responses: {} }, 0);
      while (view.question) {
        const moves = [...view.attempts, { node: view.question.node.name, response: view.question.suggestion }];
        view = walkThrough(topology, { responses: responsesIn(moves) }, moves.length);
      }
      expect(view.status).not.toBe('limit');
      expect(view.attempts.filter(({ outcome }) => outcome !== 'accepted' && outcome !== 'skipped')).toEqual([]);
      for (const { node, outcome } of view.attempts) if (outcome === 'accepted') expectArrival(topology, node);
    },
  );
});
