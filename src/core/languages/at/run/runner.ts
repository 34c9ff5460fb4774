import type { Task } from '../../../dry-run/attempt';
import { failureResponse, isMarker, ROUTE, TIMEOUT_RESPONSE } from '../../../dry-run/response';
import type { Choice, Runner } from '../../../dry-run/runner';
import { blankFor, distinctValues } from '../../../dry-run/values';
import { errorHandler, fallbackIn, policyOf } from '../../../meaning/failure';
import { startingNodes } from '../../../meaning/start';
import { meetsCondition, parseCondition, type Condition } from '../../../model/condition';
import { textAt } from '../../../model/entries';
import { asObject, isJsonObject, member, type Json } from '../../../model/json';
import { edgesFrom, groupBy } from '../../../model/lookup';
import type { Edge, Topology, TopologyNode } from '../../../model/model';
import { valueAt, withValueAt } from '../../../model/schema/json-path';
import { readJson } from '../../../model/schema/json-text';
import { AtEngine } from './engine';
import { judgeOutput, outputSchema, testsOf } from './output';
import { promptFor } from './prompt';
import { weightOf } from './router';

const holds = (condition: Condition, value: Json): boolean => meetsCondition(condition, valueAt(value, condition.path));

function failures(topology: Topology, node: TopologyNode): Choice[] {
  const caught = edgesFrom(topology, node.name).filter(({ onError }) => onError !== undefined);
  const byEdge = [...groupBy(caught, ({ onError }) => onError)].map(([type, edges]) => ({
    response: type?.toLowerCase() === 'timeout' ? TIMEOUT_RESPONSE : failureResponse(type),
    opens: new Set(edges.map(({ key }) => key)),
    rescuers: edges.map(({ to }) => to),
  }));
  const timesOut = node.kind === 'human' && textAt(node.entries, 'on-timeout') !== undefined;
  const policy = policyOf(node, timesOut);
  const rescuer = policy ? fallbackIn(policy.value) : errorHandler(topology);
  if (rescuer === undefined || rescuer === node.name || caught.some(({ onError }) => onError === '')) return byEdge;
  return [
    ...byEdge,
    { response: timesOut ? TIMEOUT_RESPONSE : failureResponse(), opens: new Set(), rescuers: [rescuer] },
  ];
}

function choicesOf(topology: Topology, node: TopologyNode): Choice[] {
  const tests = testsOf(topology, node);
  const outputs = distinctValues(
    topology,
    outputSchema(topology, node),
    tests.map(({ condition }) => condition),
  ).map((response) => ({
    response,
    opens: new Set(tests.filter(({ condition }) => holds(condition, response)).map(({ key }) => key)),
  }));
  const weighted = edgesFrom(topology, node.name).filter((edge) => weightOf(edge));
  const routed = weighted.flatMap(({ key, to }) =>
    outputs.map(({ response, opens }) => ({
      response: { ...asObject(response), [ROUTE]: to },
      opens: new Set([...opens, key]),
    })),
  );
  return [...(weighted.length > 0 ? routed : outputs), ...failures(topology, node)];
}

function deciderOf(_topology: Topology, edge: Edge): string | undefined {
  if (edge.onError !== undefined) return edge.from;
  if (edge.when !== undefined) return parseCondition(edge.when)?.node ?? edge.from;
  return weightOf(edge) ? edge.from : undefined;
}

/** Of an output, only the field that the edge tests is changed, and only if it does not meet the condition yet. */
function steer(_topology: Topology, edge: Edge, given: Json, taking: Json): Json {
  const parsed = typeof given === 'string' ? readJson(given) : { value: given };
  if ('error' in parsed) return given;
  if (!isJsonObject(parsed.value) || isMarker(parsed.value)) return taking;
  const condition = parseCondition(edge.when ?? '');
  const output =
    !condition || holds(condition, parsed.value)
      ? parsed.value
      : withValueAt(parsed.value, condition.path, valueAt(taking, condition.path));
  return weightOf(edge) ? withValueAt(output, [ROUTE], edge.to) : output;
}

/** An export hands a node's output over as the value of each task, or under the node's name where branches join. */
function responseBehind(topology: Topology, node: TopologyNode, spawned: readonly Task[]): Json | undefined {
  return spawned
    .flatMap(({ value }) => [member(value, node.name), value])
    .find(
      (output) =>
        isJsonObject(output) && !isMarker(output) && judgeOutput(topology, node, output).outcome === 'accepted',
    );
}

export const AT_RUNNER: Runner = {
  entries: startingNodes,
  engine: (topology, start) => new AtEngine(topology, start),
  promptFor,
  blanksOf: (topology, node) => [blankFor(node.name, outputSchema(topology, node))],
  choicesOf,
  deciderOf,
  steer,
  responseBehind,
  faultIn(topology, node, response) {
    const verdict = judgeOutput(topology, node, response);
    return 'message' in verdict ? verdict.message : undefined;
  },
};
