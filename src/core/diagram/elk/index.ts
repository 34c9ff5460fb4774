// The layout of a flow by ELK. A label is a node of its own there, so that a fork can share one and no line passes it.
import type { ElkNode, LayoutOptions } from 'elkjs/lib/elk-api';
import { groupBy } from '../../model/lookup';
import { routeKeys, type Arrangement, type Route } from '../arrangement';
import { bundlesOf, type Bundle } from '../bundles';
import type { Diagram, Line } from '../diagram';
import { centreOf, corners, type Box, type Direction, type Point } from '../geometry';
import { Field } from '../routing/field';
import { straightened } from '../routing/straighten';
import { Graph, type Block, type End } from './graph';
import { downstreamOf, isLevel, portOn, turned, type Heading } from '../routing/ports';

/** ELK's `layout`, wherever it runs. It gives nothing if it ran out of time. */
export type LayoutEngine = (graph: ElkNode) => Promise<ElkNode | undefined>;

/** A variation of the layout. Loops run back along one flank of the cards, and error lines along the other. */
export interface Variant {
  readonly direction: Direction;
  readonly loopsOn: 'near' | 'far';
  /** Longer lines between the cards, for a flow that fits the view with them or would not fit without. */
  readonly isRoomy: boolean;
  /** Less room between the branches, for a flow that is too wide for the view. */
  readonly isNarrow: boolean;
  /** Centres each fork over its branches. Otherwise one branch runs straight on, and the picture is narrower. */
  readonly isBalanced: boolean;
}

const OPTIONS: LayoutOptions = {
  'elk.algorithm': 'layered',
  'elk.edgeRouting': 'ORTHOGONAL',
  'elk.padding': '[top=0,left=0,bottom=0,right=0]',
  'elk.spacing.edgeEdge': '14',
  'elk.spacing.componentComponent': '40',
  'elk.aspectRatio': '1.4',
  'elk.layered.spacing.edgeEdgeBetweenLayers': '10',
  'elk.layered.layering.strategy': 'INTERACTIVE',
  'elk.layered.nodePlacement.bk.fixedAlignment': 'BALANCED',
  'elk.layered.considerModelOrder.strategy': 'PREFER_EDGES',
};

const optionsFor = ({ direction, isRoomy, isNarrow, isBalanced }: Variant): LayoutOptions => ({
  ...OPTIONS,
  'elk.direction': direction.toUpperCase(),
  'elk.spacing.nodeNode': isNarrow ? '14' : '28',
  'elk.spacing.edgeNode': isNarrow ? '10' : '18',
  'elk.layered.spacing.nodeNodeBetweenLayers': isRoomy ? '20' : '7',
  'elk.layered.spacing.edgeNodeBetweenLayers': isRoomy ? '16' : '9',
  'elk.layered.nodePlacement.strategy': isBalanced ? 'BRANDES_KOEPF' : 'NETWORK_SIMPLEX',
});

/** Each card keeps room before it for an arrow, and after it for its flags, beyond what ELK leaves between layers. */
const ROOM = { down: { before: 13, after: 9 }, right: { before: 18, after: 14 } };

const rounded = ({ x = 0, y = 0 }: Partial<Point>): Point => ({ x: Math.round(x), y: Math.round(y) });

/** The ELK edges of one branch from its source to its target, and what they join. */
interface Path {
  readonly line: Line;
  readonly edges: readonly string[];
  readonly ends: readonly [End, End];
  readonly label?: Block;
}

const isPlain = ({ kind, back }: Line): boolean => kind !== 'error' && !back;

function pathsIn(
  graph: Graph,
  cards: ReadonlyMap<string, Block>,
  bundles: readonly Bundle[],
  variant: Variant,
): Path[] {
  const downstream = downstreamOf(variant.direction);
  const farFlank = turned(downstream, isLevel(downstream) ? 1 : 3);
  const loopFlank = turned(farFlank, variant.loopsOn === 'far' ? 0 : 2);
  const plain = bundles.filter(({ first }) => isPlain(first));
  const leaving = groupBy(plain, ({ first }) => first.source);
  const entering = groupBy(
    plain.flatMap(({ branches }) => branches),
    ({ target }) => target,
  );
  const deciders = new Set(plain.filter(({ label }) => label).map(({ first }) => first.source));
  // A card that one line leaves and another enters by the same flank has a port for each.
  const flankUses = new Set(
    bundles.flatMap(({ first, branches }) =>
      isPlain(first)
        ? []
        : [`${first.back} source ${first.source}`, ...branches.map(({ target }) => `${first.back} target ${target}`)],
    ),
  );

  function endOf(line: Line, end: 'source' | 'target'): End | undefined {
    const block = cards.get(line[end]);
    if (!block) return undefined;
    if (isPlain(line)) return { block, heading: turned(downstream, end === 'source' ? 0 : 2), offset: 0 };
    const isShared = flankUses.has(`${line.back} ${end === 'source' ? 'target' : 'source'} ${line[end]}`);
    const leadsDown = (end === 'source') !== line.back;
    return { block, heading: turned(loopFlank, line.back ? 0 : 2), offset: isShared ? (leadsDown ? 8 : -8) : 0 };
  }

  return bundles.flatMap(({ first, branches, label }) => {
    const exits = leaving.get(first.source)?.length ?? 0;
    const entries = (target: string): number => entering.get(target)?.length ?? 0;
    // ELK draws all edges between shared ports as one rake. From a fork straight into a join, that would show edges
    // that are not there, so a blank label keeps the two apart. It also keeps the branches of a decision level.
    const needsBlank = isPlain(first) && (deciders.has(first.source) || (exits > 1 && entries(first.target) > 1));
    const middle = label || needsBlank ? graph.addBlock(label ?? { width: 0, height: 0 }) : undefined;
    const source = endOf(first, 'source');
    if (!source) return [];

    /** A line that leads back goes in reversed. Left to break the cycles itself, ELK may put the start second. */
    function connect(from: End | Block, to: End | Block, straightness: number): string {
      const [upper, lower] = first.back ? [to, from] : [from, to];
      const endAt = (part: End | Block, heading: Heading): End =>
        'block' in part ? part : { block: part, heading, offset: 0 };
      const weight = isPlain(first) ? straightness : 0;
      return graph.addEdge(endAt(upper, downstream), endAt(lower, turned(downstream, 2)), weight);
    }
    const trunk = middle && connect(source, middle, exits === 1 ? 20 : 2);
    return branches.flatMap(({ lines: [line], target }): Path[] => {
      const end = endOf(line, 'target');
      if (!end) return [];
      const isChain = entries(target) === 1 && (middle ? branches.length === 1 : exits === 1);
      const last = connect(middle ?? source, end, isChain ? 20 : 2);
      return [{ line, edges: trunk ? [trunk, last] : [last], ends: [source, end], label: label && middle }];
    });
  });
}

/** Rounding leaves steps of a pixel in lines that are meant to be straight. */
function squared(points: readonly Point[]): Point[] {
  const result: Point[] = [];
  for (const point of points) {
    const last = result.at(-1) ?? point;
    const snap = (axis: 'x' | 'y'): number => (Math.abs(point[axis] - last[axis]) <= 1 ? last[axis] : point[axis]);
    result.push({ x: snap('x'), y: snap('y') });
  }
  return corners(result);
}

/** A line from a card to itself is left to the router. */
export async function elkLayout(
  diagram: Diagram,
  variant: Variant,
  engine: LayoutEngine,
): Promise<Arrangement | undefined> {
  const { direction } = variant;
  const graph = new Graph(direction);
  const cards = new Map(diagram.cards.map((card) => [card.key, graph.addBlock(card, ROOM[direction])]));
  const bundles = bundlesOf(diagram.lines).filter(({ first }) => first.source !== first.target);
  const paths = pathsIn(graph, cards, bundles, variant);
  // A line that leads back went in reversed, so its decision is at its lower end.
  const late = new Set(paths.flatMap(({ line, label }) => (line.back && label) || []));
  const laid = await engine({
    id: 'root',
    layoutOptions: optionsFor(variant),
    children: graph.layeredNodes(late),
    edges: graph.edges,
  });
  if (!laid) return undefined;

  const { children = [], edges = [] } = laid;
  const corner = new Map(children.map((child) => [child.id, rounded(child)]));
  const sections = new Map(edges.map((edge) => [edge.id, edge.sections?.[0]]));
  function boxOf({ node, inner }: Block): Box {
    const { x, y } = corner.get(node.id) ?? { x: 0, y: 0 };
    return { ...inner, x: x + inner.x, y: y + inner.y };
  }
  const positions = new Map([...cards].map(([key, block]) => [key, rounded(boxOf(block))]));
  const keys = routeKeys(diagram.lines, positions);
  const keyOf = new Map(diagram.lines.map((line, index) => [line, keys[index] ?? '']));
  const field = new Field([...cards.values(), ...new Set(paths.flatMap(({ label }) => label ?? []))].map(boxOf));
  const drawn = paths.map(({ line, edges: ids, ends, label }) => {
    const ports = ends.map(({ block, heading, offset }) => rounded(portOn(boxOf(block), heading, offset)));
    const between = ids.flatMap((id) => {
      const section = sections.get(id);
      const points = section ? [section.startPoint, ...(section.bendPoints ?? []), section.endPoint].map(rounded) : [];
      return line.back ? points.toReversed() : points;
    });
    const points = squared(ports.toSpliced(1, 0, ...between));
    field.setRoute(line, points);
    return { line, points, room: label && boxOf(label) };
  });
  const routes = new Map<string, Route>();
  for (const { line, points: stepped, room } of drawn) {
    const points = straightened(line, stepped, room, field);
    field.setRoute(line, points);
    routes.set(keyOf.get(line) ?? '', { points, label: room && { ...room, ...centreOf(room) } });
  }
  return { direction, positions, routes };
}
