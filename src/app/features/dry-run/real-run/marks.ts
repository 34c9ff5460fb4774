import { describeTally, inFigures, type Tally } from '@core/dry-run/real-run/tally';
import type { ElementKey, Topology } from '@core/model/model';
import type { Mark } from '../marks';
import { handOffsOf, playedIn, standingIn, type RealRun } from './state';

const stateOf = ({ ran, dropped, failed, skipped, open }: Tally): Mark['state'] =>
  dropped + failed > 0 ? 'failed' : open > 0 ? 'due' : skipped > 0 && ran === 0 ? 'idle' : 'ran';

/** A mark wraps only between its counts. */
const unbroken = (text: string): string => text.replace(/(?<!,) /g, '\u00A0');

export function realRunMarks(topology: Topology, run: RealRun): Map<ElementKey, Mark> {
  const { byNode, status } = standingIn(run);
  const isAtEnd = playedIn(run) === run.log.completed.length;
  const steps = new Set(run.log.steps.map(({ name }) => name));
  const marks = new Map<ElementKey, Mark>();
  for (const { key, name } of topology.nodes) {
    const tally = byNode.get(name);
    if (tally)
      marks.set(key, {
        state: stateOf(tally),
        text: unbroken(describeTally(tally, isAtEnd ? 'unfinished' : 'pending')),
      });
    else if (isAtEnd && steps.has(name))
      marks.set(key, { state: 'idle', text: status === 'unfinished' ? 'not reached' : 'never ran' });
  }
  const { counts, ambiguous } = handOffsOf(run)(topology);
  for (const [edge, count] of counts) {
    const times = count > 1 ? `×${inFigures(count)}` : '';
    marks.set(edge.key, { state: 'taken', text: ambiguous.has(edge) ? `this or a parallel edge ${times}` : times });
  }
  return marks;
}
