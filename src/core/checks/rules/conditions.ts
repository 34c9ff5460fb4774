import { sequence } from '../../model/command';
import { updateEdge } from '../../commands/edges';
import { updateSchemaAt } from '../../commands/schemas-fields';
import { withEnumValues, withField, withRequired } from '../../model/schema/edit';
import { partAt, type SchemaAddress } from '../../model/schema/targets';
import { resolveAddress, traceCondition } from '../../model/schema/usage';
import { listed, quoted } from '../../base/text/wording';
import {
  HANDED_VALUE,
  parseCondition,
  parseTypedNumber,
  printCondition,
  printLiteral,
  type Condition,
  type Literal,
} from '../../model/condition';
import { textAt } from '../../model/entries';
import { fieldsOf } from '../../model/fields';
import { member, type JsonSchema } from '../../model/json';
import { edgesFrom, edgesInto, nodeNamed, schemaNamed } from '../../model/lookup';
import type { Edge, Topology } from '../../model/model';
import { fieldAt, testedSchema } from '../../model/outputs';
import type { Place } from '../../model/place';
import { leadsTo } from '../../meaning/flow';
import { groupsOf } from '../../meaning/groups';
import { impliedSchema } from '../analysis/implied';
import { isNumeric, typesOf, valuesOf } from '../../meaning/regions';
import { subjectOf, testsOf, type Test } from '../../meaning/edge-conditions';
import { describeType } from '../analysis/types';
import { truthOf } from '../analysis/value-fault';
import type { Fix } from '../../model/finding';
import { fix } from '../repairs';
import type { Problem, Rule } from '../rule';
import { closest, didYouMean, guesser } from '../guess';

export const whenOf = ({ key }: Edge): Place => ({ key, path: ['when'] });

function rewrite(edge: Edge, condition: Condition): Fix {
  const when = printCondition(condition);
  return fix(`Change it to ${when}`, updateEdge(edge.key, { when }));
}

export const badCondition: Rule = {
  id: 'bad-condition',
  severity: 'error',
  summary: 'A condition is not `NODE.FIELD OPERATOR VALUE`.',
  *check(topology) {
    const tests = testsOf(topology);
    for (const edge of topology.edges) {
      const { when } = edge;
      if (when === undefined || tests.has(edge) || parseCondition(when)) continue;
      const mended = [when.replace(/(?<![=!<>])(=|===)(?!=)/, '==').replace(/!==|<>/, '!='), `${when} == true`];
      const hint = /\s(and|or)\s|&&|\|\||^not\s/.test(when)
        ? 'The language has no and, or or not: use one edge for each case.'
        : 'Write NODE.FIELD, one of == != > >= < <=, and a value.';
      const condition = mended.map((text) => parseCondition(text)).find(Boolean);
      yield {
        at: whenOf(edge),
        message: `${quoted(when)} is not a condition. ${hint}`,
        fixes: [condition && rewrite(edge, condition)],
      };
    }
  },
};

/** Whether the schema leaves its fields unsaid, as `object` does, so that any name may be in it. */
const isOpaque = (schema: JsonSchema): boolean =>
  member(schema, 'properties') === undefined && (typesOf(schema)?.includes('object') ?? true);

/** Where a new output of a node goes: beside those that it has. */
function outputAddress(topology: Topology, edge: Edge, name: string): SchemaAddress | undefined {
  if (edge.chosen && name === HANDED_VALUE)
    return { key: nodeNamed(topology, edge.to)?.key ?? '', slot: 'inputSchema', path: [] };
  const node = nodeNamed(topology, name);
  if (node?.kind !== 'agent' && node?.kind !== 'orchestrator') return undefined;
  const named = node.outputs === undefined ? schemaNamed(topology, node.outputRef ?? '') : undefined;
  if (named) return { key: named.key, path: [] };
  return { key: node.key, slot: node.outputSchema && !node.outputs ? 'outputSchema' : 'outputs', path: [] };
}

function declareField(topology: Topology, edge: Edge, condition: Condition, depth: number): Fix | undefined {
  const name = condition.path[depth] ?? '';
  const parent =
    traceCondition(topology, condition, edge).fields.at(-1) ?? outputAddress(topology, edge, condition.node);
  const address = parent && resolveAddress(topology, parent);
  const schema = impliedSchema([{ ...condition, path: condition.path.slice(depth) }]);
  const add = (object: JsonSchema): JsonSchema =>
    withField({ type: 'object', ...(object as object) }, name, schema, true);
  return address && fix(`Declare the field "${name}"`, updateSchemaAt(address, add));
}

function missingField(topology: Topology, edge: Edge, condition: Condition): Problem | undefined {
  const { node, path } = condition;
  const root = testedSchema(topology, edge, node);
  const isHanded = edge.chosen && node === HANDED_VALUE;
  const depth = path.findIndex((_, index) => !fieldAt(topology, root, path.slice(0, index + 1)));
  const parent = fieldAt(topology, root, path.slice(0, depth))?.schema ?? true;
  if (depth < 0 || ((depth > 0 || isHanded) && isOpaque(parent))) return undefined;
  const names = fieldsOf(parent).map(({ name }) => name);
  const near = closest(path[depth] ?? '', names);
  const owner =
    isHanded && depth === 0
      ? `The value that ${quoted(edge.to)} takes`
      : quoted([node, ...path.slice(0, depth)].join('.'));
  const noun = depth === 0 && !isHanded ? 'output' : 'field';
  const isLeaf = depth > 0 && member(parent, 'properties') === undefined;
  const known = isLeaf ? ` It is ${describeType(parent)}.` : names.length > 0 ? ` It has ${listed(names)}.` : '';
  return {
    at: whenOf(edge),
    code: noun === 'output' ? 'V5' : undefined,
    message: `${owner} has no ${noun} ${quoted(path[depth] ?? '')}.${didYouMean(near) || known}`,
    fixes: [
      near === undefined ? undefined : rewrite(edge, { ...condition, path: path.with(depth, near) }),
      isLeaf ? undefined : declareField(topology, edge, condition, depth),
    ],
  };
}

/** The compiler looks up the first `x.y` even in text that is no condition. */
function looseCondition(text: string): Condition | undefined {
  const [, node, field] = /(?<![\w-])([A-Za-z][\w-]*)\.([A-Za-z][\w-]*)/.exec(text) ?? [];
  return node && field ? { node, path: [field], operator: '==', value: '', quoted: false } : undefined;
}

export const unknownField: Rule = {
  id: 'unknown-field',
  severity: 'error',
  codes: ['V5'],
  summary: 'A condition tests a node, an output or a nested field that is not declared.',
  *check(topology) {
    const guess = guesser(topology.nodes.map(({ name }) => name));
    for (const edge of topology.edges) {
      if (edge.when === undefined || testsOf(topology).has(edge)) continue;
      const exact = parseCondition(edge.when);
      const condition = exact ?? looseCondition(edge.when);
      if (!condition) continue;
      const { node: name } = condition;
      const node = nodeNamed(topology, name);
      // An unknown schema has its own finding. So has an undeclared name in the flow.
      if (node?.outputRef !== undefined && !schemaNamed(topology, node.outputRef)) continue;
      if (node || (edge.chosen && name === HANDED_VALUE)) {
        const problem = missingField(topology, edge, condition);
        if (problem) yield exact ? problem : { ...problem, fixes: [] };
      } else if (edgesFrom(topology, name).length + edgesInto(topology, name).length === 0) {
        const near = edge.chosen ? HANDED_VALUE : guess(name);
        const message = `The condition tests ${quoted(name)}, but no node has that name.${didYouMean(near)}`;
        yield {
          at: whenOf(edge),
          code: 'V5',
          message,
          fixes: [exact && near ? rewrite(edge, { ...exact, node: near }) : undefined],
        };
      }
    }
  },
};

/** The same value in the type that the field has. */
function converted(value: Literal, types: readonly string[]): Literal | undefined {
  if (types.includes('boolean')) return truthOf(String(value));
  if (types.some(isNumeric)) return parseTypedNumber(String(value));
  return types.includes('string') ? String(value) : undefined;
}

function valueProblem(topology: Topology, { edge, condition, subject, field }: Test): Problem {
  const values = valuesOf(field.schema) ?? [];
  const written = String(condition.value);
  const nearText = values.map(String).includes(written) ? written : closest(written, values.map(String));
  const near = values.find((value) => String(value) === nearText);
  const { tested } = traceCondition(topology, condition, edge);
  const canWiden = tested && near === undefined && member(partAt(topology, tested), 'enum') !== undefined;
  const widen = (schema: JsonSchema): JsonSchema => withEnumValues(schema, [...values, condition.value]);
  const shown = printLiteral(condition.value, condition.quoted);
  return {
    at: whenOf(edge),
    message: `${subject} is never ${shown}: it is ${listed(
      values.map((value) => printLiteral(value)),
      'or',
    )}.`,
    fixes: [
      near === undefined ? undefined : rewrite(edge, { ...condition, value: near }),
      canWiden ? fix(`Add ${shown} to the values of "${field.name}"`, updateSchemaAt(tested, widen)) : undefined,
    ],
  };
}

export const conditionType: Rule = {
  id: 'condition-type',
  severity: 'error',
  summary: "A condition's operator or value does not fit the type of its field, or the value is not in its enum.",
  *check(topology) {
    for (const test of testsOf(topology).values()) {
      const { edge, condition, subject, field, misfit } = test;
      const kind = (): string => `${subject} is ${describeType(field.schema)}`;
      if (misfit === 'value') yield valueProblem(topology, test);
      if (misfit === 'operator')
        yield { at: whenOf(edge), message: `"${condition.operator}" needs a number, but ${kind()}.` };
      if (misfit !== 'type') continue;
      if (member(field.schema, 'properties') !== undefined && fieldsOf(field.schema).length === 0) {
        const message = `${subject} is an empty block, so it declares no value. Write it as ${field.name}: a | b.`;
        yield { at: whenOf(edge), code: 'V5', message };
        continue;
      }
      const value = converted(condition.value, typesOf(field.schema) ?? []);
      const given = `the ${typeof condition.value === 'string' ? 'text' : typeof condition.value}`;
      yield {
        at: whenOf(edge),
        message: `${kind()}, so it cannot be compared with ${given} ${printLiteral(condition.value, true)}.`,
        fixes: [value === undefined ? undefined : rewrite(edge, { ...condition, value, quoted: false })],
      };
    }
  },
};

export const optionalField: Rule = {
  id: 'optional-field',
  severity: 'warning',
  summary: 'A condition tests a field that may be left out.',
  *check(topology) {
    for (const { edge, condition, field } of testsOf(topology).values()) {
      if (field.required) continue;
      const requireAll = traceCondition(topology, condition, edge).fields.map((address) =>
        updateSchemaAt({ ...address, path: address.path.slice(0, -2) }, (object) =>
          withRequired(object, String(address.path.at(-1)), true),
        ),
      );
      yield {
        at: whenOf(edge),
        message: `${subjectOf(condition)} is optional. When it is left out, this edge is not taken, whatever the operator.`,
        fixes: [fix('Make it required', sequence(...requireAll))],
      };
    }
  },
};

export const notRunYet: Rule = {
  id: 'not-run-yet',
  severity: 'warning',
  summary: 'A condition tests a node that cannot have run by then, such as one on a parallel branch.',
  *check(topology) {
    for (const { edge, condition } of testsOf(topology).values()) {
      const node = nodeNamed(topology, condition.node);
      if (!node || edge.chosen || node.kind === 'orchestrator' || textAt(node.entries, 'invocation') === 'manual')
        continue;
      if ([node.name, ...groupsOf(topology, node.name)].some((name) => leadsTo(topology, name, edge.from))) continue;
      const where = leadsTo(topology, edge.from, node.name)
        ? 'it runs only afterwards'
        : 'no path leads from it to here';
      const message = `${quoted(node.name)} cannot be relied on to have run when ${quoted(edge.from)} ends: ${where}. Test a node that comes before.`;
      yield { at: whenOf(edge), message };
    }
  },
};
