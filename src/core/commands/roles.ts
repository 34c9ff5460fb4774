// An agent finds its role by its name, so a change of name must not change which role it has.
import { mapFieldUses, referencesTo, roleOf, rolesIn, type Role } from '../meaning/references';
import { updateEntry } from '../model/entries';
import type { Topology, TopologyNode } from '../model/model';

const withRole = (topology: Topology, place: string, role: Role): Topology => ({
  ...topology,
  sections: updateEntry(topology.sections, ['roles', place], () => ({ ...role, file: undefined })),
});

/** Whether a role under `key` would be that of `name`, and of no agent outside `wanted`. */
function isFreePrefix(topology: Topology, key: string, name: string, wanted: ReadonlyMap<string, Role>): boolean {
  if (!name.startsWith(key) || (roleOf(topology, name)?.key.length ?? 0) >= key.length) return false;
  return topology.nodes.every((other) => wanted.has(other.name) || !other.name.startsWith(key));
}

/**
 * Gives each agent in `wanted` that role, under the role's key or else its own name, unless it has a role with that text already. A role
 * under exactly that name is the user's choice, and stays.
 */
export function withRolesOf(topology: Topology, wanted: ReadonlyMap<string, Role>): Topology {
  const kept = topology.nodes.flatMap(({ kind, name }) => {
    const role = kind === 'agent' ? (wanted.get(name) ?? roleOf(topology, name)) : undefined;
    return role ? [{ name, role }] : [];
  });
  // The shortest first, since a new key is also a prefix of longer names, whose agents then need keys of their own.
  return kept
    .toSorted((a, b) => a.name.length - b.name.length)
    .reduce((result, { name, role }) => {
      const isSettled = roleOf(result, name)?.value === role.value || rolesIn(result).has(name);
      if (isSettled) return result;
      const key = isFreePrefix(result, role.key, name, wanted) ? role.key : name;
      return withRole(result, key, { ...role, key });
    }, topology);
}

/**
 * `renamed` is `before` after these agents got their new names. The role of each moves to that name, or is copied if
 * another agent has it too. A role whose key only begins the name stays as it is while it begins the new name as well.
 */
export function withRolesFollowing(
  before: Topology,
  renamed: Topology,
  newNames: ReadonlyMap<TopologyNode, string>,
): Topology {
  const [moved, copied] = [new Map<string, Role>(), new Map<string, Role>()];
  for (const [agent, name] of newNames) {
    const role = agent.kind === 'agent' ? roleOf(before, agent.name) : undefined;
    if (!role || rolesIn(before).has(name) || (role.key !== agent.name && roleOf(before, name) === role)) continue;
    const isShared = referencesTo(before, 'role', role.key).some(({ at }) => at.key !== agent.key);
    (isShared || role.file !== undefined ? copied : moved).set(name, role);
  }
  const result = moved.size > 0 ? withRolesMoved(before, renamed, moved, newNames) : renamed;
  return copied.size > 0 ? withRolesOf(result, copied) : result;
}

/** Each role in `moved` gets that name as its key. The agents that were not renamed keep the roles that they had. */
function withRolesMoved(
  before: Topology,
  renamed: Topology,
  moved: ReadonlyMap<string, Role>,
  newNames: ReadonlyMap<TopologyNode, string>,
): Topology {
  const others = before.nodes.flatMap((other) => {
    const own = newNames.has(other) ? undefined : roleOf(before, other.name);
    return own ? [[other.name, own] as const] : [];
  });
  const newKeys = new Map([...moved].map(([name, { key }]) => [key, name]));
  const rekeyed = [...moved].reduce((result, [key, role]) => withRole(result, role.key, { ...role, key }), renamed);
  return withRolesOf(
    mapFieldUses(rekeyed, 'role', (used) => newKeys.get(used) ?? used),
    new Map(others),
  );
}
