import type { ElementKey } from '../../model/model';
import type { Bundle } from '../bundles';
import type { Line } from '../diagram';
import {
  boundsOf,
  boundsOfPoints,
  boxAround,
  centreOf,
  corners,
  grown,
  overlaps,
  segmentsOf,
  type Box,
  type Direction,
  type Point,
} from '../geometry';
import { styleOf } from '../look';
import { mayShare, type Field } from './field';
import { spotNear, spotOnRoute } from './label-spots';
import { ahead, downstreamOf, HEADINGS, isLevel, portOn, portsFor, turned, type Port } from './ports';
import { runsAlong, searchRoute, type Budget } from './search';

/** The way of each branch of a bundle, and the centre of its label. */
export interface Way {
  readonly branches: readonly (readonly Point[])[];
  readonly label?: Point;
  /** No search has found it: it is the direct way, whatever lies there. */
  readonly isRough?: boolean;
}

/** First nearby and with room to spare; then further round; at last through any crack. */
const ATTEMPTS = [
  { reach: 90, least: 6, wanted: 18 },
  { reach: 500, least: 4, wanted: 12 },
  { reach: 500, least: 1, wanted: 3 },
];

/** A card that is off the straight by no more than this is entered off its middle, which is calmer than a small step. */
const MOST_SLIDE = { down: 40, right: 14 };
const BEND_FROM_CARD = 18;

/** Finds ways for the bundles that have none, one after another, each clear of what is there by then. */
export class Router {
  constructor(
    private readonly field: Field,
    private readonly boxes: ReadonlyMap<ElementKey, Box>,
    private readonly direction: Direction,
    private readonly budget: Budget,
  ) {}

  private boxOf(key: ElementKey): Box {
    return this.boxes.get(key) ?? { x: 0, y: 0, width: 0, height: 0 };
  }

  private portsOf(line: Line, end: 'source' | 'target'): Port[] {
    return portsFor(line, end, this.boxOf(line[end]), this.direction);
  }

  /** Straight, or with one step to the side: the shapes that a layout gives, the most regular first. */
  private plainRoutes(from: Box, to: Box): Point[][] {
    const heading = downstreamOf(this.direction);
    const [along, across] = isLevel(heading) ? (['x', 'y'] as const) : (['y', 'x'] as const);
    const [start, end] = [portOn(from, heading), portOn(to, turned(heading, 2))].map(({ x, y }) => ({ x, y }));
    if (!start || !end) return [];
    const gap = end[along] - start[along];
    if (gap > 0 && Math.abs(end[across] - start[across]) <= MOST_SLIDE[this.direction])
      return [[start, { ...end, [across]: start[across] }]];
    const bends = [start[along] + Math.min(BEND_FROM_CARD, Math.round(gap / 2) - 2), end[along] - BEND_FROM_CARD - 4];
    return bends.map((bend) => [start, { ...start, [along]: bend }, { ...end, [along]: bend }, end]);
  }

  private clearPlainRoute(line: Line, from: Box): Point[] | undefined {
    if (styleOf(line) !== 'flow' && line.kind !== 'anchor') return undefined;
    const to = this.boxOf(line.target);
    const isDownstream =
      this.direction === 'down' ? to.y >= from.y + from.height + 12 : to.x >= from.x + from.width + 12;
    return (isDownstream ? this.plainRoutes(from, to) : []).find((points) => {
      const { walls, lanes } = this.field.within(grown(boundsOfPoints(points), 12), (other) => mayShare(line, other));
      this.budget.steps -= 10;
      return segmentsOf(points).every(
        (segment) =>
          !walls.some((wall) => overlaps(wall, segment, wall === from || wall === to ? -1 : 10)) &&
          !lanes.some((lane) => runsAlong(segment, lane)),
      );
    });
  }

  private search(from: Port[], to: Port[], isShared: (other: Line) => boolean): Point[] | undefined {
    const span = boundsOfPoints([...from, ...to]);
    for (const { reach, ...clearance } of ATTEMPTS) {
      if (this.budget.steps <= 0) break;
      const points = searchRoute(from, to, this.field.within(grown(span, reach), isShared), clearance, this.budget);
      if (points) return points;
    }
    return undefined;
  }

  /** Routes a bundle of one branch, and leaves its label for later, when all lines are there to keep clear of. */
  routeLine({ first: line }: Bundle): Point[] | undefined {
    if (this.budget.steps <= 0) return undefined;
    const points =
      this.clearPlainRoute(line, this.boxOf(line.source)) ??
      this.search(this.portsOf(line, 'source'), this.portsOf(line, 'target'), (other) => mayShare(line, other));
    if (points) this.field.setRoute(line, points);
    return points;
  }

  /** Puts the label on the route, if it has a free place. The route is taken back if not. */
  labelRoute({ first, label }: Bundle, points: readonly Point[]): Way | undefined {
    if (!label) return { branches: [points] };
    this.field.removeRoute(first);
    const centre = spotOnRoute(points, label, (area) => this.field.within(area, () => false));
    // Who controls whom is clear from the line alone, so its word is not worth a detour.
    if (!centre && first.relation !== 'controls') return undefined;
    this.field.setRoute(first, points);
    if (centre) this.field.addLabel(boxAround(centre, label));
    return { branches: [points], label: centre };
  }

  /** Finds a place for the label first, and leads the lines through it. This is also how a fork is routed. */
  routeThroughLabel({ first, branches, label }: Bundle): Way | undefined {
    if (!label || this.budget.steps <= 0) return undefined;
    const [source, downstream] = [this.boxOf(first.source), downstreamOf(this.direction)];
    const isLoop = first.source === first.target;
    const side = isLoop ? turned(downstream, isLevel(downstream) ? 1 : 3) : downstream;
    const beside = ahead(portOn(source, side), side, 24 + (isLevel(side) ? label.width : label.height) / 2);
    const between = centreOf(boundsOf([source, this.boxOf(first.target)]) ?? source);
    const wanted = isLoop || branches.length > 1 ? beside : between;
    // A label upstream of both cards would lead its line backwards first.
    const axis = isLevel(downstream) ? 'x' : 'y';
    const earliest = Math.min(centreOf(source)[axis], centreOf(this.boxOf(first.target))[axis]);
    const centre = spotNear(
      wanted,
      label,
      (area) => this.field.within(area, () => false),
      (spot) => spot[axis] >= earliest,
    );
    this.budget.steps -= 500;
    if (!centre) return undefined;

    const box = boxAround(centre, label);
    this.field.addLabel(box);
    const sides = HEADINGS.map((heading) => portOn(box, heading, 0, isLevel(heading) === isLevel(downstream) ? 0 : 30));
    const trunk = this.search(this.portsOf(first, 'source'), sides, (other) =>
      other.source === first.source ? mayShare(first, other) : false,
    );
    const entry = sides.find(({ x, y }) => x === trunk?.at(-1)?.x && y === trunk.at(-1)?.y);
    if (!trunk || !entry) return undefined;
    const trunkLine = { ...first };
    this.field.setRoute(trunkLine, trunk);

    const exits = sides
      .filter((port) => port !== entry)
      .map((port) => ({ ...port, cost: port.heading === turned(entry.heading, 2) ? 0 : 120 }));
    const siblings = new Set<Line>();
    const routes = branches.flatMap(({ lines: [line] }) => {
      const isShared = (other: Line): boolean =>
        siblings.has(other) || (other !== trunkLine && other.target === line.target && mayShare(line, other));
      const rest =
        (entry.heading === turned(downstream, 2) ? this.clearPlainRoute({ ...line, source: '' }, box) : undefined) ??
        this.search(exits, this.portsOf(line, 'target'), isShared);
      if (!rest) return [];
      siblings.add(line);
      this.field.setRoute(line, rest);
      return [corners([...trunk, centre, ...rest])];
    });
    return routes.length === branches.length ? { branches: routes, label: centre } : undefined;
  }

  roughWay({ first, branches, label }: Bundle): Way {
    const from = this.boxOf(first.source);
    const routes = branches.map(({ target }) => this.plainRoutes(from, this.boxOf(target))[0] ?? []);
    const centre = label && centreOf(segmentsOf(routes[0] ?? []).at(-1) ?? from);
    return { branches: routes, label: centre, isRough: true };
  }
}
