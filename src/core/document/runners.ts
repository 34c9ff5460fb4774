import type { Runnable, Runner } from '../dry-run/runner';
import { AT_RUNNER } from '../languages/at/run/runner';
import { BARNUM_RUNNER } from '../languages/barnum/run/runner';
import type { FormatId, Topology } from '../model/model';
import type { Reading } from '../model/reading';
import { runLanguageOf } from './languages';

const RUNNERS: Readonly<Record<FormatId, Runner>> = { at: AT_RUNNER, barnum: BARNUM_RUNNER };

export const withRunner = (topology: Topology): Runnable => ({ ...topology, runner: RUNNERS[topology.language.id] });

/** The topology as the format's own tool would run it: with what was generated for it, and no carried routing. */
export function runnable(reading: Reading): Runnable {
  const { source, topology, unreadable } = reading;
  const language = runLanguageOf(reading);
  if (language.can.chooseSuccessors && !unreadable) return withRunner(language.readAsRun(source).topology);
  return withRunner({
    ...topology,
    language,
    edges: topology.edges.map((edge) => (edge.chosen ? { ...edge, chosen: undefined, when: undefined } : edge)),
  });
}
