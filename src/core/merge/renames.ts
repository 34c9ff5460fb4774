// A rename that one side made is made in the other two versions as well. What is left to merge then agrees on names.
import { memoizeWeak } from '../base/memoize';
import type { ThreeVersions } from '../base/three-way';
import { renameNode } from '../commands/nodes';
import { renameEnumValue, renameField } from '../commands/schema-renames';
import { renameSchema } from '../commands/schemas';
import { align } from '../diff/align';
import { applyCommand } from '../document/apply-command';
import { renamesInSchemas } from '../meaning/references/renames';
import { isRefusal, refuse, type Command } from '../model/command';
import type { Topology } from '../model/model';
import type { Reading } from '../model/reading';
import { below } from '../model/schema/targets';
import { otherSide, SIDES, type Side } from './sides';

const SORTS = ['nodes', 'schemas'] as const;
type Sort = (typeof SORTS)[number];

const named = (topology: Topology, sort: Sort, name: string): { readonly key: string } | undefined =>
  topology[sort].find((element) => element.name === name);

/** From old name to new, as a review pairs them. */
function findRenames(base: Reading, side: Reading): Record<Sort, Map<string, string>> {
  const hasLostName = SORTS.some((sort) => {
    const names = new Set(side.topology[sort].map(({ name }) => name));
    return base.topology[sort].some(({ name }) => !names.has(name));
  });
  const origins = hasLostName ? align(base, side).origins : undefined;
  const of = (sort: Sort): Map<string, string> =>
    new Map(
      side.topology[sort].flatMap(({ key, name }) => {
        const old = origins?.get(key)?.name ?? name;
        return old === name ? [] : [[old, name]];
      }),
    );
  return { nodes: of('nodes'), schemas: of('schemas') };
}

const renamesBy = memoizeWeak((base: Reading) => memoizeWeak((side: Reading) => findRenames(base, side)));

const rename =
  (sort: Sort, from: string, to: string): Command =>
  (topology) => {
    const key = named(topology, sort, from)?.key;
    if (key === undefined) return refuse(`Nothing is named "${from}".`);
    return (sort === 'nodes' ? renameNode : renameSchema)(key, to)(topology);
  };

export interface Renamed {
  readonly versions: ThreeVersions<Reading>;
  /** The new names of what one side renamed and the other removed. */
  readonly disputed: readonly string[];
}

/** The renames of nodes and schemas that the merge goes by. They are guesses, so the user should hear of them. */
export const renamesOnEitherSide = (versions: ThreeVersions<Reading>): [from: string, to: string][] =>
  SIDES.flatMap((side) => Object.values(renamesBy(versions.base)(versions[side])).flatMap((names) => [...names]));

/** Of two new names for one thing, that of `winner` is used. */
export function withNamesAgreed(original: ThreeVersions<Reading>, winner: Side): Renamed {
  let versions = original;
  const disputed: string[] = [];

  /** Makes a rename of `side` in the base and in the other side, or in neither if one of them refuses. */
  function follow(side: Side, inBase: Command, inOther: Command | undefined): boolean {
    const other = otherSide(side);
    const followed = inOther ? applyCommand(versions[other], inOther) : { reading: versions[other] };
    const base = isRefusal(followed) ? followed : applyCommand(versions.base, inBase);
    if (isRefusal(followed) || isRefusal(base)) return false;
    versions = { ...versions, base: base.reading, [other]: followed.reading };
    return true;
  }

  const renamesOf = (side: Side): Record<Sort, Map<string, string>> => {
    const { nodes, schemas } = renamesBy(original.base)(original[side]);
    // Copies, since this pass may drop some and the other pass needs them all.
    return { nodes: new Map(nodes), schemas: new Map(schemas) };
  };
  const renames = { mine: renamesOf('mine'), theirs: renamesOf('theirs') };
  const loser = otherSide(winner);
  const sides = [winner, loser];
  for (const sort of SORTS) {
    const claimed = new Map([...renames[winner][sort]].map(([from, to]) => [to, from]));
    // Where the two gave one name to different things, the loser's keeps its old name, so that both things stay.
    for (const [from, to] of renames[loser][sort]) {
      if ((claimed.get(to) ?? from) === from) continue;
      const undone = applyCommand(versions[loser], rename(sort, to, from));
      if (isRefusal(undone)) continue;
      versions = { ...versions, [loser]: undone.reading };
      renames[loser][sort].delete(from);
    }
  }
  for (const side of sides) {
    for (const sort of SORTS) {
      for (const [from, to] of renames[side][sort]) {
        const rival = renames[otherSide(side)][sort].get(from);
        if (rival !== undefined && side !== winner) continue;
        const isRemoved = !named(versions[otherSide(side)].topology, sort, rival ?? from);
        const inOther = isRemoved ? undefined : rename(sort, rival ?? from, to);
        if (follow(side, rename(sort, from, to), inOther) && isRemoved) disputed.push(to);
      }
    }
  }

  for (const side of sides) {
    const inside = renamesInSchemas(versions.base.topology, versions[side].topology);
    // The innermost come first, while the path to them still has the old names.
    for (const { kind, owner, from, to } of inside.toSorted((a, b) => b.owner.path.length - a.owner.path.length)) {
      const command =
        kind === 'field'
          ? renameField(below(owner, 'properties', String(from)), String(to))
          : renameEnumValue(owner, from, to);
      follow(side, command, command);
    }
  }
  return { versions, disputed };
}
