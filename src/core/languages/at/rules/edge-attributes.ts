import { sequence } from '../../../model/command';
import { quoted } from '../../../base/text/wording';
import { entryAt, textAt } from '../../../model/entries';
import { edgesFrom, groupBy } from '../../../model/lookup';
import type { Place } from '../../../model/place';
import { blocksOfKind, placeIn, titleOf } from '../../../meaning/blocks';
import { flowOf } from '../../../meaning/flow';
import type { Fix } from '../../../model/finding';
import { fix, removeValue, setValue } from '../../../checks/repairs';
import type { Rule } from '../../../checks/rule';
import { boundFixes } from '../../../checks/rules/graph';

export const loneRace: Rule = {
  id: 'lone-race',
  severity: 'error',
  codes: ['V41'],
  summary: 'An edge has `race`, but is the only one that leaves its source.',
  *check(topology) {
    for (const { key, from, entries } of topology.edges) {
      if (!entryAt(entries, 'race') || edgesFrom(topology, from).length > 1) continue;
      const at = { key, path: ['race'] };
      const message = `A race needs at least two edges from ${quoted(from)}, and this is the only one.`;
      yield { at, code: 'V41', message, fixes: [fix('Remove "race"', removeValue(at))] };
    }
  },
};

export const badReflection: Rule = {
  id: 'bad-reflection',
  severity: 'error',
  codes: ['V62'],
  summary: 'A `reflection` edge has no `max`, or (a warning) closes no loop.',
  *check(topology) {
    for (const edge of topology.edges) {
      if (!entryAt(edge.entries, 'reflection')) continue;
      const common = { at: { key: edge.key, path: ['reflection'] }, code: 'V62', node: null };
      if (edge.max === undefined)
        yield { ...common, message: 'A reflection is a loop, so it needs a max.', fixes: boundFixes(edge) };
      if (flowOf(topology).reaches(edge.to, edge.from)) continue;
      const message = `A reflection should lead back, but no path goes from ${quoted(edge.to)} to ${quoted(edge.from)}.`;
      yield { ...common, severity: 'warning', message, fixes: [fix('Remove "reflection"', removeValue(common.at))] };
    }
  },
};

type Share = readonly [at: Place, weight: number];

const sumOf = (shares: readonly Share[]): number => shares.reduce((sum, [, weight]) => sum + weight, 0);
const isWhole = (shares: readonly Share[]): boolean => !(Math.abs(sumOf(shares) - 1) > 0.01);
const rounded = (weight: number): string => String(Number(weight.toFixed(4)));

function rescale(shares: readonly Share[]): Fix | undefined {
  const sum = sumOf(shares);
  if (shares.some(([, weight]) => !(weight / sum >= 0.001))) return undefined;
  return fix(
    'Scale the weights so that they add up to 1',
    sequence(...shares.map(([at, weight]) => setValue(at, rounded(weight / sum)))),
  );
}

export const badWeights: Rule = {
  id: 'bad-weights',
  severity: 'warning',
  codes: ['V61', 'V77'],
  summary:
    "The weights of a node's edges, or of an agent's variants, do not add up to 1. An edge's weight of 0 or above 1 is an error.",
  *check(topology) {
    const weighted = topology.edges.filter(({ entries }) => /^\d/.test(textAt(entries, 'weight') ?? ''));
    for (const [from, edges] of groupBy(weighted, (edge) => edge.from)) {
      const shares = edges.map(({ key, entries }): Share => [
        { key, path: ['weight'] },
        Number.parseFloat(textAt(entries, 'weight') ?? ''),
      ]);
      const fixes = [rescale(shares)];
      for (const [at, weight] of shares) {
        if (weight <= 0 || weight > 1)
          yield {
            at,
            code: 'V61',
            severity: 'error',
            message: `A weight is a share above 0 and up to 1, not ${weight}.`,
            fixes,
          };
      }
      const message = `The weights of the edges from ${quoted(from)} add up to ${rounded(sumOf(shares))}, not 1.`;
      if (shares[0] && !isWhole(shares)) yield { at: shares[0][0], code: 'V61', message, fixes };
    }
    const variants = groupBy(blocksOfKind(topology, 'variant'), ({ key }) => key);
    for (const agent of blocksOfKind(topology, 'agent')) {
      const shares = variants
        .get(agent.key)
        ?.map((variant): Share => [
          placeIn(variant, 'weight'),
          Number.parseFloat(textAt(variant.entries, 'weight') ?? '0'),
        ]);
      if (!shares || isWhole(shares)) continue;
      const message = `${titleOf(agent)} has variants whose weights add up to ${rounded(sumOf(shares))}, not 1.`;
      yield { at: placeIn(agent, 'variants'), code: 'V77', message, fixes: [rescale(shares)] };
    }
  },
};
