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
 * `renamed` is `before` after the agent got its new name. Its role moves to that name, or is copied if another agent
 * has it too. A role whose key only begins the name stays as it is while it begins the new name as well.
 */
export function withRoleFollowing(before: Topology, agent: TopologyNode, renamed: Topology, name: string): Topology {
  const role = agent.kind === 'agent' ? roleOf(before, agent.name) : undefined;
  if (!role || rolesIn(before).has(name) || (role.key !== agent.name && roleOf(before, name) === role)) return renamed;
  const isShared = referencesTo(before, 'role', role.key).some(({ at }) => at.key !== agent.key);
  if (isShared || role.file !== undefined) return withRolesOf(renamed, new Map([[name, role]]));
  const others = before.nodes.flatMap((other) => {
    const own = other === agent ? undefined : roleOf(before, other.name);
    return own ? [[other.name, own] as const] : [];
  });
  const moved = withRole(renamed, role.key, { ...role, key: name });
  return withRolesOf(
    mapFieldUses(moved, 'role', (used) => (used === role.key ? name : used)),
    new Map(others),
  );
}
