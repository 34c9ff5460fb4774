import type { ElementKey } from '../model/model';
import { boxesOf, routeKeys, type Arrangement, type Route } from './arrangement';
import { bundlesOf, stackedLabels, type Bundle } from './bundles';
import type { Diagram, Line } from './diagram';
import {
  boxAround,
  BoxIndex,
  centreOf,
  contains,
  isSameBox,
  overlaps,
  segmentsOf,
  type Box,
  type Point,
} from './geometry';
import { Field } from './routing/field';
import { Router, type Way } from './routing/router';

/** A line in its place. */
export interface DrawnRoute {
  readonly points: readonly Point[];
  /** Its own label. In a fork, only the lines of the first branch have one. */
  readonly labelBox?: Box;
  /** The centre of that label. */
  readonly label?: Point;
  /** The way of the line's whole bundle. */
  readonly way: Way;
}

/** Where everything was a moment ago. What nothing has come near since then stays as it is, at no cost. */
export interface Placed {
  readonly boxes: ReadonlyMap<ElementKey, Box>;
  readonly routes: ReadonlyMap<ElementKey, DrawnRoute>;
}

/** Steps of search. A layout or an edit may take about a tenth of a second; a step of a drag must fit in a frame. */
export const EFFORT = { full: 600_000, frame: 25_000 };
/** With more lines than this waiting, as when thousands of cards come with positions alone, none is searched for. */
const SEARCHED_AT_MOST = 500;
/** A card that comes or goes this near to a searched route may have a better one to offer. */
const NEAR = 24;

const isOnOutline = (box: Box | undefined, point: Point | undefined): boolean =>
  !!box && !!point && contains(box, point, 1.5) && !contains(box, point, -1.5);

function meetsCards({ first, branches }: Bundle, way: Way, boxes: Placed['boxes']): boolean {
  return (
    way.branches.length === branches.length &&
    branches.every(({ target }, index) => {
      const points = way.branches[index];
      return isOnOutline(boxes.get(first.source), points?.[0]) && isOnOutline(boxes.get(target), points?.at(-1));
    })
  );
}

/** The way that the last layout gave a bundle, if each branch has one and the label still has room. */
function storedWay({ branches, label }: Bundle, routeOf: (line: Line) => Route | undefined): Way | undefined {
  const routes = branches.map(({ lines }) => routeOf(lines[0]));
  const room = routes[0]?.label;
  const hasRoom = label ? (room?.width ?? 0) >= label.width && (room?.height ?? 0) >= label.height : !room;
  if (!hasRoom || !routes.every((route) => route && route.label?.x === room?.x && route.label?.y === room?.y))
    return undefined;
  return { branches: routes.map((route) => route?.points ?? []), label: room };
}

/** The way that a bundle had a moment ago, if it still has the same lines and labels. */
function earlierWay(bundle: Bundle, { routes }: Placed): Way | undefined {
  const way = routes.get(bundle.first.key)?.way;
  if (!way || !way.label !== !bundle.label) return undefined;
  const labels = way.label ? stackedLabels(bundle, way.label) : [];
  const isSame = bundle.branches.every(({ lines }, branch) =>
    lines.every(({ key }, row) => {
      const [route, label] = [routes.get(key), branch === 0 ? labels[row] : undefined];
      return route?.way === way && (!label || isSameBox(label, route.labelBox));
    }),
  );
  return isSame ? way : undefined;
}

const labelBoxOf = ({ label }: Bundle, way: Way): Box | undefined => label && way.label && boxAround(way.label, label);

/** Some boxes to test many ways against. A few are quicker to look through than an index is to walk along a long line. */
function touchTest(boxes: readonly Box[]): (area: Box, margin: number) => boolean {
  if (boxes.length <= 32) return (area, margin) => boxes.some((box) => overlaps(box, area, margin));
  const index = new BoxIndex(boxes);
  return (area, margin) => index.hit(area, margin) !== undefined;
}

function isTouched(bundle: Bundle, way: Way, touches: ReturnType<typeof touchTest>, margin: number): boolean {
  const label = labelBoxOf(bundle, way);
  return (
    (label !== undefined && touches(label, Math.max(margin, 2))) ||
    way.branches.some((points) => segmentsOf(points).some((segment) => touches(segment, margin)))
  );
}

/** The ways that need no search: the layout's wherever no card is on them, and earlier ones that nothing came near. */
function keptWays(
  bundles: readonly Bundle[],
  stored: (line: Line) => Route | undefined,
  now: Placed['boxes'],
  earlier?: Placed,
): Map<Bundle, Way> {
  const come = [...now].flatMap(([key, box]) => (isSameBox(box, earlier?.boxes.get(key)) ? [] : [box]));
  const changed = [...(earlier?.boxes ?? [])].flatMap(([key, box]) => (isSameBox(box, now.get(key)) ? [] : [box]));
  const touchesNewCard = touchTest(come);
  let touchesAnyCard = earlier ? undefined : touchesNewCard;
  const ways = new Map<Bundle, Way>();
  const labelPlaces = new Set<string>();
  const returned: Box[] = [];
  for (const bundle of bundles) {
    const way = storedWay(bundle, stored);
    if (!way || !meetsCards(bundle, way, now)) continue;
    const old = earlier && earlierWay(bundle, earlier);
    const wasInUse = old !== undefined && old.branches.every((points, index) => points === way.branches[index]);
    // The branches of a fork that has been split were all filed with one label.
    const place = way.label && `${way.label.x} ${way.label.y}`;
    if (place && labelPlaces.has(place)) continue;
    const touches = wasInUse ? touchesNewCard : (touchesAnyCard ??= touchTest([...now.values()]));
    if (!(wasInUse && come.length === 0) && isTouched(bundle, way, touches, -1.5)) continue;
    if (place) labelPlaces.add(place);
    ways.set(bundle, wasInUse ? old : way);
    if (earlier && !wasInUse)
      returned.push(...way.branches.flatMap(segmentsOf), ...[labelBoxOf(bundle, way) ?? []].flat());
  }
  if (!earlier) return ways;

  const touchesChange = touchTest([...come, ...changed, ...returned]);
  for (const bundle of bundles) {
    const way = ways.has(bundle) ? undefined : earlierWay(bundle, earlier);
    if (!way || !meetsCards(bundle, way, now) || (way.isRough && bundles.length <= SEARCHED_AT_MOST)) continue;
    if (!isTouched(bundle, way, touchesChange, NEAR)) ways.set(bundle, way);
  }
  return ways;
}

/** The flow is routed first, so that it gets the straight ways. */
const urgency = ({ first }: Bundle): number =>
  first.kind === 'relation' ? 2 : Number(first.back || first.kind === 'error');

function searchWays(waiting: readonly Bundle[], ways: Map<Bundle, Way>, router: Router): void {
  const inOrder = waiting.toSorted((a, b) => urgency(a) - urgency(b));
  const withLabel = (bundle: Bundle, points: Point[] | undefined): Way | undefined =>
    points && router.labelRoute(bundle, points);
  const routed = inOrder.map((bundle) => {
    const points = bundle.branches.length === 1 ? router.routeLine(bundle) : undefined;
    // The next lines of a fan would run along this one and leave its word no room, so that is placed at once.
    const isFirstOfFan = bundle.first.relation === 'controls' && bundle.label;
    return { points, way: isFirstOfFan ? withLabel(bundle, points) : undefined };
  });
  const labelled = inOrder.map((bundle, index) => routed[index]?.way ?? withLabel(bundle, routed[index]?.points));
  inOrder.forEach((bundle, index) =>
    ways.set(bundle, labelled[index] ?? router.routeThroughLabel(bundle) ?? router.roughWay(bundle)),
  );
}

/**
 * A route for each line whose cards have positions, through no card and under no label. A line keeps the route of the
 * last layout for as long as that holds, and else gets one that is searched for.
 */
export function routesOf(
  diagram: Diagram,
  { direction, positions, routes: stored }: Arrangement,
  boxes: ReadonlyMap<ElementKey, Box> = boxesOf(diagram, positions),
  earlier?: Placed,
  effort = EFFORT.full,
): Map<ElementKey, DrawnRoute> {
  const isPlaced = ({ source, target }: Line): boolean => boxes.has(source) && boxes.has(target);
  const lines = diagram.lines.every(isPlaced) ? diagram.lines : diagram.lines.filter(isPlaced);
  const keys = stored.size > 0 ? routeKeys(lines, positions) : [];
  const storedRoutes = new Map(keys.map((key, index) => [lines[index], stored.get(key)]));
  const bundles = bundlesOf(lines);
  const ways = keptWays(bundles, (line) => storedRoutes.get(line), boxes, earlier);

  const waiting = bundles.filter((bundle) => !ways.has(bundle));
  if (waiting.length > 0) {
    const field = new Field(boxes.values());
    for (const [bundle, way] of ways) {
      if (way.isRough) continue;
      const label = labelBoxOf(bundle, way);
      if (label) field.addLabel(label);
      bundle.branches.forEach((branch, index) => field.setRoute(branch.lines[0], way.branches[index] ?? []));
    }
    const steps = waiting.length > SEARCHED_AT_MOST ? 0 : effort;
    searchWays(waiting, ways, new Router(field, boxes, direction, { steps }));
  }

  const routes = new Map<ElementKey, DrawnRoute>();
  for (const [bundle, way] of ways) {
    const labels = way.label ? stackedLabels(bundle, way.label) : [];
    bundle.branches.forEach((branch, index) =>
      branch.lines.forEach(({ key }, row) => {
        const old = earlier?.routes.get(key);
        const [points, labelBox] = [way.branches[index] ?? [], index === 0 ? labels[row] : undefined];
        const isSame = old?.way === way && old.points === points;
        routes.set(key, isSame ? old : { points, labelBox, label: labelBox && centreOf(labelBox), way });
      }),
    );
  }
  return routes;
}

export function placedBy(diagram: Diagram, arrangement: Arrangement, earlier?: Placed, effort?: number): Placed {
  const boxes = boxesOf(diagram, arrangement.positions);
  return { boxes, routes: routesOf(diagram, arrangement, boxes, earlier, effort) };
}
