import { refuse, type Refusal } from '../model/command';
import { readJson } from '../model/schema/json-text';
import { listed } from '../base/text/wording';
import { isJsonArray, isJsonObject, type Json, type JsonObject } from '../model/json';
import { groupBy } from '../model/lookup';
import { isVisit, type Attempt, type Task } from './attempt';
import { CONTINUE_RESPONSE } from './response';

export interface Scenario {
  readonly name?: string;
  /** The default is the entry. */
  readonly start?: readonly Task[];
  /** For each node, taken in order. A string is raw text; anything else stands for its JSON. */
  readonly responses: Readonly<Record<string, readonly Json[]>>;
  readonly expect?: { readonly visits: readonly string[]; readonly status?: 'finished' | 'failed' };
}

export interface ScenarioFile {
  readonly scenarios: readonly Scenario[];
  /** True for a file that is one scenario, not a list of them. */
  readonly single: boolean;
}

const VERSION = 1;

class BadShape extends Error {}

function demandObject(value: Json | undefined, place: string, keys?: readonly string[]): JsonObject {
  if (!isJsonObject(value)) throw new BadShape(`${place} must be an object.`);
  const unknown = keys && Object.keys(value).find((key) => !keys.includes(key));
  if (keys && unknown !== undefined)
    throw new BadShape(`${place} has the key "${unknown}". It may have ${listed(keys)}.`);
  return value;
}

function demandList(value: Json | undefined, place: string): readonly Json[] {
  if (!isJsonArray(value)) throw new BadShape(`${place} must be a list.`);
  return value;
}

function demandString(value: Json | undefined, place: string): string {
  if (typeof value !== 'string') throw new BadShape(`${place} must be a string.`);
  return value;
}

function readTask(item: Json, place: string): Task {
  const { kind, value = {} } = demandObject(item, place, ['kind', 'value']);
  return { kind: demandString(kind, `${place}.kind`), value };
}

function readExpectation(expect: Json, place: string): Scenario['expect'] {
  const { visits, status } = demandObject(expect, place, ['visits', 'status']);
  if (status !== undefined && status !== 'finished' && status !== 'failed')
    throw new BadShape(`${place}.status must be "finished" or "failed".`);
  return {
    visits: demandList(visits, `${place}.visits`).map((visit, index) =>
      demandString(visit, `${place}.visits[${index}]`),
    ),
    ...(status && { status }),
  };
}

function readScenario(json: Json, place?: string): Scenario {
  const keys = ['version', 'name', 'description', 'start', 'responses', 'expect'];
  const {
    version: _version,
    name,
    start,
    responses = {},
    expect,
    ...rest
  } = demandObject(json, place ?? 'A scenario', keys);
  const at = place ? `${place}.` : '';
  const lists = Object.entries(demandObject(responses, `${at}responses`));
  return {
    ...(name !== undefined && { name: demandString(name, `${at}name`) }),
    ...rest,
    ...(start !== undefined && {
      start: demandList(start, `${at}start`).map((task, index) => readTask(task, `${at}start[${index}]`)),
    }),
    responses: Object.fromEntries(lists.map(([node, list]) => [node, demandList(list, `${at}responses.${node}`)])),
    ...(expect !== undefined && { expect: readExpectation(expect, `${at}expect`) }),
  };
}

/** Reads the text of one scenario, or of `{version, scenarios}`. */
export function parseScenarios(text: string): ScenarioFile | Refusal {
  const parsed = readJson(text, 'json5');
  if ('error' in parsed) return refuse(parsed.error);
  const json = parsed.value;
  try {
    const { version = VERSION, scenarios } = demandObject(json, 'A scenario file');
    if (version !== VERSION)
      return refuse(
        `It has version ${JSON.stringify(version)}, and only ${VERSION} is known. Update Topology Designer.`,
      );
    if (scenarios === undefined) return { scenarios: [readScenario(json)], single: true };
    demandObject(json, 'A list of scenarios', ['version', 'scenarios']);
    return {
      scenarios: demandList(scenarios, 'scenarios').map((item, index) => readScenario(item, `scenarios[${index}]`)),
      single: false,
    };
  } catch (error) {
    if (error instanceof BadShape) return refuse(error.message);
    throw error;
  }
}

export const printScenarios = (scenarios: readonly Scenario[]): string =>
  `${JSON.stringify({ version: VERSION, scenarios }, null, 2)}\n`;

/** The nodes that ran, in order. */
export const visitsIn = (attempts: readonly Attempt[]): string[] => attempts.filter(isVisit).map(({ node }) => node);

/** The responses that lead to these attempts again. */
export function responsesIn(
  attempts: readonly Pick<Attempt, 'node' | 'response' | 'outcome'>[],
): Scenario['responses'] {
  const byNode = groupBy(
    attempts.filter(({ outcome }) => outcome !== 'skipped'),
    ({ node }) => node,
  );
  const lists = [...byNode].map(([node, own]) => {
    const responses = own.map(({ response }) => (response === undefined ? CONTINUE_RESPONSE : response));
    return [
      node,
      responses.slice(0, responses.findLastIndex((response) => response !== CONTINUE_RESPONSE) + 1),
    ] as const;
  });
  return Object.fromEntries(lists.filter(([, responses]) => responses.length > 0));
}
