import type { Diagram } from '../diagram/diagram';
import { groupBy } from '../model/lookup';
import type { ElementKey } from '../model/model';

export type Stream = 'upstream' | 'downstream';

export interface Reach {
  /** How many lines away each card is; the starts are at 0. */
  readonly cards: ReadonlyMap<ElementKey, number>;
  readonly lines: ReadonlySet<ElementKey>;
}

/** All that can lead to `starts`, or that they can lead to: through gates, loops and error edges too. */
export function reachOf({ lines }: Diagram, starts: readonly ElementKey[], stream: Stream): Reach {
  const [near, far] = stream === 'downstream' ? (['source', 'target'] as const) : (['target', 'source'] as const);
  const leaving = groupBy(
    lines.filter(({ kind }) => kind !== 'relation'),
    (line) => line[near],
  );
  const reach = { cards: new Map(starts.map((key) => [key, 0])), lines: new Set<ElementKey>() };
  for (const [key, steps] of reach.cards) {
    for (const line of leaving.get(key) ?? []) {
      reach.lines.add(line.key);
      if (!reach.cards.has(line[far])) reach.cards.set(line[far], steps + 1);
    }
  }
  return reach;
}
