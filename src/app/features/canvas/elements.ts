import type { Edge, Node } from '@xyflow/react';
import { deepEqual } from 'fast-equals';
import { useMemo } from 'react';
import { useStore } from 'zustand';
import { boxesOf } from '@core/diagram/arrangement';
import type { Card, Diagram, Line } from '@core/diagram/diagram';
import { overlaps, type Point } from '@core/diagram/geometry';
import { EFFORT, placedBy, type DrawnRoute } from '@core/diagram/routes';
import type { ElementKey } from '@core/model/model';
import { describeElement } from '../../workspace/elements';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import type { OpenDocument } from '../../workspace/open-document';
import { useDragState } from './drag-state';
import { handlesOf } from './handles';
import { cardsIn, labelBox, sceneOf, type Scene } from './scene';
import { DETAIL_ZOOM, surroundingsOf, type Surroundings } from './surroundings';

export type CardNode = Node<{ card: Card }, 'card' | 'sticky'>;
export type LineEdge = Edge<{ line: Line; route: Pick<DrawnRoute, 'points' | 'labelBox'> }, 'line'>;

export interface FlowElements {
  /** The part of the diagram that React Flow draws. */
  readonly detailed: Diagram;
  readonly nodes: CardNode[];
  readonly edges: LineEdge[];
}

const NOTHING: Diagram = { cards: [], lines: [] };
const DETAILED_LINES = 300;

/** The cards in the area, their lines, and the cards at the far ends of those, which React Flow needs. */
function partAround(scene: Scene, { area, zoom }: Surroundings): Diagram {
  if (zoom < DETAIL_ZOOM) return NOTHING;
  const keys = new Set(cardsIn(scene, area).map(({ key }) => key));
  const endsNear = ({ source, target }: Line): number => Number(keys.has(source)) + Number(keys.has(target));
  const near = scene.diagram.lines.filter((line) => {
    const label = labelBox(scene, line);
    return endsNear(line) > 0 || (label && overlaps(label, area));
  });
  const lines =
    near.length > DETAILED_LINES ? near.filter((line) => endsNear(line) === 2).slice(0, DETAILED_LINES) : near;
  for (const { source, target } of lines) keys.add(source).add(target);
  return { cards: scene.diagram.cards.filter(({ key }) => keys.has(key)), lines };
}

/** React Flow skips an element whose object it has seen, so each one that is unchanged keeps its object. */
function reusing<T extends { id: string }>(old: T[], fresh: T[]): T[] {
  const byId = new Map(old.map((element) => [element.id, element]));
  const elements = fresh.map((element) => {
    const earlier = byId.get(element.id);
    return earlier && deepEqual(earlier, element) ? earlier : element;
  });
  return elements.length === old.length && elements.every((element, index) => element === old[index]) ? old : elements;
}

const createDrawn = (): { elements: FlowElements } => ({ elements: { detailed: NOTHING, nodes: [], edges: [] } });

export const drawnCard = (doc: OpenDocument, id: string): Card | undefined =>
  doc.part(createDrawn).elements.nodes.find((node) => node.id === id)?.data.card;

/** The card or line that an element of the page is, or is in. */
export function drawnKeyOf(target: EventTarget | null): ElementKey | undefined {
  const element = target instanceof Element ? target.closest('.canvas [data-key]') : null;
  return element?.getAttribute('data-key') ?? undefined;
}

/**
 * The routes of the part that is drawn in detail, with the dragged cards where they are now. Only that part is routed,
 * so a step costs the same in any graph. A large scene may have left its lines unsearched until they come into view.
 */
function routesIn(part: Diagram, scene: Scene, dragged: ReadonlyMap<ElementKey, Point>): Scene['routes'] {
  const isRough = ({ key }: Line): boolean => scene.routes.get(key)?.way.isRough === true;
  if (dragged.size === 0 && !(scene.isLarge && part.lines.some(isRough))) return scene.routes;
  const before = { boxes: boxesOf(part, scene.arrangement.positions), routes: scene.routes };
  const positions = new Map<ElementKey, Point>([...before.boxes].map(([key, box]) => [key, dragged.get(key) ?? box]));
  return placedBy(part, { ...scene.arrangement, positions }, before, EFFORT.frame).routes;
}

function flowElements(
  doc: OpenDocument,
  scene: Scene,
  detailed: Diagram,
  selected: ReadonlySet<ElementKey>,
  dragged: ReadonlyMap<ElementKey, Point>,
): FlowElements {
  const places = new Map(
    detailed.cards.flatMap(({ key }) => {
      const place = scene.arrangement.positions.get(key);
      return place ? [[key, { ...place, ...dragged.get(key) }] as const] : [];
    }),
  );
  const routes = routesIn(detailed, scene, dragged);
  const common = (key: ElementKey): { selected: boolean; ariaLabel: string; domAttributes: object } => ({
    selected: selected.has(key),
    ariaLabel: describeElement(doc.state(), key),
    domAttributes: { 'data-key': key },
  });
  const nodes = detailed.cards.flatMap((card): CardNode[] => {
    const place = places.get(card.key);
    const size = { width: card.width, height: card.height };
    return place
      ? [
          {
            id: place.id,
            type: card.kind === 'note' ? 'sticky' : 'card',
            position: { x: place.x, y: place.y },
            ...size,
            measured: size,
            handles: card.kind === 'note' ? [] : handlesOf(size, scene.arrangement.direction),
            ...common(card.key),
            data: { card },
          },
        ]
      : [];
  });
  const edges = detailed.lines.flatMap((line): LineEdge[] => {
    const [source, target, route] = [places.get(line.source), places.get(line.target), routes.get(line.key)];
    return source && target && route
      ? [
          {
            id: line.key,
            type: 'line',
            source: source.id,
            target: target.id,
            ...common(line.key),
            data: { line, route: { points: route.points, labelBox: route.labelBox } },
          },
        ]
      : [];
  });
  const drawn = doc.part(createDrawn);
  drawn.elements = {
    detailed,
    nodes: reusing(drawn.elements.nodes, nodes),
    edges: reusing(drawn.elements.edges, edges),
  };
  return drawn.elements;
}

export function useFlowElements(): FlowElements {
  const doc = useDocument();
  const scene = useDocumentState(sceneOf);
  const selection = useDocumentState((state) => state.selection);
  const surroundings = useStore(surroundingsOf(doc), (now) => (scene.isLarge ? now : undefined));
  const dragged = useDragState(({ moved }) => moved);
  const selected = useMemo(() => new Set(selection), [selection]);
  const detailed = useMemo(
    () => (surroundings ? partAround(scene, surroundings) : scene.diagram),
    [scene, surroundings],
  );
  return useMemo(
    () => flowElements(doc, scene, detailed, selected, dragged),
    [doc, scene, detailed, selected, dragged],
  );
}
