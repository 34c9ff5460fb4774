import type { Arrangement } from './arrangement';
import { flowPart, placeAside } from './aside';
import type { Diagram } from './diagram';
import { elkLayout, type LayoutEngine, type Variant } from './elk';
import { extentOf, FIRST_VIEW, zoomToFit } from './fit';
import { overlaps, segmentsOf, type Direction } from './geometry';
import { quickLayout } from './quick';
import { depthOf } from './quick/rows';
import { placedBy } from './routes';

/**
 * ELK's time grows much faster than the graph, above all with the layers that lines pass by, and only the page can stop
 * it. So it gets only what it lays out in well under a second.
 */
const ELK_AT_MOST = { cards: 60, spans: 90 };
/** A flow of more layers than this fits the first view only with short lines. */
const ROOMY_LAYERS = 7;
/** Up to this size a layout is quick enough to try several, and to place the cards by the slower method. */
const REFINED_AT_MOST = { cards: 25, spans: 45 };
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

type Shape = Pick<Variant, 'direction' | 'isNarrow'>;

async function flowLayout(flow: Diagram, { direction, isNarrow }: Shape, engine: LayoutEngine): Promise<Arrangement> {
  if (flow.cards.length === 0 || flow.cards.length > ELK_AT_MOST.cards) return quickLayout(flow, direction);
  const { layers, spans } = depthOf(flow);
  if (spans > ELK_AT_MOST.spans) return quickLayout(flow, direction);
  const isSmall = flow.cards.length <= REFINED_AT_MOST.cards && spans <= REFINED_AT_MOST.spans;
  // Where lines pass layers by, centred forks would bend the main way from side to side.
  const variant = {
    direction,
    isNarrow,
    isRoomy: layers <= ROOMY_LAYERS || layers > 2 * ROOMY_LAYERS,
    isBalanced: !isSmall || (!isNarrow && spans === flow.lines.length),
  };
  const usual = await elkLayout(flow, { ...variant, loopsOn: 'far' }, engine);
  if (!usual) return quickLayout(flow, direction);
  const usesFlanks = flow.lines.some(({ back, kind }) => back || kind === 'error');
  if (!usesFlanks || !isSmall || crossingsIn(usual) === 0) return usual;
  const mirrored = await elkLayout(flow, { ...variant, loopsOn: 'near' }, engine);
  return mirrored && crossingsIn(mirrored) < crossingsIn(usual) ? mirrored : usual;
}

async function layOutAs(diagram: Diagram, shape: Shape, engine: LayoutEngine): Promise<Arrangement> {
  const flow = flowPart(diagram);
  const arrangement = await flowLayout(flow, shape, engine);
  const others = diagram.cards.filter(({ key }) => !arrangement.positions.has(key));
  if (others.length === 0) return arrangement;
  const aside = placeAside(others, diagram, placedBy(flow, arrangement), shape.direction);
  return { ...arrangement, positions: new Map([...arrangement.positions, ...aside]) };
}

/** An engine that has missed its deadline once would miss it for the next variant too. */
function untilItGivesUp(engine: LayoutEngine): LayoutEngine {
  let hasGivenUp = false;
  return async (graph) => {
    const laid = hasGivenUp ? undefined : await engine(graph);
    hasGivenUp = !laid;
    return laid;
  };
}

/** Lays out the flow, and puts the other cards around it. Without a `direction` it takes the one that fits the view. */
export async function autoLayout(
  diagram: Diagram,
  direction: Direction | undefined,
  givenEngine: LayoutEngine,
): Promise<Arrangement> {
  const engine = untilItGivesUp(givenEngine);
  const isCompared =
    diagram.cards.length <= 2 * REFINED_AT_MOST.cards && depthOf(flowPart(diagram)).spans <= REFINED_AT_MOST.spans;
  async function attempt(shape: Shape): Promise<{ arrangement: Arrangement; zoom: number; isWide: boolean }> {
    const arrangement = await layOutAs(diagram, shape, engine);
    const extent = isCompared ? extentOf(placedBy(diagram, arrangement)) : undefined;
    const zoom = extent ? zoomToFit(extent) : 1;
    return { arrangement, zoom, isWide: zoom < TURN.belowZoom && zoom === FIRST_VIEW.width / (extent?.width ?? 1) };
  }
  // Cards are wider than high, so only a flow that is too wide has anything to gain from another shape.
  const usual = await attempt({ direction: direction ?? 'down', isNarrow: false });
  if (!usual.isWide || direction === 'right') return usual.arrangement;
  const narrow = await attempt({ direction: 'down', isNarrow: true });
  const best = narrow.zoom > usual.zoom ? narrow : usual;
  const turned = direction ? best : await attempt({ direction: 'right', isNarrow: false });
  return (turned.zoom > TURN.forGain * best.zoom ? turned : best).arrangement;
}
