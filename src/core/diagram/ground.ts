// The search for one card's place among what is placed already. It weighs the lines that the card would need from there.
import type { Card, Line } from './diagram';
import { zoomToFit } from './fit';
import {
  boundsOf,
  boxAround,
  BoxIndex,
  centreOf,
  grown,
  segmentsOf,
  type Box,
  type Direction,
  type Point,
} from './geometry';
import { ahead, downstreamOf, HEADINGS, isLevel, portOn, turned, type Heading } from './routing/ports';

export const GAP = { card: 22, line: 14, beside: 48, above: 36, loose: 64 };
const MOST_LANES = 3;
const DISTANCES = [0, 30, 60, 110, 170, 240, 320, 420];
/** In lengths of the card itself. */
const SHIFTS = [0, 0.5, -0.5, 1, -1, 1.5, -1.5, 2, -2, 3, -3];
/** Each is as bad as a line that is longer by so much. */
const COST = {
  bend: 45,
  crossing: 70,
  detour: 220,
  offFlank: 35,
  againstReading: 25,
  onWay: 150,
  wholeView: 4000,
  lateness: 0.8,
};

export interface Partner {
  readonly box: Box;
  readonly line: Line;
  /** The card starts this one, which is a first step, and so belongs before it. */
  readonly isLed: boolean;
  /** The line runs to this one. */
  readonly isTarget: boolean;
}

/** What is placed so far. */
export class Ground {
  private readonly taken = new BoxIndex();
  private readonly solid = new BoxIndex();
  private readonly lines = new BoxIndex();
  /** Where the lines of the cards that were placed here are likely to run. Those of one relation may run together. */
  private readonly ways = new Map<Line['relation'], BoxIndex>();
  bounds: Box | undefined;

  private add(box: Box, margin: number): void {
    this.taken.add(grown(box, margin));
    this.bounds = boundsOf([this.bounds ?? box, box]);
  }

  addCard(box: Box): void {
    this.add(box, GAP.card - 1);
    this.solid.add(box);
  }

  addLabel(box: Box): void {
    this.add(box, GAP.line);
    this.solid.add(box);
  }

  addLine(segment: Box): void {
    this.add(segment, GAP.line);
    this.lines.add(grown(segment, 1));
  }

  addWay({ relation }: Line, segment: Box): void {
    const ways = this.ways.get(relation) ?? new BoxIndex();
    ways.add(grown(segment, 6));
    this.ways.set(relation, ways);
  }

  isFree(box: Box): boolean {
    return !this.taken.hit(box);
  }

  costOfStanding(box: Box): number {
    return [...this.ways.values()].some((ways) => ways.hit(box)) ? COST.onWay : 0;
  }

  costOfPassing({ relation }: Line, segment: Box): number {
    const crosses =
      this.lines.hit(grown(segment, 1)) ||
      [...this.ways].some(([other, ways]) => other !== relation && ways.hit(grown(segment, 1)));
    return (this.solid.hit(grown(segment, 2)) ? COST.detour : 0) + (crosses ? COST.crossing : 0);
  }

  /** How much smaller the first view would be with the box in it, from 0 to 1. Above a zoom of 1 there is room to spare. */
  lossWith(box: Box): number {
    const [before, after] = [this.bounds ?? box, boundsOf([this.bounds ?? box, box]) ?? box];
    return 1 - Math.min(1, zoomToFit(after)) / Math.min(1, zoomToFit(before));
  }
}

/** Places on the four sides of a partner, nearer and further, in line with it and shifted. */
function* placesAround(card: Card, { box, line }: Partner, lines: number): Generator<Box> {
  // Each further line needs a lane of its own between the two.
  const lanes = GAP.line * Math.min(lines - 1, MOST_LANES);
  for (const heading of HEADINGS) {
    const [along, across] = isLevel(heading) ? (['width', 'height'] as const) : (['height', 'width'] as const);
    const least =
      (isLevel(heading) ? GAP.beside + lanes : GAP.above) + (line.label ? line.label[along] + 8 : 0) + card[along] / 2;
    for (const distance of DISTANCES) {
      const inLine = ahead(portOn(box, heading), heading, least + distance);
      for (const shift of SHIFTS)
        yield boxAround(ahead(inLine, isLevel(heading) ? 1 : 0, shift * (card[across] + GAP.card)), card);
    }
  }
}

interface Way {
  readonly segments: readonly Box[];
  /** Without what lies in its way. */
  readonly cost: number;
}

/** Lines end this far from their cards here, so that those do not count as in their way. */
const CLEAR = 8;

/** The lines with no more than two bends from a partner to a place. */
function waysTo(place: Box, { box, line: { label }, isLed, isTarget }: Partner, direction: Direction): Way[] {
  const upstream = turned(downstreamOf(direction), 2);
  const [from, to] = [centreOf(box), centreOf(place)];
  const towards: readonly Heading[] = [to.x > from.x ? 0 : 2, to.y > from.y ? 1 : 3];
  return towards.flatMap((heading) => {
    const start = ahead(portOn(box, heading), heading, CLEAR);
    const end = ahead(portOn(place, turned(heading, 2)), heading, -CLEAR);
    const [along, across] = isLevel(heading) ? (['x', 'y'] as const) : (['y', 'x'] as const);
    const sign = heading < 2 ? 1 : -1;
    const isWanted = isLed ? heading === upstream : isLevel(heading) !== isLevel(upstream);
    const way = (...points: Point[]): Way => {
      const segments = segmentsOf(points);
      const length = segments.reduce((sum, { width, height }) => sum + width + height, 0);
      // The router bends where it likes, so only a straight line is sure to have room for its label.
      const holdsLabel =
        !label || (points.length === 2 && length >= label[isLevel(heading) ? 'width' : 'height'] + GAP.line);
      // What acts on the flow stands to the left of it or above, and what the flow uses on the other side.
      const isInOrder = isTarget === heading >= 2;
      const faults =
        (isWanted ? 0 : COST.offFlank) + (holdsLabel ? 0 : COST.detour) + (isInOrder ? 0 : COST.againstReading);
      return { segments, cost: length + COST.bend * (points.length - 2) + faults };
    };
    const isAhead = sign * (end[along] - start[along]) > GAP.line;
    if (Math.abs(to[across] - from[across]) < 1)
      return isAhead ? [way(start, { ...end, [across]: start[across] })] : [];
    const turn = towards.find((other) => other !== heading) ?? heading;
    const side = ahead(portOn(place, turned(turn, 2)), turn, -CLEAR);
    const middle = (start[along] + end[along]) / 2;
    const isBeside =
      sign * (side[along] - start[along]) > 0 && (turn < 2 ? 1 : -1) * (side[across] - start[across]) > 0;
    return [
      ...(isBeside ? [way(start, { ...start, [along]: side[along] }, side)] : []),
      ...(isAhead ? [way(start, { ...start, [along]: middle }, { ...end, [along]: middle }, end)] : []),
    ];
  });
}

/** The gap between two boxes, which no line between them is shorter than. */
const gapBetween = (a: Box, b: Box): number =>
  Math.max(0, a.x - b.x - b.width, b.x - a.x - a.width) + Math.max(0, a.y - b.y - b.height, b.y - a.y - a.height);

/** The place, and for each partner the segments of the line to it. */
export function bestPlace(
  card: Card,
  partners: readonly Partner[],
  ground: Ground,
  direction: Direction,
): { readonly place: Box; readonly ways: readonly (readonly Box[])[] } | undefined {
  const meanOf = (costs: readonly number[]): number => costs.reduce((sum, cost) => sum + cost, 0) / costs.length;
  const axis = direction === 'down' ? 'y' : 'x';
  const earliest = Math.min(...partners.map(({ box }) => box[axis]));
  const candidates = partners
    .flatMap((partner) => [...placesAround(card, partner, partners.length)])
    .map((place) => {
      // One who controls others is looked for beside the first of them.
      const lateness = card.kind === 'orchestrator' ? COST.lateness * Math.max(0, place[axis] - earliest) : 0;
      const loss = COST.wholeView * ground.lossWith(place) + lateness;
      return { place, loss, atLeast: loss + meanOf(partners.map(({ box }) => gapBetween(box, place))) - 2 * CLEAR };
    })
    .toSorted((a, b) => a.atLeast - b.atLeast);
  let best: { place: Box; ways: (readonly Box[])[]; cost: number } | undefined;
  for (const { place, loss, atLeast } of candidates) {
    if (best && atLeast >= best.cost) break;
    if (!ground.isFree(place)) continue;
    const ways = partners.map((partner) =>
      waysTo(place, partner, direction)
        .map(({ segments, cost }) => ({
          segments,
          cost: segments.reduce((sum, part) => sum + ground.costOfPassing(partner.line, part), cost),
        }))
        .reduce((one, other) => (other.cost < one.cost ? other : one), {
          segments: [],
          cost: gapBetween(partner.box, place) + 3 * COST.detour,
        }),
    );
    const cost = loss + ground.costOfStanding(place) + meanOf(ways.map((way) => way.cost));
    if (cost < (best?.cost ?? Infinity)) best = { place, cost, ways: ways.map(({ segments }) => segments) };
  }
  return best;
}
