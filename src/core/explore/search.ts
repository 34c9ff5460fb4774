import { listAt } from '../model/entries';
import type { Topology, TopologyNode } from '../model/model';

export interface NodeMatch {
  readonly node: TopologyNode;
  /** What matched besides the name, such as `tool Bash`. */
  readonly reasons: readonly string[];
}

/** The fields that are searched, each with the word for one of its values. */
const FIELDS = {
  model: 'model',
  tools: 'tool',
  'mcp-servers': 'server',
  skills: 'skill',
  reads: 'reads',
  writes: 'writes',
};

/** Any match in the name counts for more than any match in a field. */
const NAME_WEIGHT = 10;

function closeness(text: string, word: string): number {
  const lower = text.toLowerCase();
  if (!lower.includes(word)) return 0;
  if (lower === word) return 4;
  if (lower.startsWith(word)) return 3;
  return lower.split(/[^\p{L}\p{N}]+/u).some((part) => part.startsWith(word)) ? 2 : 1;
}

function matchOf(node: TopologyNode, words: readonly string[]): (NodeMatch & { score: number }) | undefined {
  const facts = Object.entries(FIELDS).flatMap(([key, label]) =>
    listAt(node.entries, key).map((value) => ({ label, value })),
  );
  const reasons = new Set<string>();
  let score = 0;
  for (const word of words) {
    let best = NAME_WEIGHT * closeness(node.name, word);
    for (const { label, value } of best > 0 ? [] : facts) {
      const fit = closeness(value, word);
      if (fit > 0) reasons.add(`${label} ${value}`);
      best = Math.max(best, fit);
    }
    if (best === 0) return undefined;
    score += best;
  }
  return { node, reasons: [...reasons], score };
}

/** The nodes in which each word of `query` occurs, best first and otherwise in the order of the text. */
export function findNodes({ nodes }: Topology, query: string): NodeMatch[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  return nodes.flatMap((node) => matchOf(node, words) ?? []).toSorted((a, b) => b.score - a.score);
}
