import type { ElkExtendedEdge, ElkNode, ElkPort } from 'elkjs/lib/elk-api';
import type { Box, Direction, Size } from '../geometry';
import { portOn, type Heading } from '../routing/ports';

const SIDES = ['EAST', 'SOUTH', 'WEST', 'NORTH'];
/** More than any block is long, so that ELK tells the layers apart. */
const LAYER_STRIDE = 10_000;

/** A card or a label as ELK gets it. */
export interface Block {
  readonly node: ElkNode & { readonly ports: ElkPort[] };
  /** The card or label itself, within the node. */
  readonly inner: Box;
  /** The blocks that its edges lead to. */
  readonly next: Block[];
}

export interface End {
  readonly block: Block;
  readonly heading: Heading;
  readonly offset: number;
}

export class Graph {
  readonly blocks: Block[] = [];
  readonly edges: ElkExtendedEdge[] = [];

  constructor(private readonly direction: Direction) {}

  addBlock({ width, height }: Size, { before, after } = { before: 0, after: 0 }): Block {
    const isDown = this.direction === 'down';
    const outer = isDown ? { width, height: height + before + after } : { width: width + before + after, height };
    const block = {
      node: {
        id: `n${this.blocks.length}`,
        ...outer,
        ports: [],
        layoutOptions: { 'elk.portConstraints': 'FIXED_POS' },
      },
      inner: { x: isDown ? 0 : before, y: isDown ? before : 0, width, height },
      next: [],
    };
    this.blocks.push(block);
    return block;
  }

  private portId({ block: { node, inner }, heading, offset }: End): string {
    const id = `${node.id} ${heading} ${offset}`;
    if (node.ports.some((port) => port.id === id)) return id;
    const { x, y } = portOn(inner, heading, offset);
    const place = [
      { x: node.width, y },
      { x, y: node.height },
      { x: 0, y },
      { x, y: 0 },
    ][heading];
    node.ports.push({ id, ...place, width: 0, height: 0, layoutOptions: { 'elk.port.side': SIDES[heading] ?? '' } });
    return id;
  }

  /** Of two edges that cannot both be straight, the one with more `straightness` is. */
  addEdge(from: End, to: End, straightness: number): string {
    const id = `e${this.edges.length}`;
    const layoutOptions = { 'elk.layered.priority.straightness': String(straightness) };
    this.edges.push({ id, sources: [this.portId(from)], targets: [this.portId(to)], layoutOptions });
    from.block.next.push(to.block);
    return id;
  }

  /**
   * The nodes, with positions from which ELK reads their layers. Each block comes as early as it can, so that starts
   * and branches stand level and a condition follows its decision. Those that are `late` come as late as they can.
   */
  layeredNodes(late: ReadonlySet<Block>): ElkNode[] {
    const waiting = new Map<Block, number>();
    for (const block of this.blocks.flatMap(({ next }) => next)) waiting.set(block, (waiting.get(block) ?? 0) + 1);
    const layers = new Map<Block, number>();
    const layerOf = (block: Block): number => layers.get(block) ?? 0;
    const ready = this.blocks.filter((block) => !waiting.has(block));
    for (const block of ready) {
      for (const next of block.next) {
        layers.set(next, Math.max(layerOf(next), layerOf(block) + 1));
        waiting.set(next, (waiting.get(next) ?? 0) - 1);
        if (waiting.get(next) === 0) ready.push(next);
      }
    }
    for (const block of late) layers.set(block, Math.min(...block.next.map(layerOf)) - 1);
    const axis = this.direction === 'down' ? 'y' : 'x';
    return this.blocks.map((block) => ({ ...block.node, x: 0, y: 0, [axis]: LAYER_STRIDE * layerOf(block) }));
  }
}
