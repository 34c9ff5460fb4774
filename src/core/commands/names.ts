import { nodeNamed } from '../model/lookup';
import type { Topology } from '../model/model';

/** Why a node cannot be given this name, if it cannot. */
export function nameProblem(topology: Topology, name: string): string | undefined {
  if (name === '') return 'A name cannot be empty.';
  if (nodeNamed(topology, name)) return `"${name}" is already taken.`;
  return topology.language.names.problemWith(name);
}

/** `name` if it is free, else the first free one of `name-2`, `name-3` (`Name2` in Barnum's style). */
export function freeName({ language }: Topology, name: string, isTaken: (name: string) => boolean): string {
  if (!isTaken(name)) return name;
  const [, stem = name, number = '1'] = /^(.*\D)(\d{1,9})$/s.exec(name) ?? [];
  const prefix = stem === name ? name + language.names.beforeNumber : stem;
  let count = Number(number) + 1;
  while (isTaken(prefix + count)) count++;
  return prefix + count;
}

/** A new name for each of `names` that is among `taken`. */
export function freeNames(
  topology: Topology,
  names: readonly string[],
  taken: ReadonlySet<string>,
): Map<string, string> {
  const used = new Set([...taken, ...names]);
  // Where a search that passed a name ended, so that thousands of `agent-N` do not each count through the others.
  const shortcuts = new Map<string, string>();
  function take(name: string): string {
    const passed: string[] = [];
    let free = name;
    while (used.has(free)) {
      passed.push(free);
      free = shortcuts.get(free) ?? freeName(topology, free, (candidate) => candidate === free);
    }
    for (const step of passed) shortcuts.set(step, free);
    used.add(free);
    return free;
  }
  return new Map([...new Set(names)].filter((name) => taken.has(name)).map((name) => [name, take(name)]));
}

/** The names of nodes, and those that edges use without a node to them. */
export function usedNames({ nodes, edges }: Topology): Set<string> {
  const names = new Set(nodes.map(({ name }) => name));
  for (const { from, to } of edges) names.add(from).add(to);
  return names;
}
