import { freeName, usedNames } from '../../../commands/names';
import { mapNodeUses } from '../../../meaning/references';
import type { Topology } from '../../../model/model';
import { NAME } from '../../../model/vocabulary/names';
import { RESERVED_WORDS } from '../vocabulary/reserved';

/** The nearest name that the DSL allows: `Prüfen 2` gives `Prufen-2`, and `report` gives `report-step`. */
export function legalName(name: string): string {
  const unaccented = name.normalize('NFKD').replace(/\p{M}/gu, '');
  const words = unaccented.split(/[^A-Za-z0-9]+/).filter(Boolean);
  const joined = NAME.test(name) ? name : (/^[A-Za-z]/.test(words[0] ?? '') ? words : ['step', ...words]).join('-');
  return RESERVED_WORDS.has(joined) ? `${joined}-step` : joined;
}

/** For each name that the text cannot have, the one that it has instead. A name in `written` keeps its spelling. */
export function spellingsFor(topology: Topology, written: ReadonlyMap<string, string>): Map<string, string> {
  const names = usedNames(topology);
  const orchestrator = topology.nodes.find(({ kind }) => kind === 'orchestrator')?.name;
  const wanted = (name: string): string => {
    if (name === orchestrator) return 'orchestrator';
    const isUndeclaredOrchestrator = name === 'orchestrator' && !topology.nodes.some((node) => node.name === name);
    return written.get(name) ?? (isUndeclaredOrchestrator ? name : legalName(name));
  };
  const taken = new Set([...names].filter((name) => wanted(name) === name));
  const spellings = new Map<string, string>();
  const latest = new Map<string, string>();
  for (const name of names) {
    const wish = wanted(name);
    if (wish === name) continue;
    const spelling = freeName(topology, latest.get(wish) ?? wish, (other) => taken.has(other));
    latest.set(wish, spelling);
    taken.add(spelling);
    spellings.set(name, spelling);
  }
  return spellings;
}

/** Renames nodes with all their uses. Keys stay. */
export function respelled(topology: Topology, names: ReadonlyMap<string, string>): Topology {
  if (names.size === 0) return topology;
  const mapped = mapNodeUses(topology, (name) => names.get(name) ?? name);
  const nodes = mapped.nodes.map((node) =>
    names.has(node.name) ? { ...node, name: names.get(node.name) ?? '' } : node,
  );
  return { ...mapped, nodes };
}

/** The key of each node's line: its name, with a count for a repeat. */
export function recordKeys({ nodes }: Topology): string[] {
  const seen = new Map<string, number>();
  return nodes.map(({ name }) => {
    const count = (seen.get(name) ?? 0) + 1;
    seen.set(name, count);
    return count === 1 ? name : `${name} (${count})`;
  });
}
