import { emptyTopology, type Topology } from '../../../model/model';
import { lift } from './lift';
import { lower, withCarriedLines, type LoweredAt } from './lower';
import { printPlainAt } from './spellable';

/** A whole `.at` file. With `plain` it has no carried data; with `portable`, only types that the compiler has. */
export function printAt(topology: Topology, { plain = false, portable = false } = {}): LoweredAt & { text: string } {
  const nothingWritten = lift(emptyTopology(topology.language));
  const lowered = lower(topology, nothingWritten, portable ? 'portable' : 'convert');
  return { ...lowered, text: printPlainAt(plain ? lowered.visible : withCarriedLines(lowered, nothingWritten)) };
}
