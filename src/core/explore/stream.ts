import type { Diagram } from '../diagram/diagram';
import { groupBy } from '../model/lookup';
import type { ElementKey } from '../model/model';

export type Stream = 'upstream' | 'downstream';

export interface Reach {
  /** How many links away each card is; the starts are at 0. */
  readonly cards: ReadonlyMap<ElementKey, number>;
  readonly links: ReadonlySet<ElementKey>;
}

/** All that can lead to `starts`, or that they can lead to: through gates, loops and error edges too. */
export function reachOf({ links }: Diagram, starts: readonly ElementKey[], stream: Stream): Reach {
  const [near, far] = stream === 'downstream' ? (['source', 'target'] as const) : (['target', 'source'] as const);
  const leaving = groupBy(links, (link) => link[near]);
  const reach = { cards: new Map(starts.map((key) => [key, 0])), links: new Set<ElementKey>() };
  for (const [key, steps] of reach.cards) {
    for (const link of leaving.get(key) ?? []) {
      reach.links.add(link.key);
      if (!reach.cards.has(link[far])) reach.cards.set(link[far], steps + 1);
    }
  }
  return reach;
}
