import { sequence } from '../../../model/command';
import { quoted } from '../../../base/text/wording';
import { entryAt, textAt } from '../../../model/entries';
import { edgesInto, groupBy, nodeNamed } from '../../../model/lookup';
import type { Edge, Topology } from '../../../model/model';
import { awaitedEdges, joinOf } from '../../../meaning/joins';
import { exclusion } from '../../../meaning/edge-conditions';
import { fix, setValue } from '../../../checks/repairs';
import type { Rule } from '../../../checks/rule';

/** The edges from one node to the join. */
type Branch = readonly Edge[];

/** Pairs are compared, so a join of thousands of branches is judged by its first ones. */
const MOST_BRANCHES = 50;

/** Sets of branches that all exclude each other, so that at most one of each set arrives. */
function rivalSets(topology: Topology, branches: readonly Branch[]): Branch[][] {
  const excludes = (some: Branch, others: Branch): boolean =>
    some.every((a) => others.every((b) => exclusion(topology, a, b)));
  const sets: Branch[][] = [];
  for (const branch of branches) {
    const set = sets.find((members) => members.every((other) => excludes(branch, other)));
    if (set) set.push(branch);
    else sets.push([branch]);
  }
  return sets;
}

/** Why fewer branches can arrive than are needed, if that is so. With no quorum, all are needed. */
function shortfall(topology: Topology, ways: readonly Edge[], quorum: number | undefined): string | undefined {
  const branches = [...groupBy(ways.slice(0, MOST_BRANCHES), ({ from }) => from).values()];
  const sets = rivalSets(topology, branches);
  const hasCopies = ways.some(({ from }) => entryAt(nodeNamed(topology, from)?.entries ?? [], 'scale'));
  if (quorum !== undefined && (sets.length >= quorum || ways.length > MOST_BRANCHES || hasCopies)) return undefined;
  const [[a] = [], [b] = []] = sets.find((set) => set.length > 1) ?? [];
  const [first, second] = (a && b && exclusion(topology, a, b)) ?? [];
  if (!a || !b) return quorum === undefined ? undefined : `it has only ${branches.length}`;
  return `${quoted(a.from)} leads to it only when ${first?.edge.when} and ${quoted(b.from)} only when ${second?.edge.when}`;
}

const hasJoin = ({ entries }: Pick<Edge, 'entries'>): boolean => textAt(entries, 'join') !== undefined;

export const impossibleJoin: Rule = {
  id: 'impossible-join',
  severity: 'error',
  summary: 'A node waits, with `join: all` or a quorum, for branches that exclude each other or that it does not have.',
  *check(topology) {
    const joined = new Set(topology.edges.filter(hasJoin).map(({ to }) => to));
    for (const node of topology.nodes) {
      if (!hasJoin(node) && !joined.has(node.name)) continue;
      const ways = awaitedEdges(topology, node.name);
      // The manual also writes `join` as an attribute of the edges.
      const holders = [node, ...edgesInto(topology, node.name)].filter(hasJoin);
      const [join, needed, total] = /^(?:all|(\d+)-of-(\d+))$/.exec(joinOf(topology, node.name) ?? '') ?? [];
      const quorum = needed === undefined ? undefined : Number(needed);
      const places = holders.map(({ key }) => ({ key, path: ['join'] }));
      const reason = join && ways.length > 1 && !(Number(needed) > Number(total)) && shortfall(topology, ways, quorum);
      if (!reason || !places[0]) continue;
      yield {
        at: places[0],
        node: node.name,
        message: `${quoted(node.name)} waits for ${quorum ? `${quorum} branches` : 'all its branches'}, but ${reason}. It would wait for ever.`,
        fixes: [fix('Change it to join: any', sequence(...places.map((at) => setValue(at, 'any'))))],
      };
    }
  },
};
