import { describe, expect, test } from 'vitest';
import { hasSyntaxError } from '../model/reading';
import { hasCorpus } from '../testing/corpus';
import { readText } from '../testing/edit';
import { check } from '../document/check';
import { ALL_RULES } from '../reference/rules';
import { runRule } from './run';
import { agent, agents, expectCase, expectFixesWork, findingsIn, flow, sourceOf, topology } from './testing/cases';
import { atCorpus } from './testing/findings';
import { PORTABILITY_CASES } from './testing/portability-cases';
import { config, handed, joined, routed, RULE_CASES } from './testing/rule-cases';

const faultsIn = (text: string) =>
  findingsIn(text)
    .filter(({ portability }) => !portability)
    .map(({ message }) => message);

test.each(RULE_CASES)('$rule: $text', expectCase);

test('every rule has a case', () => {
  const covered = new Set([...RULE_CASES, ...PORTABILITY_CASES].map(({ rule }) => rule));
  expect(ALL_RULES.map(({ id }) => id).filter((id) => !covered.has(id))).toEqual([]);
});

test.each([
  ['a lone condition on a string', routed('v: string', 'a -> b [when a.v == "needs fixes"]')],
  ['a lone condition on a number', routed('n: number', 'a -> [b, c] [when a.n > 80]')],
  ['known cases of a string', routed('v: string', 'a -> b [when a.v == x]', 'a -> c [when a.v == y]')],
  ['numbers split in two', routed('n: number', 'a -> b [when a.n < 50]', 'a -> c [when a.n >= 50]')],
  ['integers split in two', routed('n: integer', 'a -> b [when a.n <= 49]', 'a -> c [when a.n >= 50]')],
  ['a gap beside a plain edge', routed('ok: boolean', 'a -> b [when a.ok == true]', 'a -> c')],
  [
    'a gap in one field while another is covered',
    routed('ok: boolean;v: x | y', 'a -> b [when a.ok == true]', 'a -> b [when a.v == x]', 'a -> c [when a.v != x]'),
  ],
  ['a field inside an open object', routed('r: object', 'a -> b [when a.r.deep.n > 1]')],
  [
    'a value tested again after its node ran again',
    routed('v: x | y', 'a -> b [when a.v == x]', 'a -> c [when a.v == y]', 'b -> a [max 2]'),
  ],
  ['a join of parallel branches', joined('all', '', '')],
  ['a join of branches that can both be taken', joined('all', '[when a.v == x]', '')],
  ['a join of either branch', joined('any', '[when a.v == x]', '[when a.v == y]')],
  [
    'an output with more than is needed',
    handed('n: integer;v: x | y;more: list', 'n: number;v: string;note: ? string'),
  ],
  [
    'an input that two branches fill together',
    topology(
      agent('a', 'output-schema {;n: number;}'),
      agent('b', 'output-schema {;m: number;}'),
      agent('c', 'input-schema {;n: number;m: number;}'),
      flow('[a, b] -> c'),
    ),
  ],
  [
    'a hand-off that its condition narrows',
    topology(
      agent('a', 'output-schema {;v: x | y;}'),
      agent('b', 'input-schema {;v: x | z;}'),
      agents('c'),
      flow('a -> b [when a.v == x]', 'a -> c [when a.v == y]'),
    ),
  ],
  [
    'a loop between two sessions',
    topology(agent('a', 'runs: session'), agent('b', 'runs: session'), flow('a -> b -> a')),
  ],
  [
    'a rollback that only a failure starts',
    topology(agent('a', 'on-fail: fallback undo'), agents('b'), 'action undo {;}', flow('a -> b')),
  ],
  ['a placeholder for a value', topology(agent('a', 'max-turns: ${TURNS}'), agents('b'), flow('a -> b'))],
  [
    'a rule whose id is in quotes',
    topology('rules {;rule "R-1.2" {;text: "t";};}', 'gates {;gate g {;by: code;rule: "R-1.2";};}'),
  ],
  ['an example that is not JSON', config('Return [{"kind": "Ship", "value": <the order>}]')],
  ['an example with a kind among its data', config('Return [{"kind": "Ship", "value": {"id": 1, "kind": "parcel"}}]')],
  [
    'a description of the task that a step receives',
    config('You get {"kind": "Take", "value": 1}. That is one kind: "odd".'),
  ],
  [
    'a placeholder in an example',
    config('[{"kind": "Ship", "value": {"id": "..."}}]', '"Ship"', '{"properties":{"id":{"pattern":"^O"}}}'),
  ],
])('%s is sound', (_, text) => expect(faultsIn(text)).toEqual([]));

test('there is one finding for each loop', () => {
  expect(faultsIn(topology(agents('a', 'b', 'c', 'd'), flow('a -> b -> c -> a', 'c -> d -> d')))).toEqual([
    expect.stringContaining('a -> b -> c -> a'),
    expect.stringContaining('d -> d'),
  ]);
});

test('a pattern that only Barnum can compile is a note', () => {
  expect(findingsIn(config('', '"Ship"', '{"pattern":"(?i)abc"}')).map(({ severity }) => severity)).toEqual(['info']);
});

test('a rule that fails becomes a finding', () => {
  const broken = { ...ALL_RULES[0], check: () => JSON.parse('') };
  expect(runRule(readText(sourceOf(topology())), broken)).toMatchObject([{ rule: 'check-failed' }]);
});

describe.skipIf(!hasCorpus)('on the corpus', () => {
  test('each fix takes its finding away and brings no new error', () => {
    const tried = new Set<string>();
    for (const { reading } of atCorpus().filter((entry) => !hasSyntaxError(entry.reading))) {
      const findings = check(reading);
      for (const finding of findings.filter(({ fixes }) => fixes)) {
        if (tried.size < tried.add(finding.message).size) expectFixesWork(reading, finding, findings);
      }
    }
    expect(tried.size).toBeGreaterThan(200);
  }, 30_000);
});
