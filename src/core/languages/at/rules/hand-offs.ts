import { updateSchema } from '../../../commands/schemas';
import { withField, withRequired } from '../../../model/schema/edit';
import type { SchemaTarget } from '../../../model/schema/targets';
import { quoted } from '../../../base/text/wording';
import { meetsCondition } from '../../../model/condition';
import { member } from '../../../model/json';
import { edgesInto, nodeNamed, schemaNamed } from '../../../model/lookup';
import type { Edge, Topology, TopologyNode } from '../../../model/model';
import { fieldAt, outputOf } from '../../../model/outputs';
import { flowOf } from '../../../meaning/flow';
import { joinOf } from '../../../meaning/joins';
import { valuesOf } from '../../../meaning/regions';
import { exclusion, testsOf } from '../../../meaning/edge-conditions';
import { mismatches, type Mismatch } from '../../../checks/analysis/mismatches';
import { describeType } from '../../../checks/analysis/types';
import type { Fix } from '../../../model/finding';
import { fix } from '../../../checks/repairs';
import type { Problem, Rule } from '../../../checks/rule';

const MOST_COMPANIONS = 50;

/** Whether another branch that arrives together with `edge` may bring the field. */
function comesFromElsewhere(topology: Topology, edge: Edge, consumer: TopologyNode, path: readonly string[]): boolean {
  if (path.length > 1 || joinOf(topology, consumer.name) === 'any') return false;
  const ways = [...new Set([edge.to, consumer.name])].flatMap((name) => flowOf(topology).waysInto(name));
  if (ways.length > MOST_COMPANIONS) return true;
  return ways.some((other) => {
    const producer = nodeNamed(topology, other.from);
    if (
      !producer ||
      other.from === edge.from ||
      other.from === edge.to ||
      other.onError !== undefined ||
      exclusion(topology, edge, other)
    )
      return false;
    const output = outputOf(topology, producer);
    return output === undefined || fieldAt(topology, output, path)?.required;
  });
}

/** Whether the edge's own condition lets through only values that the consumer takes. */
function isNarrowed(topology: Topology, edge: Edge, { path, kind, given, taken }: Mismatch): boolean {
  const test = testsOf(topology).get(edge);
  if (!test || test.misfit || test.subject !== [edge.from, ...path].join('.')) return false;
  const { operator, value } = test.condition;
  const passing =
    operator === '==' ? [value] : valuesOf(given ?? true)?.filter((item) => meetsCondition(test.condition, item));
  return (
    kind === 'optional' ||
    (kind === 'wider' && !!passing && mismatches(topology, { enum: passing }, taken).length === 0)
  );
}

/** The schema of a producer that declares a field, or else the one that a new field belongs in. */
function homeOf(topology: Topology, producer: TopologyNode, name: string): SchemaTarget {
  const { key, outputs, outputSchema, outputRef = '' } = producer;
  if (member(member(outputs, 'properties'), name)) return { key, slot: 'outputs' };
  const named = schemaNamed(topology, outputRef);
  return named && !outputSchema ? { key: named.key } : { key, slot: 'outputSchema' };
}

function remedy(topology: Topology, producer: TopologyNode, { path, kind, taken }: Mismatch): Fix | undefined {
  const [name] = path;
  if (name === undefined || path.length > 1 || (kind !== 'missing' && kind !== 'optional')) return undefined;
  const home = homeOf(topology, producer, name);
  return kind === 'missing'
    ? fix(
        `Add "${name}" to the output of ${quoted(producer.name)}`,
        updateSchema(home, (object) => withField(object, name, taken, true)),
      )
    : fix(
        `Make "${name}" required in the output of ${quoted(producer.name)}`,
        updateSchema(home, (object) => withRequired(object, name, true)),
      );
}

function explain(from: string, to: string, { path, kind, given = true, taken }: Mismatch): string {
  const field = path.length > 0 ? quoted(path.join('.').replaceAll('.[]', '[]')) : 'its input';
  if (kind === 'missing') return `${quoted(to)} needs ${field}, which ${quoted(from)} does not give.`;
  if (kind === 'optional') return `${quoted(to)} needs ${field}, which ${quoted(from)} may leave out.`;
  return `${quoted(to)} takes ${field} as ${describeType(taken)}, but ${quoted(from)} gives ${describeType(given)}.`;
}

/** A gate in the flow passes on what it is given. */
function handOffsInto(topology: Topology, name: string): Edge[] {
  return edgesInto(topology, name).flatMap((edge) =>
    nodeNamed(topology, edge.from)?.kind === 'gate' ? edgesInto(topology, edge.from) : edge,
  );
}

export const handOff: Rule = {
  id: 'hand-off',
  severity: 'error',
  summary:
    "A producer's output does not fit the input schema of the next node. It is a warning when only some outputs would fail.",
  *check(topology): Iterable<Problem> {
    for (const consumer of topology.nodes) {
      if (consumer.inputSchema === undefined || nodeNamed(topology, consumer.name) !== consumer) continue;
      const reported = new Set<string>();
      for (const edge of handOffsInto(topology, consumer.name)) {
        const producer = nodeNamed(topology, edge.from);
        const output = producer && outputOf(topology, producer);
        if (!producer || output === undefined || edge.chosen || edge.onError !== undefined) continue;
        for (const mismatch of mismatches(topology, output, consumer.inputSchema)) {
          const isAbsent = mismatch.kind === 'missing' || mismatch.kind === 'optional';
          if (
            isNarrowed(topology, edge, mismatch) ||
            (isAbsent && comesFromElsewhere(topology, edge, consumer, mismatch.path))
          )
            continue;
          // An `outputs` block alone lists what routing tests, which need not be all that the agent gives.
          const isPartial = mismatch.kind === 'missing' && output === producer.outputs;
          const isCertain = mismatch.kind === 'type' || (mismatch.kind === 'missing' && !isPartial);
          const message = explain(edge.from, consumer.name, mismatch);
          if (reported.has(message)) continue;
          reported.add(message);
          yield {
            at: { key: edge.key },
            severity: isCertain ? 'error' : 'warning',
            message,
            fixes: [remedy(topology, producer, mismatch)],
          };
        }
      }
    }
  },
};
