import { LimitExceeded, LIMITS } from '../../../base/limits';
import type { Watcher } from '../../../model/json5/scan';

const KEY_BEFORE = /(?<=[\s{,"'](steps|next)["']?\s*:\s*)\[/y;

/** Counts a config's steps and `next` entries ahead of the parser, whose tree is many times the size of the text. */
export function sizeWatcher(text: string): Watcher {
  const keys = new Map<number, string | undefined>();
  const keyOf = (list: number | undefined): string | undefined => (list === undefined ? undefined : keys.get(list));
  let [steps, edges] = [0, 0];
  return (from, open) => {
    if (open.length === 1 || open.length === 3) {
      KEY_BEFORE.lastIndex = from;
      if (text[from] === '[') keys.set(from, KEY_BEFORE.exec(text)?.[1]);
    } else if (keyOf(open[1]) === 'steps') {
      // One step may be the generated one that starts several roots.
      if (open.length === 2 && ++steps > LIMITS.nodes + 1) throw new LimitExceeded('nodes', from);
      if (open.length === 4 && keyOf(open[3]) === 'next' && ++edges > LIMITS.edges)
        throw new LimitExceeded('edges', from);
    }
  };
}
