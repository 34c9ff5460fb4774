import type { Json } from '../model/json';
import type { Topology } from '../model/model';
import type { Attempt, Task, Turn } from './attempt';
import type { Runnable } from './runner';
import type { Scenario } from './scenario';

export interface Run {
  readonly attempts: readonly Attempt[];
  readonly warnings: readonly string[];
  /** `failed` if the real run would be; `limit` if it was cut off; `paused` if `turn` is still to be answered. */
  readonly status: 'finished' | 'failed' | 'limit' | 'paused';
  readonly summary: string;
  readonly turn?: Turn;
  /** For a failed run, the nodes at which it failed. */
  readonly failedAt?: readonly string[];
}

export const PAUSE = Symbol('pause');
export type Responder = (turn: Turn, earlier: readonly Attempt[]) => Json | undefined | typeof PAUSE;

/** A large topology gets room for each node to run twice. */
export const attemptLimit = ({ nodes }: Topology): number => Math.max(1000, 2 * nodes.length);

export const defaultStart = (topology: Runnable): Task[] =>
  topology.runner.entries(topology).map((kind) => ({ kind, value: {} }));

/** Runs the topology with `respond` in the place of every agent and script. */
export function run(
  topology: Runnable,
  start: readonly Task[],
  respond: Responder,
  limit = attemptLimit(topology),
): Run {
  const engine = topology.runner.engine(topology, start);
  const attempts: Attempt[] = [];
  const end = (status: Run['status'], summary: string, turn?: Turn): Run => ({
    attempts,
    warnings: engine.warnings,
    status,
    summary,
    turn,
  });
  for (let turn = engine.turn(); turn; turn = engine.turn()) {
    if (attempts.length >= limit) {
      return end(
        'limit',
        `The run was stopped at the limit of ${limit.toLocaleString('en')} attempts, with ${turn.node.name} still due. It may never end.`,
      );
    }
    const response = turn.response === 'unused' ? undefined : respond(turn, attempts);
    if (response === PAUSE) return end('paused', `${turn.node.name} is due.`, turn);
    attempts.push(engine.attempt(response));
  }
  const failure = engine.failure();
  if (failure)
    return { ...end('failed', failure), failedAt: engine.droppedAt?.() ?? attempts.slice(-1).map(({ node }) => node) };
  if (attempts.length === 0) return end('finished', 'Nothing ran.');
  const unanswered = attempts.find(({ outcome }) => outcome === 'no-response');
  return end('finished', unanswered ? `The run ended with no response for ${unanswered.node}.` : 'The run finished.');
}

/** Hands out each node's responses in order. */
export function scripted({ responses }: Scenario): (turn: Turn) => Json | undefined {
  const left = new Map(Object.entries(responses).map(([node, list]) => [node, list.values()]));
  return ({ node }) => left.get(node.name)?.next().value;
}
