import { textAt } from '../../model/entries';
import type { Topology, TopologyNode } from '../../model/model';
import { rowAmong, rowsFor } from '../../model/vocabulary';

/** The instructions of a node, if they show tasks by example. */
export function instructionsWithTasks({ language }: Topology, { kind, entries }: TopologyNode): string | undefined {
  const row = rowAmong(rowsFor(language, kind), 'prompt');
  return row?.type !== 'block' && row?.holdsTasks ? textAt(entries, 'prompt') : undefined;
}
