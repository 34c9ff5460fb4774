import type { Arrangement } from '@core/diagram/arrangement';
import type { Diagram } from '@core/diagram/diagram';
import type { Point } from '@core/diagram/geometry';
import { placeNewCards } from '@core/diagram/placement';
import { clearedOfOthers, pushedByGrowth } from '@core/diagram/room';
import type { ElementKey } from '@core/model/model';
import { newId } from './ids';
import type { Placement } from './state';

type Placed = Arrangement<Placement>;

export function withPositions(arrangement: Placed, points: Iterable<readonly [ElementKey, Point]>): Placed {
  let positions: Map<ElementKey, Placement> | undefined;
  for (const [key, { x, y }] of points) {
    const old = arrangement.positions.get(key);
    if (old?.x === Math.round(x) && old.y === Math.round(y)) continue;
    positions ??= new Map(arrangement.positions);
    positions.set(key, { id: old?.id ?? newId(), x: Math.round(x), y: Math.round(y) });
  }
  return positions ? { ...arrangement, positions } : arrangement;
}

/** Cards whose keys changed keep their places. So do cards that are gone, since broken text may soon be whole again. */
export function withKeysChanged(arrangement: Placed, keys: ReadonlyMap<ElementKey, ElementKey>): Placed {
  const moves = [...keys].filter(([from, to]) => from !== to && arrangement.positions.has(from));
  if (moves.length === 0) return arrangement;
  const positions = new Map(arrangement.positions);
  for (const [from] of moves) positions.delete(from);
  for (const [from, to] of moves) {
    const placement = arrangement.positions.get(from);
    if (placement) positions.set(to, placement);
  }
  return { ...arrangement, positions };
}

/** A name that is declared takes the place that it had while it was only used, and the other way round. */
function inheritedPlaces({ cards }: Diagram, { positions }: Placed): [ElementKey, Point][] {
  const unplaced = cards.filter(({ key }) => !positions.has(key));
  const shown = new Set(unplaced.length > 0 ? cards.map(({ key }) => key) : []);
  return unplaced.flatMap(({ key, kind, name }) => {
    const twin = `${kind === 'missing' ? 'agent' : 'missing'}:${name}`;
    const place = shown.has(twin) ? undefined : positions.get(twin);
    return place ? [[key, place] as [ElementKey, Point]] : [];
  });
}

export function withNewCardsPlaced(diagram: Diagram, arrangement: Placed): Placed {
  const inherited = withPositions(arrangement, inheritedPlaces(diagram, arrangement));
  return withPositions(inherited, placeNewCards(diagram, inherited));
}

/** After an edit, no card lies on one that is new or has grown. `follow` gives the key that a card of `before` has now. */
export function withCardsApart(
  before: Diagram,
  diagram: Diagram,
  follow: (key: ElementKey) => ElementKey,
  arrangement: Placed,
  placedByHand: readonly ElementKey[],
): Placed {
  const sizes = new Map(before.cards.map((card) => [follow(card.key), card]));
  const roomy = withPositions(arrangement, pushedByGrowth(sizes, diagram, arrangement.positions));
  return withPositions(roomy, clearedOfOthers(new Set(placedByHand.map(follow)), diagram, roomy.positions));
}
