import type { Runnable, Runner } from '../dry-run/runner';
import { AT_RUNNER } from '../languages/at/run/runner';
import { BARNUM_RUNNER } from '../languages/barnum/run/runner';
import type { FormatId, Topology } from '../model/model';
import type { Reading } from '../model/reading';

const RUNNERS: Readonly<Record<FormatId, Runner>> = { at: AT_RUNNER, barnum: BARNUM_RUNNER };

export const withRunner = (topology: Topology): Runnable => ({ ...topology, runner: RUNNERS[topology.language.id] });

/** The topology as the format's own tool would run it: with what was generated for it, and no carried routing. */
export function runnable({ source, topology, unreadable, runsAsDesigned }: Reading): Runnable {
  if (topology.language.can.chooseSuccessors && !unreadable && !runsAsDesigned)
    return withRunner(topology.language.readAsRun(source).topology);
  return {
    ...topology,
    edges: topology.edges.map((edge) => (edge.chosen ? { ...edge, chosen: undefined, when: undefined } : edge)),
    runner: runsAsDesigned ? AT_RUNNER : RUNNERS[topology.language.id],
  };
}
