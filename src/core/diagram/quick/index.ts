// A layered layout in time that grows little faster than the graph. ELK draws a tidier picture, but takes seconds at a
// thousand nodes. It is worked out for a flow that runs down, and turned for one that runs to the right.
import { groupBy } from '../../model/lookup';
import { routeKeys, type Arrangement, type Route } from '../arrangement';
import type { Diagram, Line } from '../diagram';
import { corners, type Direction, type Point, type Size } from '../geometry';
import { rowsOf, thinned, type Rows, type Slot } from './rows';
import { spread } from './spread';

/** The part of a line between two neighbouring rows. It runs across on a track of its own. */
interface Step {
  readonly upper: Slot;
  readonly lower: Slot;
  from: number;
  to: number;
  track: number;
}

const MARGIN = 16;
const TRACK = 10;
/** More steps than this side by side share their tracks. */
const MOST_TRACKS = 60;

const endOf = (slot: Slot | undefined): number => (slot ? slot.x + slot.width / 2 : 0);

const isCard = ({ row, width }: Slot): boolean => row % 2 === 0 && width > 0;

/** The steps of each line, and all of them. The branches of a fork share the step to their label. */
function stepsAlong(paths: Rows['paths']): { stepsOf: Map<Line, Step[]>; steps: Step[] } {
  const steps: Step[] = [];
  const intoLabel = new Map<Slot, Step>();
  function stepBetween(upper: Slot, lower: Slot): Step {
    const shared = lower.above.length > 1 && lower.row % 2 === 1;
    const known = shared && intoLabel.get(lower);
    if (known) return known;
    const step = { upper, lower, from: upper.x, to: lower.x, track: 0 };
    if (shared) intoLabel.set(lower, step);
    steps.push(step);
    return step;
  }
  const stepsOf = new Map<Line, Step[]>();
  for (const [line, path] of paths)
    stepsOf.set(
      line,
      path.slice(1).map((lower, index) => stepBetween(path[index] ?? lower, lower)),
    );
  return { stepsOf, steps };
}

/** Spreads the ends of the steps along each card, and straightens those that can run straight. */
function placeEnds(steps: readonly Step[]): void {
  for (const [end, side, far] of [
    ['from', 'upper', 'lower'],
    ['to', 'lower', 'upper'],
  ] as const) {
    const atCards = steps.filter((step) => isCard(step[side]));
    for (const [slot, own] of groupBy(atCards, (step) => step[side])) {
      const share = slot.width / own.length;
      own
        .toSorted((a, b) => a[far].x - b[far].x)
        .forEach((step, index) => {
          const middle = slot.x - slot.width / 2 + share * (index + 0.5);
          step[end] = Math.round(Math.abs(step[far].x - middle) < 0.4 * share ? step[far].x : middle);
        });
    }
  }
}

/** Returns how many tracks the steps between two rows need. */
function assignTracks(steps: readonly Step[]): number {
  const usedUpTo: number[] = [];
  const left = ({ from, to }: Step): number => Math.min(from, to);
  steps
    .filter(({ from, to }) => from !== to)
    .toSorted((a, b) => left(a) - left(b))
    .forEach((step, index) => {
      const free = usedUpTo.findIndex((end) => end + TRACK < left(step));
      step.track = free >= 0 ? free : usedUpTo.length < MOST_TRACKS ? usedUpTo.length : index % MOST_TRACKS;
      usedUpTo[step.track] = Math.max(step.from, step.to);
    });
  return usedUpTo.length;
}

export function quickLayout(flow: Diagram, direction: Direction): Arrangement {
  const diagram = thinned(flow);
  const isDown = direction === 'down';
  const point = (x: number, y: number): Point =>
    isDown ? { x: Math.round(x), y: Math.round(y) } : { x: Math.round(y), y: Math.round(x) };
  const { rows, cards, paths, labels, gutters } = rowsOf(diagram, (size): Size =>
    isDown ? size : { width: size.height, height: size.width },
  );
  spread(rows);
  const edge = rows.reduce((most, row) => Math.max(most, endOf(row.at(-1))), 0);
  gutters.forEach((lane, index) => lane.forEach((slot) => (slot.x = Math.round(edge) + MARGIN + TRACK * index)));

  const { stepsOf, steps } = stepsAlong(paths);
  placeEnds(steps);
  const stepsBelow = groupBy(steps, ({ upper }) => upper.row);
  let top = 0;
  const bands = rows.map((row, index) => {
    const height = row.reduce((most, slot) => Math.max(most, slot.height), 0);
    const band = { middle: top + height / 2, firstTrack: top + height + MARGIN };
    top = band.firstTrack + TRACK * Math.max(0, assignTracks(stepsBelow.get(index) ?? []) - 1) + MARGIN;
    return band;
  });
  const middleOf = ({ row }: Slot): number => bands[row]?.middle ?? 0;

  const positions = new Map(
    [...cards].map(([key, slot]) => [key, point(slot.x - slot.width / 2, middleOf(slot) - slot.height / 2)]),
  );
  const keys = routeKeys(diagram.lines, positions);
  const routes = new Map<string, Route>();
  diagram.lines.forEach((line, index) => {
    const own = stepsOf.get(line) ?? [];
    const [first, last] = [own[0], own.at(-1)];
    if (!first || !last) return;
    const turns = [point(first.from, middleOf(first.upper) + first.upper.height / 2)];
    for (const { upper, from, to, track } of own) {
      const y = (bands[upper.row]?.firstTrack ?? 0) + TRACK * track;
      if (from !== to) turns.push(point(from, y), point(to, y));
    }
    turns.push(point(last.to, middleOf(last.lower) - last.lower.height / 2));
    const points = corners(turns);
    const label = labels.get(line);
    routes.set(keys[index] ?? '', {
      points: line.back ? points.toReversed() : points,
      label: label && {
        ...point(label.slot.x, middleOf(label.slot)),
        width: label.size.width,
        height: label.size.height,
      },
    });
  });
  return { direction, positions, routes };
}
