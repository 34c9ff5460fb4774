import { groupBy } from '../../model/lookup';
import type { ElementKey } from '../../model/model';
import { bundlesOf, type Bundle } from '../bundles';
import type { Diagram, Line } from '../diagram';
import type { Size } from '../geometry';

/** A place in a row: a card, a label, or a line passing by. Even rows hold the cards, odd rows the labels. */
export interface Slot extends Size {
  readonly row: number;
  above: Slot[];
  below: Slot[];
  /** The centre, across the flow. */
  x: number;
}

export interface Rows {
  readonly rows: Slot[][];
  readonly cards: ReadonlyMap<ElementKey, Slot>;
  /** The slots of each line from top to bottom, its two cards included. */
  readonly paths: ReadonlyMap<Line, readonly Slot[]>;
  /** The slots, in no row, by which the longest lines run down beside the picture. Each list is one lane. */
  readonly gutters: readonly (readonly Slot[])[];
  readonly labels: ReadonlyMap<Line, { readonly slot: Slot; readonly size: Size }>;
}

const PASSING: Size = { width: 0, height: 0 };

// To the engine, -0 is a fraction. If `x` began as a whole number, every slot would be rebuilt when it became one.
const slotAt = (row: number, { width, height }: Size): Slot => ({ row, width, height, above: [], below: [], x: -0 });

/** Long lines could take a number of slots that grows with the square of the graph. Past this, they take a gutter. */
const MOST_SLOTS = { always: 20_000, forEachCard: 16 };

const upperEnd = ({ back, source, target }: Line): ElementKey => (back ? target : source);
const lowerEnd = ({ back, source, target }: Line): ElementKey => (back ? source : target);

const spanIn = (layers: ReadonlyMap<ElementKey, number>, line: Line): number =>
  (layers.get(lowerEnd(line)) ?? 0) - (layers.get(upperEnd(line)) ?? 0);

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

/** Most slots have one neighbour on each side, and a first `push` would make room for many. */
function withAdded(slots: Slot[], slot: Slot): Slot[] {
  if (slots.length === 0) return [slot];
  slots.push(slot);
  return slots;
}

function linked(path: Slot[]): Slot[] {
  path.forEach((lower, index) => {
    const upper = path[index - 1];
    if (!upper) return;
    upper.below = withAdded(upper.below, lower);
    lower.above = withAdded(lower.above, upper);
  });
  return path;
}

/** How many layers the flow has, and how many gaps between them its lines cross in all. */
export function depthOf(diagram: Diagram): { layers: number; spans: number } {
  const lines = diagram.lines.filter(({ source, target }) => source !== target);
  const layers = layersOf(diagram, lines);
  return {
    layers: 1 + [...layers.values()].reduce((most, layer) => Math.max(most, layer), 0),
    spans: lines.reduce((sum, line) => sum + spanIn(layers, line), 0),
  };
}

/** Past both of these the lines are one blur, and to lead each around the cards would take seconds. */
const MOST_LINES = { always: 6000, forEachCard: 5 };

/** Of a very dense flow, only the shortest lines into each card, which are those that decide its layer. */
export function thinned(diagram: Diagram): Diagram {
  const { cards, lines } = diagram;
  if (lines.length <= Math.max(MOST_LINES.always, MOST_LINES.forEachCard * cards.length)) return diagram;
  const between = lines.filter(({ source, target }) => source !== target);
  const layers = layersOf(diagram, between);
  const kept = [...groupBy(between, lowerEnd).values()].flatMap((entering) =>
    entering
      .map((line) => ({ line, span: spanIn(layers, line) }))
      .toSorted((a, b) => a.span - b.span)
      .slice(0, MOST_LINES.forEachCard),
  );
  return { cards, lines: kept.map(({ line }) => line) };
}

/** `turn` swaps width and height for a flow that runs to the right. */
export function rowsOf(diagram: Diagram, turn: (size: Size) => Size): Rows {
  // The first line of each branch stands for the branch.
  const bundles = new Map<Line, Bundle>();
  for (const bundle of bundlesOf(diagram.lines)) for (const { lines } of bundle.branches) bundles.set(lines[0], bundle);
  const lines = [...bundles.keys()].filter(({ source, target }) => source !== target);
  const layers = layersOf(diagram, lines);
  const rows: Slot[][] = [];
  function addSlot(row: number, size: Size): Slot {
    while (rows.length <= row) rows.push([]);
    const slot = slotAt(row, turn(size));
    rows[row]?.push(slot);
    return slot;
  }
  const cards = new Map(diagram.cards.map((card) => [card.key, addSlot(2 * (layers.get(card.key) ?? 0), card)]));
  const paths = new Map<Line, Slot[]>();
  const labels = new Map<Line, { slot: Slot; size: Size }>();
  const gutters = new Map<string, Slot[]>();
  let slotsLeft = Math.max(MOST_SLOTS.always, MOST_SLOTS.forEachCard * cards.size);
  const bySpan = lines.map((line) => ({ line, span: spanIn(layers, line) })).toSorted((a, b) => a.span - b.span);
  for (const { line, span } of bySpan) {
    const [top, bottom] = [cards.get(upperEnd(line)), cards.get(lowerEnd(line))];
    if (!top || !bottom || span <= 0) continue;
    const { first = line, label: size } = bundles.get(line) ?? {};
    const labelRow = line.back ? bottom.row - 1 : top.row + 1;
    function slotIn(row: number): Slot {
      if (!size || row !== labelRow) return addSlot(row, PASSING);
      const label = labels.get(first) ?? { slot: addSlot(row, size), size };
      labels.set(first, label).set(line, label);
      return label.slot;
    }
    slotsLeft -= 2 * span;
    if (slotsLeft >= 0 || span < 3) {
      const path = [top];
      for (let row = top.row + 1; row < bottom.row; row++) path.push(slotIn(row));
      paths.set(line, linked([...path, bottom]));
      continue;
    }
    const aside = [slotAt(top.row + 2, PASSING), slotAt(bottom.row - 2, PASSING)];
    const lane = `${line.back} ${lowerEnd(line)}`;
    const inLane = gutters.get(lane) ?? [];
    inLane.push(...aside);
    gutters.set(lane, inLane);
    paths.set(line, [...linked([top, slotIn(top.row + 1)]), ...aside, ...linked([slotIn(bottom.row - 1), bottom])]);
  }
  return { rows, cards, paths, labels, gutters: [...gutters.values()] };
}
