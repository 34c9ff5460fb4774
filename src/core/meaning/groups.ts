import { listAt } from '../model/entries';
import { groupBy } from '../model/lookup';
import type { Topology } from '../model/model';
import { memoizeWeak } from '../base/memoize';

const memberships = memoizeWeak(({ nodes }: Topology) => {
  const groups = nodes.filter(({ kind }) => kind === 'group');
  const pairs = groups.flatMap(({ name, entries }) => listAt(entries, 'members').map((member) => ({ name, member })));
  return groupBy(pairs, ({ member }) => member);
});

/** The names of the groups that an agent is in. */
export const groupsOf = (topology: Topology, agent: string): string[] =>
  memberships(topology)
    .get(agent)
    ?.map(({ name }) => name) ?? [];
