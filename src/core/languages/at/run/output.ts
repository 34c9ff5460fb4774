import { memoizeWeak } from '../../../base/memoize';
import { valueAt } from '../../../model/schema/json-path';
import { readJson } from '../../../model/schema/json-text';
import { describeValue } from '../../../model/schema/plain-words';
import { selfContained } from '../../../model/schema/references';
import { allConditions, type ConditionUse } from '../../../model/schema/usage';
import { validateValue } from '../../../model/schema/validator';
import { meetsCondition, parseCondition } from '../../../model/condition';
import { isJsonObject, without, type Json, type JsonSchema } from '../../../model/json';
import { groupBy } from '../../../model/lookup';
import type { Topology, TopologyNode } from '../../../model/model';
import { outputOf } from '../../../model/outputs';
import type { Rejection } from '../../../dry-run/attempt';
import { ROUTE } from '../../../dry-run/response';

export type OutputVerdict =
  | { readonly outcome: 'accepted'; readonly output: Json; readonly route?: Json }
  | { readonly outcome: Rejection; readonly message: string; readonly errorType: string };

const bySubject = memoizeWeak((topology: Topology) =>
  groupBy(allConditions(topology), ({ condition }) => condition.node),
);

/** The conditions that test this node's output, wherever they stand. */
export const testsOf = (topology: Topology, node: TopologyNode): readonly ConditionUse[] =>
  bySubject(topology).get(node.name) ?? [];

export function outputSchema(topology: Topology, node: TopologyNode): JsonSchema | undefined {
  const schema = outputOf(topology, node);
  return schema === undefined ? undefined : selfContained(topology, schema);
}

export function judgeOutput(topology: Topology, node: TopologyNode, response: Json): OutputVerdict {
  const reject = (outcome: Rejection, message: string): OutputVerdict => ({
    outcome,
    message,
    errorType: 'InvalidOutput',
  });
  const schema = outputSchema(topology, node);
  const parsed = typeof response === 'string' ? readJson(response) : { value: response };
  if ('error' in parsed) {
    const mayBeProse = schema === undefined && testsOf(topology, node).length === 0;
    return mayBeProse
      ? { outcome: 'accepted', output: response }
      : reject('not-json', `The output is not JSON. ${parsed.error}`);
  }
  const output = isJsonObject(parsed.value) ? without(parsed.value, ROUTE) : parsed.value;
  const faults = validateValue(schema, output).map(({ message }) => message);
  if (faults.length > 0)
    return reject('bad-value', `The output does not fit the schema of ${node.name}. ${faults.join(' ')}`);
  return { outcome: 'accepted', output, route: valueAt(parsed.value, [ROUTE]) };
}

/** Tests a condition against the latest output of the node that it names, and says what it found. */
export function evaluate(text: string, outputs: ReadonlyMap<string, Json>): { holds: boolean; reason: string } {
  const condition = parseCondition(text);
  if (!condition) return { holds: false, reason: 'the condition cannot be read' };
  if (!outputs.has(condition.node)) return { holds: false, reason: `${condition.node} has given no output` };
  const actual = valueAt(outputs.get(condition.node), condition.path);
  const reason = `${condition.path.join('.')} is ${actual === undefined ? 'missing' : describeValue(actual)}`;
  return { holds: meetsCondition(condition, actual), reason };
}
