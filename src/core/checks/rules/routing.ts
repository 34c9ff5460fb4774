import { listed, quoted } from '../../base/text/wording';
import { printCondition } from '../../model/condition';
import { member } from '../../model/json';
import { edgesFrom, nodeNamed } from '../../model/lookup';
import type { Edge, Topology } from '../../model/model';
import { sourcesOf } from '../../meaning/start';
import { canAllHold, OTHER_TEXT, valuesOf, type Gap } from '../../meaning/regions';
import { isOrdering, testsBeforeOn, testsOf } from '../../meaning/edge-conditions';
import { coverageOf, switchesAmong, type Switch } from '../../meaning/routes';
import { describeType } from '../analysis/types';
import type { Fix } from '../../model/finding';
import { addEdges, fix } from '../repairs';
import type { Problem, Rule } from '../rule';
import { whenOf } from './conditions';

/** The values that the tests forgot. */
function gapsOf(topology: Topology, tests: Switch): readonly Gap[] | 'open' {
  const [{ field }] = tests;
  const own = tests.filter(({ misfit }) => !misfit).map(({ condition }) => condition);
  const coverage = coverageOf(topology, tests);
  if (!coverage) return 'open';
  const { regions, gaps } = coverage;
  if (gaps.length === 0 || valuesOf(field.schema)) return gaps;
  // On an open type, one condition is a filter and a row of `==` picks known cases. Neither claims to take everything.
  const isSplit = new Set(own.map(printCondition)).size > 1 && own.some(isOrdering);
  return isSplit && own.length === tests.length && !regions.some(({ sample }) => sample === OTHER_TEXT) ? gaps : 'open';
}

/** The compiler's V15 knows only the values of an `outputs` block, and only when `==` tests them. */
function isCompilers(topology: Topology, tests: Switch): boolean {
  const [{ condition, field }] = tests;
  const declared = member(member(nodeNamed(topology, condition.node)?.outputs, 'properties'), condition.path.join('.'));
  const isEnum = member(declared, 'enum') !== undefined && valuesOf(field.schema) !== undefined;
  return isEnum && tests.some((test) => test.condition.operator === '==');
}

const MOST_TARGETS = 4;

function branchFixes(topology: Topology, tests: Switch, gaps: readonly Gap[]): Fix[] {
  const [{ edge, condition }] = tests;
  const whens = gaps.flatMap(({ test }) => (test ? [printCondition({ ...condition, ...test })] : []));
  if (whens.length < gaps.length) return [];
  const targets = [...new Map(tests.map((test) => [test.edge.to, test.edge])).values()].filter(({ to }) =>
    nodeNamed(topology, to),
  );
  return targets.slice(0, MOST_TARGETS).map(({ to, max }) =>
    fix(
      `Add ${gaps.length > 1 ? 'branches' : 'a branch'} to ${quoted(to)} for ${listed(
        gaps.map(({ words }) => words),
        'and',
        3,
      )}`,
      addEdges(...whens.map((when) => ({ from: edge.from, to, when, ...(max !== undefined && { max }) }))),
    ),
  );
}

function* unrouted(topology: Topology, edges: readonly Edge[]): Iterable<Problem> {
  const switches = switchesAmong(topology, edges);
  const results = switches.map((cases) => ({ cases, gaps: gapsOf(topology, cases) }));
  const isCovered = results.some(({ gaps }) => gaps.length === 0) || switches.flat().length < edges.length;
  for (const { cases, gaps } of results) {
    const isV15 = isCompilers(topology, cases);
    if (gaps === 'open' || gaps.length === 0 || (!isV15 && (isCovered || cases.some(({ misfit }) => misfit)))) continue;
    const [{ edge, subject }] = cases;
    const words = listed(
      gaps.map((gap) => gap.words),
      'or',
    );
    const when =
      words.startsWith('values') || words.includes(' values')
        ? `for ${words} of ${subject}`
        : `when ${subject} is ${words}`;
    yield {
      at: whenOf(edge),
      ...(isV15 && { code: 'V15', severity: 'error' }),
      message: `No edge leaves ${quoted(edge.from)} ${when}. Add a branch for that, or an edge with no condition.`,
      fixes: branchFixes(topology, cases, gaps),
    };
  }
}

export const unroutedValue: Rule = {
  id: 'unrouted-value',
  severity: 'warning',
  codes: ['V15'],
  summary:
    'Every edge from a node has a condition, and some value takes none of them. For a value of an `outputs` block it is an error.',
  *check(topology) {
    for (const name of sourcesOf(topology)) {
      const exits = edgesFrom(topology, name);
      if (exits.every(({ when, chosen }) => when !== undefined && !chosen)) yield* unrouted(topology, exits);
    }
  },
};

export const impossibleCondition: Rule = {
  id: 'impossible-condition',
  severity: 'warning',
  summary: "A condition can never hold, because of its field's range or of a condition on the way to it.",
  *check(topology) {
    for (const test of testsOf(topology).values()) {
      const { edge, condition, subject, field, misfit } = test;
      if (misfit) continue;
      const earlier = edge.chosen ? [] : testsBeforeOn(topology, edge.from, subject);
      const conditions = earlier.map((other) => other.condition);
      if (canAllHold(field.schema, [condition, ...conditions])) continue;
      const reason = canAllHold(field.schema, [condition])
        ? `${quoted(edge.from)} runs only when ${listed(conditions.map(printCondition))}`
        : `${subject} is ${describeType(field.schema)}, and no value that it allows meets it`;
      yield {
        at: whenOf(edge),
        message: `${printCondition(condition)} can never hold here: ${reason}.`,
      };
    }
  },
};
