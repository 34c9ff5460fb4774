import type { Arrangement } from './arrangement';
import { flowPart, placeAside } from './aside';
import type { Diagram } from './diagram';
import { elkLayout, type LayoutEngine } from './elk-layout';
import { extentOf, zoomToFit } from './fit';
import { overlaps, segmentsOf, type Direction } from './geometry';
import { quickLayout } from './quick';
import { placedBy } from './routes';

/** ELK takes about a second at this size, and its time grows much faster than the graph. */
const ELK_AT_MOST = { cards: 150, lines: 400 };
/** Up to this many cards, a layout is quick enough to try several. */
const COMPARED_AT_MOST = 40;
/** A flow runs down unless it would be smaller than this, and clearly larger if it ran to the right. */
const TURN = { belowZoom: 0.8, forGain: 1.1 };

function crossingsIn({ routes }: Arrangement): number {
  const segments = [...routes.values()].flatMap(({ points }) => segmentsOf(points));
  const upright = segments.filter(({ width }) => width === 0);
  const places = segments.flatMap((level) =>
    level.height === 0 ? upright.filter((other) => overlaps(level, other)).map(({ x }) => `${x} ${level.y}`) : [],
  );
  return new Set(places).size;
}

async function flowLayout(flow: Diagram, direction: Direction, engine: LayoutEngine): Promise<Arrangement> {
  if (flow.cards.length > ELK_AT_MOST.cards || flow.lines.length > ELK_AT_MOST.lines)
    return quickLayout(flow, direction);
  const usual = await elkLayout(flow, { direction, loopsOn: 'far' }, engine);
  const usesFlanks = flow.lines.some(({ back, kind }) => back || kind === 'error');
  if (!usesFlanks || flow.cards.length > COMPARED_AT_MOST || crossingsIn(usual) === 0) return usual;
  const mirrored = await elkLayout(flow, { direction, loopsOn: 'near' }, engine);
  return crossingsIn(mirrored) < crossingsIn(usual) ? mirrored : usual;
}

async function layOutTowards(diagram: Diagram, direction: Direction, engine: LayoutEngine): Promise<Arrangement> {
  const flow = flowPart(diagram);
  const arrangement = await flowLayout(flow, direction, engine);
  const others = diagram.cards.filter(({ key }) => !arrangement.positions.has(key));
  if (others.length === 0) return arrangement;
  const aside = placeAside(others, diagram, placedBy(flow, arrangement), direction);
  return { ...arrangement, positions: new Map([...arrangement.positions, ...aside]) };
}

/** Lays out the flow, and puts the other cards around it. Without a `direction` it takes the one that fits the view. */
export async function autoLayout(
  diagram: Diagram,
  direction: Direction | undefined,
  engine: LayoutEngine,
): Promise<Arrangement> {
  const first = await layOutTowards(diagram, direction ?? 'down', engine);
  if (direction || diagram.cards.length > COMPARED_AT_MOST) return first;
  const zoomOf = (arrangement: Arrangement): number => {
    const extent = extentOf(placedBy(diagram, arrangement));
    return extent ? zoomToFit(extent) : 1;
  };
  const zoom = zoomOf(first);
  if (zoom >= TURN.belowZoom) return first;
  const turned = await layOutTowards(diagram, 'right', engine);
  return zoomOf(turned) > TURN.forGain * zoom ? turned : first;
}
