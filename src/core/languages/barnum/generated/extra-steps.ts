import { textAt } from '../../../model/entries';
import { edgesFrom, edgesInto, nodeNamed } from '../../../model/lookup';
import type { ElementKey, Topology } from '../../../model/model';

// An extra step is generated to make a config do its job, and stands for no node.

export const extraStepKey = (name: string): ElementKey => `extra:${name}`;

/** Hands out step names that the topology does not use, each once. */
export function stepNamer(topology: Topology): (wanted: string) => string {
  const given = new Set<string>();
  const isTaken = (name: string): boolean =>
    given.has(name) ||
    nodeNamed(topology, name) !== undefined ||
    edgesInto(topology, name).length + edgesFrom(topology, name).length > 0 ||
    textAt(topology.sections, 'entrypoint') === name;
  return (wanted) => {
    let name = wanted;
    for (let count = 2; isTaken(name); count++) name = `${wanted}-${count}`;
    given.add(name);
    return name;
  };
}
