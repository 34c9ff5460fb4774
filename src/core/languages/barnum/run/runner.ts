import type { Choice, Runner } from '../../../dry-run/runner';
import { blankFor, distinctValues } from '../../../dry-run/values';
import { asArray, member, type Json } from '../../../model/json';
import { edgesFrom, nodeNamed } from '../../../model/lookup';
import type { Edge, Topology, TopologyNode } from '../../../model/model';
import { readJson } from '../../../model/schema/json-text';
import { validateValue } from '../../../model/schema/validator';
import { BarnumEngine, entryStep } from './engine';
import { promptFor } from './prompt';
import { judgeResponse } from './response';

function choicesOf(topology: Topology, step: TopologyNode): Choice[] {
  const handOffs = edgesFrom(topology, step.name).flatMap((edge): Choice[] => {
    const target = nodeNamed(topology, edge.to);
    const [value] = target ? distinctValues(topology, target.inputSchema, []) : [];
    return value === undefined ? [] : [{ response: [{ kind: edge.to, value }], opens: new Set([edge.key]) }];
  });
  return [...handOffs, { response: [], opens: new Set() }];
}

/** A response that has a task for the edge's target stays as it is. Otherwise a value that fits there goes along. */
function steer(topology: Topology, { to }: Edge, given: Json, taking: Json): Json {
  const parsed = typeof given === 'string' ? readJson(given, 'json5') : { value: given };
  if ('error' in parsed) return given;
  const tasks = asArray(parsed.value);
  if (tasks.some((task) => member(task, 'kind') === to)) return given;
  const schema = nodeNamed(topology, to)?.inputSchema;
  const value = tasks
    .map((task) => member(task, 'value'))
    .find((other) => other !== undefined && validateValue(schema, other).length === 0);
  return value === undefined ? taking : [{ kind: to, value }];
}

export const BARNUM_RUNNER: Runner = {
  entries: entryStep,
  engine: (topology, start) => new BarnumEngine(topology, start),
  promptFor,
  blanksOf: (topology, step) =>
    [...new Set(edgesFrom(topology, step.name).map(({ to }) => to))].flatMap((name) => {
      const target = nodeNamed(topology, name);
      return target ? [blankFor(name, target.inputSchema)] : [];
    }),
  choicesOf,
  deciderOf: (_topology, { from }) => from,
  steer,
  responseBehind: (_topology, _step, spawned) => spawned.map(({ kind, value }) => ({ kind, value })),
  faultIn(topology, step, response) {
    const verdict = judgeResponse(topology, step, response);
    return 'message' in verdict ? verdict.message : undefined;
  },
};
