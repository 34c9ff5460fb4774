import { memoizeWeak } from '../../base/memoize';
import { entryAt } from '../../model/entries';
import type { Entry, Topology } from '../../model/model';

/** An entry of the `roles` block. */
export type Role = Entry & { readonly value: string };

const isRole = (entry: Entry): entry is Role => typeof entry.value === 'string';

const rolesByKey = memoizeWeak(
  (sections: readonly Entry[]): ReadonlyMap<string, Role> =>
    new Map(
      entryAt(sections, 'roles')
        ?.entries?.filter(isRole)
        .map((role) => [role.key, role]),
    ),
);

/** The roles by their keys. Of two with one key, the last counts. */
export const rolesIn = ({ sections }: Topology): ReadonlyMap<string, Role> => rolesByKey(sections);

/** The role of an agent with this name, as compilers find it: the key that equals the name, else the longest that begins it. */
export function roleOf(topology: Topology, name: string): Role | undefined {
  const roles = rolesIn(topology);
  for (let end = roles.size > 0 ? name.length : 0; end > 0; end--) {
    const role = roles.get(name.slice(0, end));
    if (role) return role;
  }
  return undefined;
}
