import { printLiteral } from '../condition';
import { asArray, member } from '../json';
import type { Topology } from '../model';
import { enumIndex } from './enums';
import { kindOf } from './kinds';
import { partAt } from './targets';
import { allConditions, usersOfSchema, type ConditionUse, type Use } from './usage';

function conditionFault(topology: Topology, { condition, fields, tested }: ConditionUse): string | undefined {
  const { path, operator, value } = condition;
  if (!tested) return `"${path[fields.length] ?? path.at(-1)}" would be gone`;
  const schema = partAt(topology, tested);
  const kind = kindOf(schema);
  if (kind === 'any' || kind === 'custom') return undefined;
  const listed = kind === 'enum' ? enumIndex(asArray(member(schema, 'enum'))) : undefined;
  const types = listed?.types ?? [kind === 'integer' ? 'number' : kind];
  if (operator !== '==' && operator !== '!=')
    return types.includes('number') ? undefined : `${operator} needs a number`;
  if (listed ? listed.values.has(value) : types.includes(typeof value)) return undefined;
  return `"${path.at(-1)}" could never be ${printLiteral(value)}`;
}

/** What works in `before` and would not in `after`, each with the reason. Elements are paired by key. */
export function breakage(before: Topology, after: Topology): Use[] {
  const sound = new Set(
    allConditions(before)
      .filter((use) => !conditionFault(before, use))
      .map(({ key }) => key),
  );
  const conditions = allConditions(after).flatMap((use) => {
    const fault = sound.has(use.key) && conditionFault(after, use);
    return fault ? [{ key: use.key, label: `${use.label}: ${fault}` }] : [];
  });
  const kept = new Set(after.schemas.map(({ key }) => key));
  const users = before.schemas
    .filter(({ key }) => !kept.has(key))
    .flatMap((gone) => usersOfSchema(before, gone.name).filter(({ key }) => key !== gone.key))
    .map(({ key, label }) => ({ key, label: `${label} would lose its type` }));
  return [...users, ...conditions];
}
