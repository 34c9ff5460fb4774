// Where each value of a tested field leads from a node, and which values lead nowhere.
import { meetsCondition, printCondition, printLiteral, type Condition, type Literal } from '../model/condition';
import { edgesFrom, groupBy } from '../model/lookup';
import type { Edge, Topology } from '../model/model';
import { subjectOf, testsBeforeOn, testsOf, type Test } from './edge-conditions';
import { gapsAmong, OTHER_TEXT, regionsOf, type Gap, type Region } from './regions';

/** The tests of one field on the edges that leave one node. */
export type Switch = readonly [Test, ...Test[]];

export function switchesAmong(topology: Topology, edges: readonly Edge[]): Switch[] {
  const tests = edges.flatMap((edge) => testsOf(topology).get(edge) ?? []);
  return [...groupBy(tests, ({ subject }) => subject).values()] as unknown as Switch[];
}

interface Coverage {
  readonly regions: readonly Region[];
  /** The values that no test takes, of those that can get this far. */
  readonly gaps: readonly Gap[];
}

/** Undefined where the type of the field cannot be split into cases. */
export function coverageOf(topology: Topology, tests: Switch): Coverage | undefined {
  const [{ edge, subject, field }] = tests;
  const own = tests.filter(({ misfit }) => !misfit).map(({ condition }) => condition);
  const earlier = testsBeforeOn(topology, edge.from, subject).map(({ condition }) => condition);
  const regions = regionsOf(field.schema, [...own, ...earlier]);
  if (!regions) return undefined;
  const named = new Set(own.filter(({ operator }) => operator === '==').map(({ value }) => value));
  const others = own.filter(({ operator }) => operator !== '==');
  const isLeft = (value: Literal): boolean =>
    !named.has(value) &&
    !others.some((test) => meetsCondition(test, value)) &&
    earlier.every((test) => meetsCondition(test, value));
  return { regions, gaps: gapsAmong(regions, ({ sample }) => isLeft(sample)) };
}

export interface Route {
  readonly words: string;
  /** Undefined for values that lead nowhere. */
  readonly edge?: Edge;
  /** The condition that takes just these values. A stretch with two ends has none. */
  readonly when?: string;
}

export interface RouteTable {
  /** `reviewer.verdict` */
  readonly subject: string;
  readonly routes: readonly Route[];
}

const wordsFor = ({ operator, value }: Pick<Condition, 'operator' | 'value'>): string =>
  operator === '==' ? printLiteral(value) : `${operator} ${printLiteral(value)}`;

function emptyRoute(like: Condition, { words, test }: Gap): Route {
  if (test?.value === OTHER_TEXT) return { words: 'any other text' };
  return test ? { words: wordsFor(test), when: printCondition({ ...like, ...test }) } : { words };
}

/** In the order of the field's values, so that a row keeps its place when it is filled or emptied. */
function tableOf(topology: Topology, tests: Switch): RouteTable {
  const [{ subject, condition: like }] = tests;
  const { regions = [], gaps = [] } = coverageOf(topology, tests) ?? {};
  const places = new Map(regions.map(({ sample }, index) => [sample, index]));
  const placeOf = (test: Condition): number =>
    test.operator === '=='
      ? (places.get(test.value) ?? -1)
      : regions.findIndex(({ sample }) => meetsCondition(test, sample));
  const rows = [
    ...tests.map(({ edge, condition }) => ({ place: placeOf(condition), route: { words: wordsFor(condition), edge } })),
    ...gaps.map((gap) => ({ place: places.get(gap.first) ?? 0, route: emptyRoute(like, gap) })),
  ];
  return { subject, routes: rows.toSorted((a, b) => a.place - b.place).map(({ route }) => route) };
}

/** A table for each field that the node's edges test, and the edges that test no declared field. */
export function routesFrom(topology: Topology, name: string): { tables: RouteTable[]; others: Route[] } {
  const exits = edgesFrom(topology, name);
  const isTabled = (edge: Edge): boolean => edge.onError === undefined && testsOf(topology).has(edge);
  const otherWords = ({ onError, when }: Edge): string =>
    [onError !== undefined && `on ${onError || 'error'}`, when].filter(Boolean).join(', ') || 'always';
  return {
    tables: switchesAmong(topology, exits.filter(isTabled)).map((tests) => tableOf(topology, tests)),
    others: exits.filter((edge) => !isTabled(edge)).map((edge) => ({ words: otherWords(edge), edge })),
  };
}

/** The empty rows for a field that no edge tests yet: one for each listed value, or two around `like.value`. */
export function emptyTable(like: Condition, values: readonly Literal[] | undefined): RouteTable {
  const tests: Pick<Condition, 'operator' | 'value'>[] = values?.map((value) => ({ operator: '==', value })) ?? [
    { operator: '<', value: like.value },
    { operator: '>=', value: like.value },
  ];
  return {
    subject: subjectOf(like),
    routes: tests.map((test) => emptyRoute(like, { words: '', first: test.value, test })),
  };
}
