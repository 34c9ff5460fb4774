import { counted } from '../base/text/wording';
import { groupBy, nodeNamed } from '../model/lookup';
import type { Topology } from '../model/model';
import type { Attempt } from './attempt';
import { whyFailing } from './mismatch';
import { defaultStart, run, scripted, type Run } from './run';
import type { Runnable } from './runner';
import { visitsIn, type Scenario } from './scenario';

export interface Replay extends Run {
  readonly visits: readonly string[];
  /** Why the scenario fails: its `expect` is not met, or it does not end. */
  readonly mismatch?: string;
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

export function replay(topology: Runnable, scenario: Scenario, limit?: number): Replay {
  const result = run(topology, scenario.start ?? defaultStart(topology), scripted(scenario), limit);
  const visits = visitsIn(result.attempts);
  const mismatch = whyFailing(topology, scenario, result);
  return {
    ...result,
    warnings: [...result.warnings, ...leftOver(topology, scenario, result.attempts)],
    visits,
    mismatch,
  };
}
