import type { Edge, Node } from '@xyflow/react';
import { deepEqual } from 'fast-equals';
import type { Route } from '@core/layout/arrangement';
import type { Card, Link } from '@core/layout/diagram';
import { edgeAt } from '@core/topology/lookup';
import type { DesignerState } from '../store/state';
import { kindLabel } from '../ui/icons';
import { currentRoutes } from './geometry';

export type CardNode = Node<{ card: Card }, 'card'>;
export type LinkEdge = Edge<{ link: Link; route: Route }, 'link'>;

export interface FlowElements {
  readonly nodes: CardNode[];
  readonly edges: LinkEdge[];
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

function describeLink({ topology }: DesignerState, { key, anchor, label }: Link): string {
  const edge = edgeAt(topology, key);
  return edge
    ? [`Edge from ${edge.from} to ${edge.to}`, ...(label?.lines ?? [])].join(', ')
    : `Gate ${anchor?.side} ${anchor?.name}`;
}

function flowElements(state: DesignerState, old: FlowElements): FlowElements {
  const { diagram, arrangement, topology } = state;
  const selected = new Set(state.selection);
  const routes = currentRoutes(state);
  const nodes = diagram.cards.flatMap((card): CardNode[] => {
    const place = arrangement.positions.get(card.key);
    if (!place) return [];
    const size = { width: card.width, height: card.height };
    const ariaLabel = `${kindLabel(topology.format, card.kind)} ${card.name}`;
    return [
      {
        id: place.id,
        type: 'card',
        position: { x: place.x, y: place.y },
        ...size,
        measured: size,
        selected: selected.has(card.key),
        ariaLabel,
        data: { card },
      },
    ];
  });
  const edges = diagram.links.flatMap((link): LinkEdge[] => {
    const [source, target, route] = [
      arrangement.positions.get(link.source),
      arrangement.positions.get(link.target),
      routes.get(link.key),
    ];
    if (!source || !target || !route) return [];
    return [
      {
        id: link.key,
        type: 'link',
        source: source.id,
        target: target.id,
        selected: selected.has(link.key),
        ariaLabel: describeLink(state, link),
        data: { link, route },
      },
    ];
  });
  return { nodes: reusing(old.nodes, nodes), edges: reusing(old.edges, edges) };
}

let last: { state?: DesignerState; elements: FlowElements } = { elements: { nodes: [], edges: [] } };

/** A selector for what React Flow draws. */
export function selectElements(state: DesignerState): FlowElements {
  const isSame =
    last.state?.diagram === state.diagram &&
    last.state.arrangement === state.arrangement &&
    last.state.selection === state.selection;
  if (!isSame) last = { state, elements: flowElements(state, last.elements) };
  return last.elements;
}
