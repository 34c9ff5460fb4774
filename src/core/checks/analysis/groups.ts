import { listAt } from '../../topology/entries';
import { groupBy } from '../../topology/lookup';
import type { Topology } from '../../topology/model';
import { once } from '../../once';

const memberships = once(({ nodes }: Topology) => {
  const groups = nodes.filter(({ kind }) => kind === 'group');
  const pairs = groups.flatMap(({ name, entries }) => listAt(entries, 'members').map((member) => ({ name, member })));
  return groupBy(pairs, ({ member }) => member);
});

/** The names of the groups that an agent is in. */
export const groupsOf = (topology: Topology, agent: string): string[] =>
  memberships(topology)
    .get(agent)
    ?.map(({ name }) => name) ?? [];
