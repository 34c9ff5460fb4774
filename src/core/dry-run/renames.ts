import { isRefusal } from '../commands/command';
import type { Source } from '../formats/format';
import { isJsonArray, isJsonObject, member, type Json } from '../topology/json';
import { nodeAt } from '../topology/lookup';
import type { ElementKey, Topology } from '../topology/model';
import { ROUTE } from './response';
import { parseScenarios, printScenarios, SCENARIOS_FILE, type Scenario } from './scenario';

/** The scenario as it reads once the nodes in `names` have their new names. Raw text is left as it is. */
export function withNodesRenamed(scenario: Scenario, names: ReadonlyMap<string, string>): Scenario {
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
    ...(expect && { expect: { visits: expect.visits.map(renamed) } }),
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

/** The source with the renames made in its scenarios too. It is the same object if none of them is touched. */
export function withScenariosRenamed(source: Source, names: ReadonlyMap<string, string>): Source {
  const text = source.files.get(SCENARIOS_FILE);
  const file = text === undefined || names.size === 0 ? undefined : parseScenarios(text);
  if (!file || isRefusal(file)) return source;
  const next = printScenarios(file.scenarios.map((scenario) => withNodesRenamed(scenario, names)));
  return next === printScenarios(file.scenarios)
    ? source
    : { ...source, files: new Map(source.files).set(SCENARIOS_FILE, next) };
}
