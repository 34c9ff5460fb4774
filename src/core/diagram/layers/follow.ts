import { groupBy } from '../../model/lookup';
import type { ElementKey, Topology } from '../../model/model';
import type { Satellite } from './satellites';
import { systemOf } from './system';

function onlyIn(one: Topology, other: Topology): Map<string, Satellite[]> {
  const own = [...systemOf(one).satellites.values()].filter(({ key }) => !systemOf(other).satellites.has(key));
  return groupBy(own, ({ noun }) => noun);
}

/** The new keys of the satellites that an edit renamed: as many of one sort came as went. */
export function followSatellites(before: Topology, after: Topology): Map<ElementKey, ElementKey> {
  const keys = new Map<ElementKey, ElementKey>();
  const arrivals = onlyIn(after, before);
  for (const [noun, gone] of onlyIn(before, after)) {
    const come = arrivals.get(noun) ?? [];
    if (come.length === gone.length) gone.forEach(({ key }, index) => keys.set(key, come[index]?.key ?? key));
  }
  return keys;
}
