import type { ElkNode, LayoutOptions } from 'elkjs/lib/elk-api';
import { routeKeys, type Arrangement, type Route } from './arrangement';
import type { Diagram } from './diagram';
import type { Direction, Point } from './geometry';
import { quickLayout } from './quick';

const OPTIONS: LayoutOptions = {
  'elk.algorithm': 'layered',
  'elk.edgeRouting': 'ORTHOGONAL',
  'elk.padding': '[top=0,left=0,bottom=0,right=0]',
  'elk.spacing.nodeNode': '40',
  'elk.spacing.edgeNode': '20',
  'elk.spacing.edgeEdge': '16',
  'elk.spacing.nodeSelfLoop': '24',
  'elk.spacing.componentComponent': '48',
  'elk.layered.spacing.nodeNodeBetweenLayers': '28',
  'elk.layered.spacing.edgeNodeBetweenLayers': '20',
  'elk.layered.spacing.edgeEdgeBetweenLayers': '12',
  'elk.separateConnectedComponents': 'false',
  'elk.layered.nodePlacement.bk.fixedAlignment': 'BALANCED',
  'elk.layered.considerModelOrder.strategy': 'PREFER_EDGES',
};

/** ELK takes about a second at this size, and its time grows much faster than the graph. */
const ELK_AT_MOST = { cards: 150, lines: 400 };

/** Room that a line with no label keeps between two layers, so that its arrow shows. */
const NO_LABEL = { width: 4, height: 4 };

function elkGraph({ cards, lines }: Diagram, direction: Direction): ElkNode {
  const ids = new Map(cards.map(({ key }, index) => [key, `n${index}`]));
  return {
    id: 'root',
    layoutOptions: {
      ...OPTIONS,
      'elk.direction': direction.toUpperCase(),
    },
    children: cards.map(({ width, height }, index) => ({ id: `n${index}`, width, height })),
    // Back lines go in reversed. Left to break the cycles itself, ELK may put the entry second.
    edges: lines.map(({ source, target, back, label }, index) => {
      const size = label ?? NO_LABEL;
      const inline = { 'elk.edgeLabels.inline': String(source !== target) };
      return {
        id: `e${index}`,
        sources: [ids.get(back ? target : source) ?? ''],
        targets: [ids.get(back ? source : target) ?? ''],
        labels: [{ text: ' ', width: size.width, height: size.height, layoutOptions: inline }],
      };
    }),
  };
}

const rounded = ({ x = 0, y = 0 }: Partial<Point>): Point => ({ x: Math.round(x), y: Math.round(y) });

/** ELK spaces the ends on a card evenly, which often leaves a small step right after one. Sliding the end removes it. */
function withoutFirstStep(points: readonly Point[], direction: Direction): readonly Point[] {
  const [start, , corner, next] = points;
  const [across, longestStep] = direction === 'down' ? (['x', 15] as const) : (['y', 7] as const);
  if (
    !start ||
    !corner ||
    !next ||
    corner[across] !== next[across] ||
    Math.abs(corner[across] - start[across]) > longestStep
  )
    return points;
  return [{ ...start, [across]: corner[across] }, ...points.slice(3)];
}

/** `layOut` is ELK's `layout`, wherever it runs. */
export async function autoLayout(
  diagram: Diagram,
  direction: Direction,
  layOut: (graph: ElkNode) => Promise<ElkNode>,
): Promise<Arrangement> {
  if (diagram.cards.length > ELK_AT_MOST.cards || diagram.lines.length > ELK_AT_MOST.lines)
    return quickLayout(diagram, direction);
  const { children = [], edges = [] } = await layOut(elkGraph(diagram, direction));
  const positions = new Map(diagram.cards.map(({ key }, index) => [key, rounded(children[index] ?? {})]));
  const keys = routeKeys(diagram.lines, positions);
  const routes = new Map<string, Route>();
  diagram.lines.forEach((line, index) => {
    const [section, label] = [edges[index]?.sections?.[0], edges[index]?.labels?.[0]];
    if (!section) return;
    const routed = [section.startPoint, ...(section.bendPoints ?? []), section.endPoint].map(rounded);
    const points = withoutFirstStep(withoutFirstStep(routed.toReversed(), direction).toReversed(), direction);
    const { x = 0, y = 0, width = 0, height = 0 } = label ?? {};
    routes.set(keys[index] ?? '', {
      points: line.back ? points.toReversed() : points,
      label: label && rounded({ x: x + width / 2, y: y + height / 2 }),
    });
  });
  return { direction, positions, routes };
}
