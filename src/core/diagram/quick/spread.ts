import type { Slot } from './rows';

const SWEEPS = { ordering: 5, settling: 5 };
const GAP = { card: 36, other: 16 };

const gapBetween = (a: Slot, b: Slot): number =>
  (a.width + b.width) / 2 + (a.row % 2 === 0 && a.width + b.width > 0 ? GAP.card : GAP.other);

const middleOf = (slots: readonly Slot[]): number => slots.reduce((sum, { x }) => sum + x, 0) / slots.length;

/** Moves each slot to the middle of its neighbours on one side, whatever is there already. */
function drawTowards(row: readonly Slot[], side: 'above' | 'below'): void {
  for (const slot of row) {
    const neighbours = side === 'above' ? slot.above : slot.below;
    if (neighbours.length > 0) slot.x = middleOf(neighbours);
  }
}

/** Slots that touch, and the sum of the places where each would have the row begin. */
interface Block {
  sum: number;
  count: number;
}

/** Parts the slots by as little as their order allows: neighbours that collide move as one block. */
function settle(row: readonly Slot[]): void {
  const blocks: Block[] = [];
  let packed = 0;
  let before: Slot | undefined;
  for (const slot of row) {
    if (before) packed += gapBetween(before, slot);
    before = slot;
    const block = { sum: slot.x - packed, count: 1 };
    slot.x = packed;
    for (let last = blocks.at(-1); last && last.sum / last.count > block.sum / block.count; last = blocks.at(-1)) {
      block.sum += last.sum;
      block.count += last.count;
      blocks.pop();
    }
    blocks.push(block);
  }
  let first = 0;
  for (const { sum, count } of blocks) {
    for (const slot of row.slice(first, first + count)) slot.x = Math.round(sum / count + slot.x);
    first += count;
  }
}

/** Sweeps down and up, drawing each slot towards the middle of its neighbours; at first it may pass others on the way. */
export function spread(rows: Slot[][]): void {
  for (const row of rows) settle(row);
  for (let sweep = 0; sweep < SWEEPS.ordering + SWEEPS.settling; sweep++) {
    const side = sweep % 2 === 0 ? 'above' : 'below';
    for (const row of side === 'above' ? rows : rows.toReversed()) {
      drawTowards(row, side);
      if (sweep < SWEEPS.ordering) row.sort((a, b) => a.x - b.x);
      settle(row);
    }
  }
}
