// Compilers let a condition test only what an `outputs` block lists, and then want an `==` for each value there.
import { memoizeWeak } from '../../../base/memoize';
import { valuesOf } from '../../../meaning/regions';
import { testsBefore, testsOf, type Test } from '../../../meaning/edge-conditions';
import { addEdges, assuming, edit, fix } from '../../../checks/repairs';
import { sequence, type Command } from '../../../model/command';
import { replace } from '../../../base/text/edit';
import { listed } from '../../../base/text/wording';
import { meetsCondition, printCondition, printLiteral, type Condition, type Literal } from '../../../model/condition';
import { referredName } from '../../../model/fields';
import { member, type JsonSchema } from '../../../model/json';
import { freshKey } from '../../../model/keys';
import { edgesFrom, groupBy, nodeNamed } from '../../../model/lookup';
import type { Topology } from '../../../model/model';
import { outputOf } from '../../../model/outputs';
import { entryItems, fieldName } from '../binding/entries';
import { append, breakLike } from '../lint/edits';
import { portabilityRule, problem } from '../lint/text-rule';
import { spellType } from '../binding/schema-types';
import { styleOf } from '../write/style';

const isEquality = ({ condition }: Test): boolean => condition.operator === '==' && condition.path.length === 1;

/** Whether some of the tests takes a value. A switch may have thousands of cases, so `==` is looked up. */
function takerOf(tests: readonly Test[]): (value: Literal) => boolean {
  const named = new Set(
    tests.filter(({ condition }) => condition.operator === '==').map(({ condition }) => condition.value),
  );
  const others = tests.filter(({ condition }) => condition.operator !== '==');
  return (value) => named.has(value) || others.some(({ condition }) => meetsCondition(condition, value));
}

/** The sound tests, by the node that they test and then by its output. */
const testsByOutput = memoizeWeak((topology: Topology) => {
  const tests = [...testsOf(topology).values()].filter(({ edge, misfit }) => !edge.chosen && !misfit);
  return [...groupBy(tests, ({ condition }) => condition.node)].map(([node, own]) => ({
    node,
    outputs: groupBy(own, ({ condition }) => condition.path[0] ?? ''),
  }));
});

/** The tests on the edges of each node from which the compiler's V15 demands an `==` for every value. */
function strictSwitches(topology: Topology, tests: readonly Test[]): Test[][] {
  return [...groupBy(tests, ({ edge }) => edge.from)]
    .filter(([from, own]) => own.some(isEquality) && edgesFrom(topology, from).every(({ when }) => when !== undefined))
    .map(([, own]) => own);
}

/** Whether the conditions on the way to a switch let the value get there. */
function canArrive(topology: Topology, [first]: readonly Test[], value: Literal): boolean {
  const earlier = first ? testsBefore(topology, first.edge.from) : [];
  return earlier.every(({ subject, condition }) => subject !== first?.subject || meetsCondition(condition, value));
}

interface Declaration {
  readonly type: string;
  readonly choice?: string;
}

/** What to write in `outputs` so that the compiler passes the tests. Undefined when nothing would do. */
function declarationFor(topology: Topology, schema: JsonSchema, tests: readonly Test[]): Declaration | undefined {
  const [first] = tests;
  if (!first || first.condition.path.length > 1)
    return { type: referredName(schema) === undefined ? 'object' : spellType(schema, 'outputs') };
  const switches = strictSwitches(topology, tests);
  const known = valuesOf(first.field.schema);
  const isText = tests.some(isEquality) && typeof first.condition.value === 'string';
  if (!known && !isText && switches.length === 0) return { type: spellType(first.field.schema, 'outputs') };
  const named = tests
    .filter(({ condition }) => condition.operator === '==' || condition.operator === '!=')
    .map(({ condition }) => condition.value);
  if (!known && !isText && !tests.every(isEquality)) return undefined;
  const takers = switches.map((own) => ({ own, takes: takerOf(own) }));
  const values = [...new Set(known ?? [...named, ...(isText ? ['other'] : [])])].filter((value) =>
    takers.every(({ own, takes }) => takes(value) || !canArrive(topology, own, value)),
  );
  const kept = new Set(values);
  if (!named.every((value) => kept.has(value))) return undefined;
  const words = values.map((value) => printLiteral(value));
  const choice = `${first.subject} is declared to compilers as ${listed(words, 'or')}, since they want an edge for each value that it has.`;
  return { type: spellType({ enum: values }, 'outputs'), choice: values.length === known?.length ? undefined : choice };
}

export const undeclaredOutput = portabilityRule(
  {
    id: 'undeclared-output',
    portability: 'Tested fields that compilers do not see',
    summary:
      'A condition tests a field of a schema, or one whose type is not a set of values. Compilers know only the values of an `outputs` block.',
  },
  function* (reading) {
    const { binding, topology } = reading;
    const { text } = binding;
    const { unit } = styleOf(binding);
    for (const { node: name, outputs } of testsByOutput(topology)) {
      const node = nodeNamed(topology, name);
      const owner = node && binding.blocks.get(node.key);
      if (!node || !owner?.body) continue;
      const block = entryItems(owner.body).find((item) => item.body && item.key.text === 'outputs')?.body;
      const written = new Map(entryItems(block).map((item) => [fieldName(item), item]));
      const lines: Declaration[] = [];
      const absent: Test[] = [];
      for (const [field, tests] of outputs) {
        const schema = member(member(outputOf(topology, node), 'properties'), field) ?? true;
        const value = written.get(field);
        if (value && member(schema, 'enum') !== undefined) continue;
        const declared = declarationFor(topology, schema, tests);
        if (!value && tests[0]) {
          absent.push(tests[0]);
          if (declared) lines.push({ ...declared, type: `${field}: ${declared.type}` });
        } else if (value?.value && strictSwitches(topology, tests).length > 0) {
          const remedy =
            declared &&
            assuming(declared.choice, edit(`Write it as ${declared.type}`, replace(value.value, declared.type)));
          yield problem(
            node.key,
            value.value,
            `Compilers take this type for the only value of "${field}", and then find it untested.`,
            remedy,
          );
        }
      }
      if (!absent[0]) continue;
      const inner = breakLike(text, owner.from, unit + unit);
      const content = lines.map(({ type }) => type).join(inner);
      const change = block
        ? append(text, block, content, unit)
        : append(text, owner.body, `outputs {${inner}${content}${breakLike(text, owner.from, unit)}}`, unit);
      const choice = lines.flatMap((line) => line.choice ?? []).join(' ') || undefined;
      const message = `Compilers let a condition test only what an outputs block lists, which leaves out ${listed(absent.map(({ subject }) => subject))}.`;
      const remedy =
        lines.length > 0 ? assuming(choice, edit(`List it in the outputs of "${name}"`, change)) : undefined;
      yield {
        at: { key: absent[0].edge.key, path: ['when'] },
        message: remedy
          ? message
          : `${message} No list of values suits these conditions: add an edge with no condition.`,
        fixes: [remedy],
      };
    }
  },
);

const equals = (condition: Condition, value: Literal): string =>
  printCondition({ ...condition, operator: '==', value, quoted: false });

/** Turns each edge that tests without `==` into one edge for each value that it takes. */
function spellOut(tests: readonly Test[], values: readonly Literal[]): Command {
  const byKey = new Map(tests.filter((test) => !isEquality(test)).map(({ edge, condition }) => [edge.key, condition]));
  return (topology) => {
    const edges = topology.edges.flatMap((edge) => {
      const condition = byKey.get(edge.key);
      const taken = condition ? values.filter((value) => meetsCondition(condition, value)) : [];
      if (!condition || taken.length === 0) return [edge];
      return taken.map((value, index) => ({
        ...edge,
        key: index === 0 ? edge.key : freshKey(),
        when: equals(condition, value),
      }));
    });
    return { topology: { ...topology, edges } };
  };
}

export const coveredWithoutEquals = portabilityRule(
  {
    id: 'covered-without-equals',
    portability: 'Branches that compilers do not count',
    summary:
      'Every value that can occur has an edge, but compilers count neither `!=` and comparisons, nor values ruled out earlier.',
  },
  function* ({ topology }) {
    for (const { node, outputs } of testsByOutput(topology)) {
      for (const [field, tests] of outputs) {
        const declared = member(member(nodeNamed(topology, node)?.outputs, 'properties'), field);
        const values = member(declared, 'enum') === undefined ? [] : (valuesOf(declared ?? true) ?? []);
        for (const own of strictSwitches(topology, tests)) {
          const named = new Set(own.filter(isEquality).map(({ condition }) => condition.value));
          const uncounted = values.filter((value) => !named.has(value));
          const [first] = own;
          const takes = takerOf(own);
          const left = uncounted.filter((value) => !takes(value));
          // A value that can get here and has no edge is a real gap, and has its own finding.
          if (!first || uncounted.length === 0 || left.some((value) => canArrive(topology, own, value))) continue;
          const { edge, condition } = own.find((test) => !isEquality(test)) ?? first;
          const idle = left.map((value) => ({
            from: edge.from,
            to: edge.to,
            max: edge.max,
            when: equals(condition, value),
          }));
          const choice =
            idle.length > 0
              ? `Edges that are never taken were added for ${listed(idle.map(({ when }) => when))}.`
              : undefined;
          const remedy = assuming(
            choice,
            fix('Write one edge for each value', sequence(spellOut(own, values), addEdges(...idle))),
          );
          const message = `Compilers want an edge with "==" for every value, so they refuse the file over ${listed(uncounted.map((value) => printLiteral(value)))}.`;
          yield { at: { key: edge.key, path: ['when'] }, message, fixes: [remedy] };
        }
      }
    }
  },
);
