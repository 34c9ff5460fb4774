import { groupBy } from '../model/lookup';
import type { ElementKey } from '../model/model';
import { boxesOf, routeKeys, type Arrangement, type Route } from './arrangement';
import type { Diagram, Line } from './diagram';
import {
  boundsOf,
  boxAround,
  BoxIndex,
  centreOf,
  corners,
  overlaps,
  segmentsOf,
  type Box,
  type Point,
  type Size,
} from './geometry';

// Routes for the lines that no automatic layout has routed. They are worked out for a flow that runs down, and a flow
// that runs to the right has x and y swapped on the way in and out.

type Side = 'top' | 'bottom' | 'left' | 'right';

interface Leg {
  readonly line: Line;
  readonly from: Box;
  readonly to: Box;
  readonly label: Size;
  readonly sides: readonly [Side, Side];
}

const STUB = 18;
const LANE_STEP = 14;
const LANES_TRIED = 60;
/** No lane, with a label on it, lies further than this from the cards that it joins. */
const FURTHEST_DETOUR = LANE_STEP * LANES_TRIED + 400;
/** With more lines to route than this, each takes its first candidate: a search would hold up every edit. */
const SEARCHED_AT_MOST = 200;

function sidesFor(from: Box, to: Box): [Side, Side] {
  if (to.y >= from.y + from.height + STUB) return ['bottom', 'top'];
  if (to.x >= from.x + from.width + STUB) return ['right', 'left'];
  return to.x + to.width + STUB <= from.x ? ['left', 'right'] : ['right', 'right'];
}

/** Spreads the lines on each side of a card, in the order of where they lead, so that they neither join nor cross. */
function portsOf(legs: readonly Leg[]): Map<Leg, Point[]> {
  const ends = legs.flatMap((leg) => [
    { leg, index: 0, card: leg.line.source, side: leg.sides[0], box: leg.from, other: leg.to },
    { leg, index: 1, card: leg.line.target, side: leg.sides[1], box: leg.to, other: leg.from },
  ]);
  const ports = new Map<Leg, Point[]>(legs.map((leg) => [leg, []]));
  for (const group of groupBy(ends, ({ card, side }) => `${side} ${card}`).values()) {
    const axis = group[0]?.side === 'top' || group[0]?.side === 'bottom' ? 'x' : 'y';
    group
      .toSorted((a, b) => centreOf(a.other)[axis] - centreOf(b.other)[axis])
      .forEach(({ leg, index, side, box }, place) => {
        const share = (place + 1) / (group.length + 1);
        const x = box.x + box.width * { top: share, bottom: share, left: 0, right: 1 }[side];
        const y = box.y + box.height * { top: 0, bottom: 1, left: share, right: share }[side];
        ports.get(leg)?.splice(index, 0, { x, y });
      });
  }
  return ports;
}

/** The lanes to try, nearest first: on both sides of `start`, or only beyond it. */
function* lanesFrom(start: number, bothSides: boolean, preferred: readonly number[] = []): Generator<number> {
  yield* preferred;
  for (let step = 0; step < LANES_TRIED; step++)
    yield start + LANE_STEP * (bothSides ? Math.ceil(step / 2) * (step % 2 ? 1 : -1) : step);
}

function* candidates({ sides, label, line }: Leg, start: Point, end: Point): Generator<Required<Route>> {
  const middle = { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 };
  if (sides[0] === 'bottom') {
    const stub = Math.min(STUB, (end.y - start.y) / 3);
    const [out, into] = [start.y + stub, end.y - stub];
    for (const x of lanesFrom(middle.x, true, [end.x, start.x])) {
      const points = [start, { x: start.x, y: out }, { x, y: out }, { x, y: into }, { x: end.x, y: into }, end];
      yield { points, label: { x, y: middle.y } };
    }
    return;
  }
  const lanes = sides[0] === sides[1] ? lanesFrom(Math.max(start.x, end.x) + 28, false) : lanesFrom(middle.x, true);
  for (const x of lanes) {
    const beside = line.source === line.target ? label.width / 2 + 6 : 0;
    yield { points: [start, { x, y: start.y }, { x, y: end.y }, end], label: { x: x + beside, y: middle.y } };
  }
}

function routeLegs(legs: readonly Leg[], cards: BoxIndex, labels: BoxIndex): Map<Line, Route> {
  const routes = new Map<Line, Route>();
  const lanes = new BoxIndex();
  for (const [leg, [start, end]] of portsOf(legs)) {
    if (!start || !end) continue;
    if (legs.length > SEARCHED_AT_MOST) {
      const [direct] = candidates(leg, start, end);
      if (direct) routes.set(leg.line, { ...direct, points: corners(direct.points) });
      continue;
    }
    let best: { route: Route; label: Box; lane: Box; faults: number } | undefined;
    for (const route of candidates(leg, start, end)) {
      const segments = segmentsOf(route.points);
      const lane = segments[segments.length >> 1] ?? leg.from;
      const label = boxAround(route.label, leg.label);
      const labelClashes = leg.line.label && (cards.hit(label, 4) ?? labels.hit(label, 4) ?? lanes.hit(label, 2));
      const faults =
        (segments.some((segment) => cards.hit(segment, -1)) ? 4 : 0) +
        (labelClashes ? 2 : 0) +
        ((labels.hit(lane, 2) ?? lanes.hit(lane, 6)) ? 1 : 0);
      if (!best || faults < best.faults) best = { route, label, lane, faults };
      if (faults === 0) break;
    }
    if (!best) continue;
    if (leg.line.label) labels.add(best.label);
    lanes.add(best.lane);
    routes.set(leg.line, { ...best.route, points: corners(best.route.points) });
  }
  return routes;
}

const swap = <T extends Point>(point: T): T => ({ ...point, x: point.y, y: point.x });
const swapBox = (box: Box): Box => ({ ...swap(box), width: box.height, height: box.width });
const same = <T>(value: T): T => value;

/** A route for each line whose cards have positions: that of the last layout while it holds, else a new one. */
export function routesOf(
  diagram: Diagram,
  { direction, positions, routes: stored }: Arrangement,
  boxes: ReadonlyMap<ElementKey, Box> = boxesOf(diagram, positions),
): Map<ElementKey, Route> {
  const [turn, turnBox] = direction === 'down' ? [same, same] : [swap, swapBox];
  const keys = routeKeys(diagram.lines, positions);
  const routes = new Map<ElementKey, Route>();
  const labels: Box[] = [];
  const legs: Leg[] = [];
  diagram.lines.forEach((line, index) => {
    const [route, source, target] = [stored.get(keys[index] ?? ''), boxes.get(line.source), boxes.get(line.target)];
    if (route && (route.label || !line.label)) {
      routes.set(line.key, route);
      if (route.label && line.label) labels.push(boxAround(route.label, line.label));
    } else if (source && target) {
      const [from, to] = [turnBox(source), turnBox(target)];
      legs.push({
        line,
        from,
        to,
        label: turnBox({ x: 0, y: 0, width: 0, height: 0, ...line.label }),
        sides: sidesFor(from, to),
      });
    }
  });
  const span = boundsOf(legs.flatMap(({ from, to }) => [from, to]));
  if (!span) return routes;
  const around = turnBox(span);
  const inTheWay = (all: Iterable<Box>): BoxIndex =>
    new BoxIndex([...all].filter((box) => overlaps(box, around, FURTHEST_DETOUR)).map(turnBox));
  for (const [line, { points, label }] of routeLegs(legs, inTheWay(boxes.values()), inTheWay(labels))) {
    routes.set(line.key, { points: points.map(turn), label: label && turn(label) });
  }
  return routes;
}
