import type { KnownRuleId } from '@core/model/finding';

const CAUSES: readonly KnownRuleId[] = ['syntax', 'linked-syntax', 'unknown-node'];

function rank(rule: string): number {
  const index = CAUSES.findIndex((cause) => cause === rule);
  return index < 0 ? CAUSES.length : index;
}

/** Syntax errors, then unknown nodes, then the rest as they were: other errors often only follow from those. */
export const causesFirst = <T extends { readonly rule: string }>(problems: readonly T[]): T[] =>
  problems.toSorted((a, b) => rank(a.rule) - rank(b.rule));
