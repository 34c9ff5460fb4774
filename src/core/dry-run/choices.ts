import { OTHER_TEXT, regionsOf } from '../meaning/regions';
import { valueAt, withValueAt } from '../model/schema/json-path';
import { sampleOf } from '../model/schema/sample';
import { validateValue } from '../model/schema/validator';
import { meetsCondition, parseCondition, type Condition } from '../model/condition';
import { textAt } from '../model/entries';
import { asObject, type Json, type JsonSchema } from '../model/json';
import { edgesFrom, groupBy, nodeNamed } from '../model/lookup';
import type { Edge, ElementKey, Topology, TopologyNode } from '../model/model';
import { fieldAt } from '../model/outputs';
import { errorHandler, fallbackIn, policyOf } from '../meaning/failure';
import { outputSchema, testsOf } from '../languages/at/run/output';
import { weightOf } from '../languages/at/run/router';
import { failureResponse, ROUTE, TIMEOUT_RESPONSE } from './response';

/** One of the different things that a node can do, and a response that does it. */
export interface Choice {
  readonly response: Json;
  /** The edges, from any node, that this response opens and another would not. */
  readonly opens: ReadonlySet<ElementKey>;
  /** Set for a failure: the nodes that it leads to. */
  readonly rescuers?: readonly string[];
}

const MOST_VALUES = 256;

/** The schema of what a node gives in `.at`, and of what it takes in Barnum. */
export const schemaOf = (topology: Topology, node: TopologyNode): JsonSchema | undefined =>
  topology.format === 'barnum' ? node.inputSchema : outputSchema(topology, node);

export const sampleFor = (topology: Topology, node: TopologyNode): Json => sampleOf(schemaOf(topology, node)).value;

function valuesToTry(schema: JsonSchema, conditions: readonly Condition[]): Json[] {
  const guessed =
    regionsOf(schema, conditions) ??
    conditions.flatMap(({ value }) => regionsOf({ type: typeof value }, conditions) ?? []);
  return guessed.map(({ sample }) => (sample === OTHER_TEXT ? 'something else' : sample));
}

/** Values that fit the node's schema: one for each way in which the conditions can come out. */
function distinctValues(topology: Topology, node: TopologyNode, conditions: readonly Condition[]): Json[] {
  const schema = schemaOf(topology, node);
  const sample = sampleFor(topology, node);
  const fits = (value: Json): boolean => validateValue(schema, value).length === 0;
  let values = [sample];
  for (const own of groupBy(conditions, ({ path }) => path.join('.')).values()) {
    const path = own[0]?.path ?? [];
    const tries = [
      valueAt(sample, path),
      ...valuesToTry(fieldAt(topology, schema, path)?.schema ?? true, own),
      undefined,
    ];
    const fitting = tries.filter((field) => fits(withValueAt(sample, path, field)));
    const byResult = groupBy(fitting, (field) => own.map((condition) => meetsCondition(condition, field)).join());
    const fields = [...byResult.values()].map(([first]) => first);
    const combined = fields.flatMap((field) => values.map((value) => withValueAt(value, path, field)));
    values = combined.slice(0, Math.max(MOST_VALUES, fields.length));
  }
  return values.filter(fits);
}

const holds = (condition: Condition, value: Json): boolean => meetsCondition(condition, valueAt(value, condition.path));

function barnumChoices(topology: Topology, step: TopologyNode): Choice[] {
  const handOffs = edgesFrom(topology, step.name).flatMap((edge): Choice[] => {
    const target = nodeNamed(topology, edge.to);
    const [value] = target ? distinctValues(topology, target, []) : [];
    return value === undefined ? [] : [{ response: [{ kind: edge.to, value }], opens: new Set([edge.key]) }];
  });
  return [...handOffs, { response: [], opens: new Set() }];
}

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

function atChoices(topology: Topology, node: TopologyNode): Choice[] {
  const tests = testsOf(topology, node);
  const outputs = distinctValues(
    topology,
    node,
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

/** Every response that it gives has been checked against the schema. */
export function choicesOf(topology: Topology, node: TopologyNode): Choice[] {
  return topology.format === 'barnum' ? barnumChoices(topology, node) : atChoices(topology, node);
}

/** The node whose response decides whether the edge is taken. Undefined for an edge that is always taken. */
export function deciderOf(topology: Topology, edge: Edge): string | undefined {
  if (topology.format === 'barnum' || edge.onError !== undefined) return edge.from;
  if (edge.when !== undefined) return parseCondition(edge.when)?.node ?? edge.from;
  return weightOf(edge) ? edge.from : undefined;
}
