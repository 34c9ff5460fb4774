import { isRefusal } from '../model/command';
import type { Source } from '../model/reading';
import { partAt, type SchemaAddress } from '../model/schema/targets';
import { outputTargets, resolveAddress, sameAddress } from '../model/schema/usage';
import { isJsonArray, isJsonObject, member, type Json } from '../model/json';
import { nodeAt, nodeNamed } from '../model/lookup';
import type { ElementKey, Topology } from '../model/model';
import { ROUTE } from './response';
import { parseScenarios, printScenarios, SCENARIOS_FILE, type Scenario } from './scenario';

/** The scenario as it reads once the nodes in `names` have their new names. Raw text is left as it is. */
function withNodesRenamed(scenario: Scenario, names: ReadonlyMap<string, string>): Scenario {
  const renamed = (name: string): string => names.get(name) ?? name;
  const inKey = (value: Json, key: string): Json => {
    const name = member(value, key);
    return isJsonObject(value) && typeof name === 'string' ? { ...value, [key]: renamed(name) } : value;
  };
  const inResponse = (response: Json): Json =>
    isJsonArray(response) ? response.map((task) => inKey(task, 'kind')) : inKey(response, ROUTE);
  const { start, responses, expect } = scenario;
  return {
    ...scenario,
    ...(start && { start: start.map((task) => ({ ...task, kind: renamed(task.kind) })) }),
    responses: Object.fromEntries(
      Object.entries(responses).map(([name, list]) => [renamed(name), list.map(inResponse)]),
    ),
    ...(expect && { expect: { ...expect, visits: expect.visits.map(renamed) } }),
  };
}

/** The nodes that have another name in `after`. `keys` says which key became which. */
export function renamedNodes(
  before: Topology,
  after: Topology,
  keys: ReadonlyMap<ElementKey, ElementKey>,
): Map<string, string> {
  const pairs = before.nodes.map(({ key, name }) => [name, nodeAt(after, keys.get(key) ?? key)?.name ?? name] as const);
  return new Map(pairs.filter(([from, to]) => from !== to));
}

function withScenariosChanged(source: Source, change: (scenario: Scenario) => Scenario): Source {
  const text = source.files.get(SCENARIOS_FILE);
  const file = text === undefined ? undefined : parseScenarios(text);
  if (!file || isRefusal(file)) return source;
  const next = printScenarios(file.scenarios.map(change));
  return next === printScenarios(file.scenarios)
    ? source
    : { ...source, files: new Map(source.files).set(SCENARIOS_FILE, next) };
}

/** The source with the renames made in its scenarios too. It is the same object if none of them is touched. */
export function withScenariosRenamed(source: Source, names: ReadonlyMap<string, string>): Source {
  return names.size === 0 ? source : withScenariosChanged(source, (scenario) => withNodesRenamed(scenario, names));
}

/** The source with `change` made to each value in its scenarios that the schema at `address` describes. */
export function withScenarioValues(
  source: Source,
  topology: Topology,
  address: SchemaAddress,
  change: (value: Json) => Json,
): Source {
  function walk(value: Json, declared: SchemaAddress): Json {
    const place = resolveAddress(topology, declared);
    if (!place || partAt(topology, place) === undefined) return value;
    if (sameAddress(place, address)) return change(inside(value, place));
    return inside(value, place);
  }
  function inside(value: Json, place: SchemaAddress): Json {
    const below = (inner: Json, ...steps: string[]): Json => walk(inner, { ...place, path: [...place.path, ...steps] });
    if (isJsonArray(value)) return value.map((item) => below(item, 'items'));
    return isJsonObject(value)
      ? Object.fromEntries(Object.entries(value).map(([name, field]) => [name, below(field, 'properties', name)]))
      : value;
  }
  const inInput = (name: Json | undefined, value: Json): Json => {
    const node = typeof name === 'string' ? nodeNamed(topology, name) : undefined;
    return node ? walk(value, { key: node.key, slot: 'inputSchema', path: [] }) : value;
  };
  const inTask = (task: Json): Json =>
    isJsonObject(task) && task.value !== undefined ? { ...task, value: inInput(task.kind, task.value) } : task;
  function inResponse(name: string, response: Json): Json {
    if (topology.language.can.chooseSuccessors) return isJsonArray(response) ? response.map(inTask) : response;
    const node = nodeNamed(topology, name);
    if (!node || typeof response === 'string') return response;
    return outputTargets(topology, node).reduce(
      (value: Json, target) => walk(value, { ...target, path: [] }),
      response,
    );
  }
  return withScenariosChanged(source, (scenario) => ({
    ...scenario,
    ...(scenario.start && { start: scenario.start.map(({ kind, value }) => ({ kind, value: inInput(kind, value) })) }),
    responses: Object.fromEntries(
      Object.entries(scenario.responses).map(([name, list]) => [name, list.map((one) => inResponse(name, one))]),
    ),
  }));
}
