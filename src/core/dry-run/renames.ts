import { applyEdits } from '../base/text/edit';
import { renamedNodes, renamesInSchemas, valueRenamer } from '../meaning/references/renames';
import { shapeGivenBy, shapeTakenBy } from '../meaning/references/shapes';
import { isRefusal } from '../model/command';
import { isIdentical } from '../model/equal';
import { asArray, asObject, isJsonArray, isJsonObject, member, type Json } from '../model/json';
import { renameEdits } from '../model/json5/rename-edits';
import { isTree, parseJson } from '../model/json5/tree';
import { nodeNamed } from '../model/lookup';
import type { Topology } from '../model/model';
import type { Source } from '../model/reading';
import { withScenariosText } from '../model/side-files';
import { ROUTE } from './response';
import { parseScenarios, type Scenario } from './scenario';

/** Makes the renames of nodes, fields and enum values in what a run was given. Raw text is left as it is. */
export interface RenameFollower {
  readonly node: (name: string) => string;
  readonly task: (task: Json) => Json;
  /** `giver` is the name that the node had before. */
  readonly response: (giver: string, response: Json) => Json;
}

const updated = (object: Json, key: string, update: (value: Json) => Json): Json => {
  const value = member(object, key);
  return isJsonObject(object) && value !== undefined ? { ...object, [key]: update(value) } : object;
};

/** Undefined if nothing was renamed. */
export function followRenames(before: Topology, after: Topology): RenameFollower | undefined {
  const [nodes, inSchemas] = [renamedNodes(before, after), renamesInSchemas(before, after)];
  if (nodes.size + inSchemas.length === 0) return undefined;
  const inValue = valueRenamer(before, inSchemas);
  const node = (name: string): string => nodes.get(name) ?? name;
  const inName = (name: Json): Json => (typeof name === 'string' ? node(name) : name);
  function task(given: Json): Json {
    const kind = member(given, 'kind');
    const shape = shapeTakenBy(before, typeof kind === 'string' ? nodeNamed(before, kind) : undefined);
    return updated(
      updated(given, 'value', (value) => inValue(value, shape)),
      'kind',
      inName,
    );
  }
  function response(giver: string, given: Json): Json {
    if (typeof given === 'string') return given;
    if (isJsonArray(given) && before.language.can.chooseSuccessors) return given.map(task);
    return updated(inValue(given, shapeGivenBy(before, nodeNamed(before, giver))), ROUTE, inName);
  }
  return { node, task, response };
}

function responsesFollowing(responses: Scenario['responses'], follow: RenameFollower): Record<string, Json[]> {
  return Object.fromEntries(
    Object.entries(responses).map(([name, list]) => [follow.node(name), list.map((one) => follow.response(name, one))]),
  );
}

/** What a run of the scenario depends on, after the renames. */
export function scenarioFollowing(scenario: Scenario, follow: RenameFollower): Scenario {
  const { start, responses, expect } = scenario;
  return {
    ...scenario,
    ...(start && {
      start: start.map(({ kind, value }) => ({
        kind: follow.node(kind),
        value: member(follow.task({ kind, value }), 'value') ?? null,
      })),
    }),
    responses: responsesFollowing(responses, follow),
    ...(expect && { expect: { ...expect, visits: expect.visits.map(follow.node) } }),
  };
}

/** The JSON of a scenario as its file has it, so that nothing is added that the file leaves out. */
function writtenFollowing(written: Json, scenario: Scenario | undefined, follow: RenameFollower): Json {
  if (!scenario) return written;
  const { responses, expect } = scenarioFollowing(scenario, follow);
  const started = updated(written, 'start', (tasks) => asArray(tasks).map(follow.task));
  return updated(
    updated(started, 'responses', () => responses),
    'expect',
    (old) => ({ ...asObject(old), visits: expect?.visits ?? [] }),
  );
}

/** The source with the renames made in its scenario file too, which keeps its comments and its layout. */
export function withScenariosFollowing(source: Source, before: Topology, after: Topology): Source {
  const text = source.scenarios;
  const follow = text === undefined ? undefined : followRenames(before, after);
  if (text === undefined || !follow) return source;
  const file = parseScenarios(text);
  if (isRefusal(file)) return source;
  const tree = parseJson(text);
  if (!isTree(tree)) return source;
  const inOne = (written: Json, index = 0): Json => writtenFollowing(written, file.scenarios[index], follow);
  const old = tree.root.value;
  const next = file.single ? inOne(old) : updated(old, 'scenarios', (list) => asArray(list).map(inOne));
  return isIdentical(old, next) ? source : withScenariosText(source, applyEdits(text, renameEdits(tree, next)));
}
