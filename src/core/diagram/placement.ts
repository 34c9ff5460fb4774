import { groupBy } from '../model/lookup';
import type { ElementKey } from '../model/model';
import { boxesOf, type Arrangement } from './arrangement';
import { placeAside } from './aside';
import { isSatellite, type Card, type Diagram } from './diagram';
import { placedBy } from './routes';
import { boundsOf, boxAround, BoxIndex, centreOf, type Box, type Direction, type Point } from './geometry';

const GAP = { along: 72, across: 40 };

const identity = ({ kind, name }: Card): string => `${kind} ${name}`;

function pairInOrder(before: readonly Card[], after: readonly Card[]): [Card, Card][] {
  const shorter = Math.min(before.length, after.length);
  const isSame = (a?: Card, b?: Card): boolean => !!a && a.name === b?.name && a.kind === b.kind;
  let [head, tail] = [0, 0];
  while (head < shorter && isSame(before[head], after[head])) head++;
  while (head + tail < shorter && isSame(before.at(-1 - tail), after.at(-1 - tail))) tail++;

  const pairs: [Card | undefined, Card][] = after.map((card, index) => [
    index < head ? before[index] : index >= after.length - tail ? before.at(index - after.length) : undefined,
    card,
  ]);
  const waiting = groupBy(before.slice(head, before.length - tail).toReversed(), identity);
  for (const pair of pairs) pair[0] ??= waiting.get(identity(pair[1]))?.pop();
  const [gone, added] = [[...waiting.values()].flat(), pairs.filter(([old]) => !old)];
  if (gone.length === 1 && added.length === 1 && added[0]) added[0][0] = gone[0];
  return pairs.filter((pair): pair is [Card, Card] => pair[0] !== undefined);
}

/**
 * Which card became which when the text changed. One gone and one new is a rename. It goes by order before keys,
 * because a name that is being retyped may pass through another node's name, and then their keys swap.
 */
export function followCards(before: readonly Card[], after: readonly Card[]): Map<ElementKey, ElementKey> {
  const pairs = [true, false].flatMap((declared) => {
    const isOfSort = ({ kind }: Card): boolean => !isSatellite(kind) && (kind !== 'missing') === declared;
    return pairInOrder(before.filter(isOfSort), after.filter(isOfSort));
  });
  return new Map(pairs.map(([old, card]) => [old.key, card.key]));
}

/** The free place nearest to `wanted`, looking across the direction of flow. */
export function freePlace(wanted: Box, taken: BoxIndex, direction: Direction): Point {
  const [axis, step] =
    direction === 'down' ? (['x', wanted.width + GAP.across] as const) : (['y', wanted.height + GAP.across] as const);
  // Strides lengthen, so that placing many cards in one row does not take quadratic time.
  for (let tried = 0; ; tried += 1 + 2 * Math.floor(tried / 16)) {
    const box = { ...wanted, [axis]: wanted[axis] + step * Math.ceil(tried / 2) * (tried % 2 ? 1 : -1) };
    if (!taken.hit(box, 16)) return { x: Math.round(box.x), y: Math.round(box.y) };
  }
}

/** The box one layer after (`sign` 1) or before (-1) `anchor`. */
export function boxNextTo(anchor: Box, size: Pick<Box, 'width' | 'height'>, direction: Direction, sign = 1): Box {
  const { x, y } = centreOf(anchor);
  return direction === 'down'
    ? boxAround({ x, y: y + sign * ((anchor.height + size.height) / 2 + GAP.along) }, size)
    : boxAround({ x: x + sign * ((anchor.width + size.width) / 2 + 2 * GAP.along), y }, size);
}

/** Each new step goes after the step before it, or before the one after it. */
function placeSteps(
  unplaced: readonly Card[],
  diagram: Diagram,
  { positions, direction }: Arrangement,
): Map<ElementKey, Point> {
  const placed = new Map<ElementKey, Point>();
  const flow = diagram.lines.filter(({ kind }) => kind !== 'relation');
  const boxes = boxesOf(diagram, positions);
  const taken = new BoxIndex(boxes.values());
  const bounds = boundsOf(boxes.values());
  const [entering, leaving] = [groupBy(flow, (line) => line.target), groupBy(flow, (line) => line.source)];
  for (const card of unplaced) {
    const before = entering
      .get(card.key)
      ?.map(({ source }) => boxes.get(source))
      .find(Boolean);
    const after = leaving
      .get(card.key)
      ?.map(({ target }) => boxes.get(target))
      .find(Boolean);
    const anchor = before ?? after ?? bounds;
    const { width, height } = card;
    const wanted = anchor
      ? boxNextTo(anchor, card, direction, !before && after ? -1 : 1)
      : { x: 0, y: 0, width, height };
    const position = freePlace(wanted, taken, direction);
    const box = { ...position, width, height };
    placed.set(card.key, position);
    boxes.set(card.key, box);
    taken.add(box);
  }
  return placed;
}

/** Positions for the cards that have none, each next to a neighbour. No other card moves. */
export function placeNewCards(diagram: Diagram, arrangement: Arrangement): Map<ElementKey, Point> {
  const unplaced = diagram.cards.filter(({ key }) => !arrangement.positions.has(key));
  if (unplaced.length === 0) return new Map();
  const steps = placeSteps(
    unplaced.filter(({ kind }) => !isSatellite(kind)),
    diagram,
    arrangement,
  );
  const satellites = unplaced.filter(({ kind }) => isSatellite(kind));
  if (satellites.length === 0) return steps;
  const placed = placedBy(diagram, { ...arrangement, positions: new Map([...arrangement.positions, ...steps]) });
  return new Map([...steps, ...placeAside(satellites, diagram, placed, arrangement.direction)]);
}
