import { parseCondition, type Condition } from '../model/condition';
import type { SchemaField } from '../model/fields';
import type { Edge, Topology } from '../model/model';
import { fieldAt, testedSchema } from '../model/outputs';
import { flowOf } from './flow';
import { memoizeWeak } from '../base/memoize';
import { canAllHold, isNumeric, listsValue, typesOf, valuesOf } from './regions';

/** An edge's condition, with the declared field that it tests. */
export interface Test {
  readonly edge: Edge;
  readonly condition: Condition;
  /** `reviewer.verdict` */
  readonly subject: string;
  readonly field: SchemaField;
  /** How the condition does not suit the field, if it does not. */
  readonly misfit?: 'operator' | 'type' | 'value';
}

export const subjectOf = ({ node, path }: Pick<Condition, 'node' | 'path'>): string => [node, ...path].join('.');
export const isOrdering = ({ operator }: Condition): boolean => operator !== '==' && operator !== '!=';

function misfitOf(condition: Condition, { schema }: SchemaField): Test['misfit'] {
  const types = typesOf(schema);
  if (!types) return undefined;
  if (isOrdering(condition) && !types.some(isNumeric)) return 'operator';
  const values = valuesOf(schema);
  if (values && !isOrdering(condition) && !types.every((type) => type === 'boolean')) {
    return listsValue(schema, condition.value) ? undefined : 'value';
  }
  const given = typeof condition.value;
  const fits = types.some((type) => (isNumeric(type) ? 'number' : type) === given);
  return fits && (given === 'number' || !isOrdering(condition)) ? undefined : 'type';
}

/** The tests of the edges whose condition can be read and names a declared field. */
export const testsOf = memoizeWeak((topology: Topology): ReadonlyMap<Edge, Test> => {
  const tests = new Map<Edge, Test>();
  const fields = new Map<string, SchemaField | undefined>();
  for (const edge of topology.edges) {
    const condition = edge.when === undefined ? undefined : parseCondition(edge.when);
    if (!condition) continue;
    const subject = subjectOf(condition);
    const id = edge.chosen ? `${subject} ${edge.to}` : subject;
    if (!fields.has(id))
      fields.set(id, fieldAt(topology, testedSchema(topology, edge, condition.node), condition.path));
    const field = fields.get(id);
    if (field) tests.set(edge, { edge, condition, subject, field, misfit: misfitOf(condition, field) });
  }
  return tests;
});

/** How far back `testsBefore` looks, which keeps the work linear on a very long flow. */
const LOOK_BACK = 100;

/** The sound tests that have passed, with no new output to test since, whenever `name` runs. It stops at `since`. */
export function testsBefore(topology: Topology, name: string, since?: string): Test[] {
  const flow = flowOf(topology);
  const found: Test[] = [];
  let at: string | undefined = name;
  for (let steps = 0; at !== undefined && at !== since && steps < LOOK_BACK; steps++, at = flow.dominatorOf(at)) {
    const ways = flow.waysInto(at);
    const test = ways.length === 1 && ways[0] ? testsOf(topology).get(ways[0]) : undefined;
    if (!test || test.misfit || test.edge.chosen) continue;
    // A node inside the branch may have run again, and given another value.
    if (!flow.dominates(at, test.condition.node)) found.push(test);
  }
  return found;
}

/** The subjects that edges from more than one node test. */
const sharedSubjects = memoizeWeak((topology: Topology): ReadonlySet<string> => {
  const testers = new Map<string, string>();
  const shared = new Set<string>();
  for (const { subject, edge } of testsOf(topology).values()) {
    if ((testers.get(subject) ?? edge.from) !== edge.from) shared.add(subject);
    testers.set(subject, edge.from);
  }
  return shared;
});

/** Those of `testsBefore` that are about a subject which `name` tests itself. Mostly no other node does. */
export function testsBeforeOn(topology: Topology, name: string, subject: string): Test[] {
  return sharedSubjects(topology).has(subject)
    ? testsBefore(topology, name).filter((test) => test.subject === subject)
    : [];
}

/** The sound tests that have passed when `edge` is taken, its own included. */
function testsAlong(topology: Topology, edge: Edge, since?: string): Test[] {
  const own = testsOf(topology).get(edge);
  return [...(own && !own.misfit && !edge.chosen ? [own] : []), ...testsBefore(topology, edge.from, since)];
}

/** Two tests, one from each list, that no value passes together. */
function contradiction(some: readonly Test[], others: readonly Test[]): [Test, Test] | undefined {
  for (const test of some) {
    const other = others.find(
      ({ subject, condition }) =>
        subject === test.subject && !canAllHold(test.field.schema, [test.condition, condition]),
    );
    if (other) return [test, other];
  }
  return undefined;
}

/** Two conditions that keep two edges into one node from both being taken. */
export function exclusion(topology: Topology, a: Edge, b: Edge): [Test, Test] | undefined {
  const since = flowOf(topology).dominatorOf(a.to);
  return contradiction(testsAlong(topology, a, since), testsAlong(topology, b, since));
}
