import { counted } from '../base/text/wording';
import { groupBy, nodeNamed } from '../model/lookup';
import type { Topology } from '../model/model';
import type { Attempt } from './attempt';
import { defaultStart, run, scripted, type Run } from './run';
import { visitsIn, type Scenario } from './scenario';

export interface Replay extends Run {
  readonly visits: readonly string[];
  /** Why the scenario fails: its `expect` is not met, or it does not end. */
  readonly mismatch?: string;
}

function firstMismatch(expected: readonly string[], visits: readonly string[]): string | undefined {
  const differing = expected.findIndex((name, index) => visits[index] !== name);
  const index = differing < 0 ? expected.length : differing;
  const [wanted, actual] = [expected[index], visits[index]];
  if (wanted === undefined)
    return actual === undefined
      ? undefined
      : `The run should end after ${counted(index, 'visit')}, but goes on to ${actual}.`;
  return `Visit ${index + 1} should be ${wanted}, but ${actual === undefined ? 'the run ends before it' : `is ${actual}`}.`;
}

function whyFailing({ expect }: Scenario, { status, summary }: Run, visits: readonly string[]): string | undefined {
  if (status === 'limit') return summary;
  if (!expect) return undefined;
  const endsOtherwise = expect.status !== undefined && expect.status !== status;
  return (
    firstMismatch(expect.visits, visits) ?? (endsOtherwise ? `It should have ${expect.status}. ${summary}` : undefined)
  );
}

function leftOver(topology: Topology, { responses }: Scenario, attempts: readonly Attempt[]): string[] {
  const used = groupBy(
    attempts.filter(({ response }) => response !== undefined),
    ({ node }) => node,
  );
  return Object.entries(responses).flatMap(([name, list]) => {
    if (!nodeNamed(topology, name)) return [`The scenario has responses for "${name}", but nothing has that name.`];
    const left = list.length - (used.get(name)?.length ?? 0);
    return left > 0 ? [`The run never asked for ${counted(left, 'response')} of ${name}.`] : [];
  });
}

export function replay(topology: Topology, scenario: Scenario, limit?: number): Replay {
  const result = run(topology, scenario.start ?? defaultStart(topology), scripted(scenario), limit);
  const visits = visitsIn(result.attempts);
  const mismatch = whyFailing(scenario, result, visits);
  return {
    ...result,
    warnings: [...result.warnings, ...leftOver(topology, scenario, result.attempts)],
    visits,
    mismatch,
  };
}
