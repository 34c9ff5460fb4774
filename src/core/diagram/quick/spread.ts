import type { Slot } from './rows';

const SWEEPS = { ordering: 5, settling: 5 };
const GAP = { card: 36, other: 16 };

const gapBetween = (a: Slot, b: Slot): number =>
  (a.width + b.width) / 2 + (a.row % 2 === 0 && a.width + b.width > 0 ? GAP.card : GAP.other);

function wantedBy(slot: Slot, side: 'above' | 'below'): number {
  const neighbours = slot[side];
  return neighbours.length === 0 ? slot.x : neighbours.reduce((sum, { x }) => sum + x, 0) / neighbours.length;
}

/** Puts each slot as near to where it wants to be as the order allows: neighbours that collide move as one block. */
function settle(row: readonly Slot[], wanted: (slot: Slot) => number): void {
  const blocks: { sum: number; count: number }[] = [];
  let packed = 0;
  const offsets = row.map((slot, index) => {
    const before = row[index - 1];
    packed += before ? gapBetween(before, slot) : 0;
    const block = { sum: wanted(slot) - packed, count: 1 };
    for (let last = blocks.at(-1); last && last.sum / last.count > block.sum / block.count; last = blocks.at(-1)) {
      block.sum += last.sum;
      block.count += last.count;
      blocks.pop();
    }
    blocks.push(block);
    return packed;
  });
  let index = 0;
  for (const { sum, count } of blocks)
    for (const slot of row.slice(index, index + count)) slot.x = Math.round(sum / count + (offsets[index++] ?? 0));
}

/** Sweeps down and up, drawing each slot towards the middle of its neighbours; at first it may pass others on the way. */
export function spread(rows: Slot[][]): void {
  for (const row of rows) settle(row, () => 0);
  for (let sweep = 0; sweep < SWEEPS.ordering + SWEEPS.settling; sweep++) {
    const side = sweep % 2 === 0 ? 'above' : 'below';
    for (const row of side === 'above' ? rows : rows.toReversed()) {
      const wanted = (slot: Slot): number => wantedBy(slot, side);
      if (sweep < SWEEPS.ordering) {
        for (const slot of row) slot.x = wanted(slot);
        row.sort((a, b) => a.x - b.x);
      }
      settle(row, wanted);
    }
  }
}
