import { mapNodeUses } from '../meaning/references';
import { pairBy } from '../model/pairing';
import { textAt } from '../model/entries';
import { groupBy } from '../model/lookup';
import type { Topology, TopologyNode } from '../model/model';
import { SCHEMA_SLOT_NAMES } from '../model/outputs';
import { schemaMeaning } from './schemas';
import { rowsWithCarried } from '../model/vocabulary';
import { entriesMeaning, wordsOf } from './values';

/** What a node is known by, apart from its name. */
interface Likeness {
  readonly node: TopologyNode;
  readonly fields: ReadonlySet<string>;
  readonly words: ReadonlySet<string>;
  readonly neighbours: ReadonlySet<string>;
  readonly signature: string;
}

/** Stands for any name whose partner is not known yet. */
const UNPAIRED = '?';
const ROUNDS = 4;
/** Past this many candidate pairs, only nodes that are otherwise unchanged count as renamed. */
const MOST_COMPARED = 40_000;
const LEAST_SIMILARITY = 0.6;
const WEIGHTS = [
  ['words', 3],
  ['neighbours', 2],
  ['fields', 2],
] as const;

function likenesses(topology: Topology, loose: ReadonlySet<TopologyNode>, names: Map<string, string>): Likeness[] {
  const looseNames = new Set([...loose].map(({ name }) => name));
  const mapping = (name: string): string => (looseNames.has(name) ? UNPAIRED : (names.get(name) ?? name));
  const mapped = mapNodeUses(topology, mapping);
  const ends = groupBy(
    topology.edges.flatMap(({ from, to }) => [
      { name: from, end: `to ${mapping(to)}` },
      { name: to, end: `from ${mapping(from)}` },
    ]),
    ({ name }) => name,
  );
  return topology.nodes.flatMap((node, index) => {
    if (!loose.has(node)) return [];
    const entries = (mapped.nodes[index] ?? node).entries.filter(({ key }) => key !== 'prompt' && key !== 'role');
    const schemas = SCHEMA_SLOT_NAMES.flatMap((slot) => (slot in node ? slot + schemaMeaning(node[slot]) : []));
    const fields = [...entriesMeaning(entries, rowsWithCarried(topology.language, node.kind)), ...schemas];
    const words = wordsOf(textAt(node.entries, 'prompt') ?? node.promptLink ?? '');
    const neighbours = (ends.get(node.name) ?? []).map(({ end }) => end).toSorted();
    const signature = JSON.stringify([node.kind, fields, words, neighbours]);
    return [{ node, fields: new Set(fields), words: new Set(words), neighbours: new Set(neighbours), signature }];
  });
}

/** From 0 to 1: a weighted mean of Dice's coefficient over the parts that either node has. */
function similarity(a: Likeness, b: Likeness): number {
  let [score, total] = [0, 0];
  for (const [part, weight] of WEIGHTS) {
    const size = a[part].size + b[part].size;
    if (size === 0) continue;
    let shared = 0;
    for (const item of a[part]) if (b[part].has(item)) shared++;
    score += (weight * 2 * shared) / size;
    total += weight;
  }
  return a.node.kind === b.node.kind && total > 0 ? score / total : 0;
}

type Matcher = (olds: Likeness[], news: Likeness[]) => Iterable<readonly [Likeness, Likeness]>;

const unmistakable: Matcher = (olds, news) => {
  const signatureOf = ({ signature }: Likeness): string => signature;
  const candidates = groupBy(news, signatureOf);
  return [...groupBy(olds, signatureOf)].flatMap(([signature, [old, ...rivals]]) => {
    const [now, ...others] = candidates.get(signature) ?? [];
    return old && now && rivals.length + others.length === 0 ? [[old, now] as const] : [];
  });
};

const alikeInOrder: Matcher = (olds, news) => pairBy(olds, news, ({ signature }) => signature);

const WORD = /[\p{L}\p{N}_]+(?:-[\p{L}\p{N}_]+)*/gu;

/** A search and replace also changes the name where it is no reference: in a prompt, a description or a path. */
const alikeButForName: Matcher = (olds, news) =>
  pairBy(olds, news, ({ node, signature }) =>
    signature.replace(WORD, (word) => (word === node.name ? UNPAIRED : word)),
  );

const mostSimilar: Matcher = (olds, news) =>
  (olds.length * news.length > MOST_COMPARED ? [] : olds)
    .flatMap((old) => news.map((now) => ({ old, now, score: similarity(old, now) })))
    .filter(({ score }) => score >= LEAST_SIMILARITY)
    .toSorted((a, b) => b.score - a.score)
    .map(({ old, now }) => [old, now] as const);

/** Pairs nodes by name, and the rest by what they hold and where they stand. Each pair helps to place its neighbours. */
export function pairNodes(before: Topology, after: Topology): Map<TopologyNode, TopologyNode> {
  const pairs = pairBy(
    before.nodes,
    after.nodes,
    ({ kind, name }) => `${kind} ${name}`,
    ({ name }) => name,
  );
  const taken = new Set(pairs.values());
  const gone = new Set(before.nodes.filter((node) => !pairs.has(node)));
  const fresh = new Set(after.nodes.filter((node) => !taken.has(node)));
  const names = new Map<string, string>();

  function pairWith(matcher: Matcher): boolean {
    if (gone.size === 0 || fresh.size === 0) return false;
    const count = pairs.size;
    for (const [{ node: old }, { node: now }] of matcher(
      likenesses(before, gone, names),
      likenesses(after, fresh, new Map()),
    )) {
      if (!gone.has(old) || !fresh.delete(now)) continue;
      gone.delete(old);
      pairs.set(old, now);
      names.set(old.name, now.name);
    }
    return pairs.size > count;
  }

  for (let round = 0; round < ROUNDS && pairWith(unmistakable);) round++;
  pairWith(alikeInOrder);
  pairWith(alikeButForName);
  pairWith(mostSimilar);
  return pairs;
}
