import { groupBy } from '../../model/lookup';
import type { ElementKey } from '../../model/model';
import { bundlesOf } from '../bundles';
import type { Diagram, Line } from '../diagram';
import type { Size } from '../geometry';

/** A place in a row: a card, a label, or a line passing by. Even rows hold the cards, odd rows the labels. */
export interface Slot extends Size {
  readonly row: number;
  readonly above: Slot[];
  readonly below: Slot[];
  /** The centre, across the flow. */
  x: number;
}

export interface Rows {
  readonly rows: Slot[][];
  readonly cards: ReadonlyMap<ElementKey, Slot>;
  /** The slots of each line from top to bottom, its two cards included. */
  readonly paths: ReadonlyMap<Line, readonly Slot[]>;
  readonly labels: ReadonlyMap<Line, { readonly slot: Slot; readonly size: Size }>;
}

const PASSING: Size = { width: 0, height: 0 };

/** Long lines could take a number of slots that grows with the square of the graph. Past this, the longest get none. */
const SLOTS_FOR_EACH_LINE = 12;

const upperEnd = ({ back, source, target }: Line): ElementKey => (back ? target : source);
const lowerEnd = ({ back, source, target }: Line): ElementKey => (back ? source : target);

/** Each card's layer is the length of the longest path to it. Cards with no line fill a square of their own. */
function layersOf({ cards }: Diagram, lines: readonly Line[]): Map<ElementKey, number> {
  const [leaving, entering] = [groupBy(lines, upperEnd), groupBy(lines, lowerEnd)];
  const waiting = new Map([...entering].map(([key, own]) => [key, own.length]));
  const ready = cards.map(({ key }) => key).filter((key) => !entering.has(key));
  const loose = ready.filter((key) => !leaving.has(key));
  const layers = new Map(loose.map((key, index) => [key, Math.floor(index / Math.ceil(Math.sqrt(loose.length)))]));
  for (const key of ready) {
    for (const next of leaving.get(key)?.map(lowerEnd) ?? []) {
      layers.set(next, Math.max(layers.get(next) ?? 0, (layers.get(key) ?? 0) + 1));
      waiting.set(next, (waiting.get(next) ?? 0) - 1);
      if (waiting.get(next) === 0) ready.push(next);
    }
  }
  return layers;
}

/** `turn` swaps width and height for a flow that runs to the right. */
export function rowsOf(diagram: Diagram, turn: (size: Size) => Size): Rows {
  // The first line of each branch stands for the branch.
  const bundles = new Map(
    bundlesOf(diagram.lines).flatMap((bundle) => bundle.branches.map(({ lines }) => [lines[0], bundle] as const)),
  );
  const lines = [...bundles.keys()].filter(({ source, target }) => source !== target);
  const layers = layersOf(diagram, lines);
  const rows: Slot[][] = [];
  function addSlot(row: number, size: Size): Slot {
    const { width, height } = turn(size);
    while (rows.length <= row) rows.push([]);
    const slot = { row, width, height, above: [], below: [], x: rows[row]?.length ?? 0 };
    rows[row]?.push(slot);
    return slot;
  }
  const cards = new Map(diagram.cards.map((card) => [card.key, addSlot(2 * (layers.get(card.key) ?? 0), card)]));
  const spanOf = (line: Line): number => (layers.get(lowerEnd(line)) ?? 0) - (layers.get(upperEnd(line)) ?? 0);
  const paths = new Map<Line, Slot[]>();
  const labels = new Map<Line, { slot: Slot; size: Size }>();
  let slotsLeft = SLOTS_FOR_EACH_LINE * lines.length;
  for (const line of lines.toSorted((a, b) => spanOf(a) - spanOf(b))) {
    const [top, bottom] = [cards.get(upperEnd(line)), cards.get(lowerEnd(line))];
    slotsLeft -= 2 * spanOf(line);
    if (!top || !bottom || slotsLeft < 0) break;
    if (bottom.row <= top.row) continue;
    const { first = line, label: size } = bundles.get(line) ?? {};
    const labelRow = line.back ? bottom.row - 1 : top.row + 1;
    const path = [top];
    for (let upper = top; upper !== bottom;) {
      const row = upper.row + 1;
      const label = size && row === labelRow ? (labels.get(first) ?? { slot: addSlot(row, size), size }) : undefined;
      if (label) labels.set(first, label).set(line, label);
      const lower = row === bottom.row ? bottom : (label?.slot ?? addSlot(row, PASSING));
      upper.below.push(lower);
      lower.above.push(upper);
      path.push((upper = lower));
    }
    paths.set(line, path);
  }
  return { rows, cards, paths, labels };
}
