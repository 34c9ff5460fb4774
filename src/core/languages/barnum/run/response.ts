import { readJson } from '../../../model/schema/json-text';
import { describeValue } from '../../../model/schema/plain-words';
import { validateValue } from '../../../model/schema/validator';
import { listed } from '../../../base/text/wording';
import { isJsonArray, member, type Json } from '../../../model/json';
import { edgesFrom, nodeNamed } from '../../../model/lookup';
import type { Topology, TopologyNode } from '../../../model/model';
import type { Rejection, Task } from '../../../dry-run/attempt';

export type Verdict =
  | { readonly outcome: 'accepted'; readonly spawned: readonly Task[] }
  | { readonly outcome: Rejection; readonly message: string; readonly index?: number };

/** Why `value` may not enter `step`, if it may not. */
export function valueFault(step: TopologyNode, value: Json): string | undefined {
  const errors = validateValue(step.inputSchema, value);
  return errors.length > 0 ? errors.map(({ message }) => message).join(' ') : undefined;
}

function asTask(item: Json): Task | string {
  // Barnum's deserialiser also takes a pair in the place of the object.
  const [kind, value] = isJsonArray(item) && item.length === 2 ? item : [member(item, 'kind'), member(item, 'value')];
  if (typeof kind === 'string' && value !== undefined) return { kind, value };
  if (kind === undefined && value === undefined) return `it is ${describeValue(item)} with no "kind" and "value"`;
  return typeof kind === 'string' ? 'it has no "value"' : 'its "kind" is not a string';
}

/** Barnum's checks on a response, in its order. The first failure voids the whole. */
export function judgeResponse(topology: Topology, step: TopologyNode, response: Json): Verdict {
  const parsed = typeof response === 'string' ? readJson(response, 'json5') : { value: response };
  if ('error' in parsed) {
    const hint = typeof response === 'string' && response.includes('```') ? ' Barnum does not strip code fences.' : '';
    return { outcome: 'not-json', message: `The response is not JSON. ${parsed.error}${hint}` };
  }
  if (!isJsonArray(parsed.value)) {
    return {
      outcome: 'not-array',
      message: `The response must be an array of tasks, but is ${describeValue(parsed.value)}.`,
    };
  }
  const next = new Set(edgesFrom(topology, step.name).map(({ to }) => to));
  const spawned: Task[] = [];
  for (const [index, item] of parsed.value.entries()) {
    const reject = (outcome: Rejection, fault: string): Verdict => ({
      outcome,
      index,
      message: `Item [${index}] ${fault}`,
    });
    const task = asTask(item);
    if (typeof task === 'string') return reject('bad-task', `is not a task: ${task}.`);
    if (!next.has(task.kind)) {
      const allowed = next.size > 0 ? `It allows ${listed([...next], 'or')}.` : 'It is empty, so only [] is allowed.';
      return reject(
        'bad-transition',
        `has the kind "${task.kind}", which is not in the "next" of ${step.name}. ${allowed}`,
      );
    }
    const target = nodeNamed(topology, task.kind);
    if (!target) return reject('bad-transition', `has the kind "${task.kind}", but no step has that name.`);
    const fault = valueFault(target, task.value);
    if (fault) return reject('bad-value', `does not fit the value_schema of ${target.name}. ${fault}`);
    spawned.push(task);
  }
  return { outcome: 'accepted', spawned };
}
