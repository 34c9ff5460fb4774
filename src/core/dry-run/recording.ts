import { deepEqual } from 'fast-equals';
import { listed } from '../base/text/wording';
import type { Task } from './attempt';
import type { Run } from './run';
import { responsesIn, visitsIn, type Scenario } from './scenario';

/** The scenario that plays a run again, and expects it to go the same way. With no `start` it follows the entry. */
export const scenarioOf = ({ attempts, status }: Run, start: readonly Task[] | undefined): Scenario => ({
  ...(start && { start }),
  responses: responsesIn(attempts),
  expect: { visits: visitsIn(attempts), status: status === 'failed' ? status : 'finished' },
});

/** A name for a run's scenario, which says how it ends. */
export function endingOf({ attempts, failedAt }: Run): string {
  if (!failedAt) return `Ends at ${visitsIn(attempts).at(-1)}`;
  return `Fails at ${failedAt.length > 3 ? `${failedAt[0]} and ${failedAt.length - 1} others` : listed(failedAt)}`;
}

/** Whether two scenarios differ in nothing but their name and description. */
export const isSameRun = (a: Scenario, b: Scenario): boolean =>
  deepEqual([a.start, a.responses, a.expect], [b.start, b.responses, b.expect]);

/** Adds the scenario under a name that no other has. */
export function withScenario(scenarios: readonly Scenario[], scenario: Scenario, stem: string): readonly Scenario[] {
  const taken = new Set(scenarios.map(({ name }) => name));
  let name = stem;
  for (let count = 2; taken.has(name); count++) name = `${stem} (${count})`;
  return [...scenarios, { name, ...scenario }];
}
