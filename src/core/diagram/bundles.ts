import { memoizeWeak } from '../base/memoize';
import { groupBy } from '../model/lookup';
import type { ElementKey } from '../model/model';
import type { Line } from './diagram';
import type { Box, Point, Size } from './geometry';
import { styleOf } from './look';

/** The lines of a bundle that end at one card. They share their whole way. */
export interface Branch {
  readonly target: ElementKey;
  readonly lines: readonly [Line, ...Line[]];
}

/**
 * Lines that are drawn as one. Several conditions between one pair of cards share a line, with their labels stacked.
 * One condition that leads to several cards is a fork, with its label before the branches part.
 */
export interface Bundle {
  /** Stands for all of its lines in source, kind and direction. */
  readonly first: Line;
  readonly branches: readonly Branch[];
  /** The size of the stack of labels. Those of the first branch are drawn, as every branch has the same. */
  readonly label?: Size;
}

const alone = (line: Line): Bundle => ({
  first: line,
  branches: [{ target: line.target, lines: [line] }],
  label: line.label,
});

function bundleOf(lines: readonly Line[]): Bundle[] {
  const branches = [...groupBy(lines, ({ target }) => target)].flatMap(([target, [first, ...rest]]): Branch[] =>
    first ? [{ target, lines: [first, ...rest] }] : [],
  );
  const stacked = branches[0]?.lines;
  if (!stacked) return [];
  const label = {
    width: stacked.reduce((most, line) => Math.max(most, line.label?.width ?? 0), 0),
    height: stacked.reduce((sum, line) => sum + (line.label?.height ?? 0), 0),
  };
  return [{ first: stacked[0], branches, label }];
}

/** The labelled lines that leave one card. */
function bundlesFrom(lines: readonly Line[]): Bundle[] {
  const repeats = new Map<string, number>();
  const forks = groupBy(lines, (line) => {
    const mayFork = !line.back && line.source !== line.target;
    const saying = JSON.stringify([styleOf(line), line.label?.rows, mayFork || line.target]);
    // An edge that is written twice gets a label each time, so that both can be seen and selected.
    const count = repeats.get(saying + line.target) ?? 0;
    repeats.set(saying + line.target, count + 1);
    return saying + count;
  });
  const alike = groupBy(forks.values(), (fork) =>
    JSON.stringify(fork.map((line) => styleOf(line) + line.target).toSorted()),
  );
  return [...alike.values()].flatMap((group) => bundleOf(group.flat()));
}

/** In the order of their first lines. */
export const bundlesOf = memoizeWeak((lines: readonly Line[]): readonly Bundle[] => {
  const labelled = groupBy(
    lines.filter(({ label }) => label),
    ({ source }) => source,
  );
  const byFirst = new Map<Line, Bundle>();
  for (const own of labelled.values())
    for (const bundle of own.length === 1 ? own.map(alone) : bundlesFrom(own)) byFirst.set(bundle.first, bundle);
  return lines.flatMap((line) => (line.label ? (byFirst.get(line) ?? []) : alone(line)));
});

/** Where each label of the stack is, for a stack around `centre`. */
export function stackedLabels({ branches, label }: Bundle, centre: Point): Box[] {
  if (!label) return [];
  let y = centre.y - label.height / 2;
  return (branches[0]?.lines ?? []).map((line) => {
    const box = { x: centre.x - label.width / 2, y, width: label.width, height: line.label?.height ?? 0 };
    y += box.height;
    return box;
  });
}
