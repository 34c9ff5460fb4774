import { applyEdits, insertAt } from '../../../base/text/edit';
import { emptyTopology, type Topology, type TopologyNode } from '../../../model/model';
import { lift } from './lift';
import { lower, withCarriedLines, type LoweredAt } from './lower';
import { scriptComment } from './script';
import { bindText } from '../binding/bind';
import { printPlainAt } from './spellable';

/** Puts each script that is only carried above its action, where a person can read it. */
function withScriptComments(text: string, { nodes }: Topology): string {
  const isAction = ({ kind }: TopologyNode): boolean => kind === 'action';
  const comments = nodes.filter(isAction).map(scriptComment);
  if (comments.every(({ length }) => length === 0)) return text;
  const { blocks, topology } = bindText(text);
  const edits = topology.nodes.filter(isAction).flatMap(({ key }, index) => {
    const from = blocks.get(key)?.from;
    if (from === undefined) return [];
    const indentation = text.slice(text.lastIndexOf('\n', from) + 1, from);
    return insertAt(from, (comments[index] ?? []).map((line) => `${line}\n${indentation}`).join(''));
  });
  return applyEdits(text, edits);
}

/**
 * A whole `.at` file. With `plain` it has no carried data; with `portable`, only types that the compiler has; with
 * `nestsFields`, schemas have blocks within blocks.
 */
export function printAt(
  topology: Topology,
  { plain = false, portable = false, nestsFields = false } = {},
): LoweredAt & { text: string } {
  const nothingWritten = lift(emptyTopology(topology.language));
  const lowered = lower(topology, nothingWritten, portable ? 'portable' : nestsFields ? 'edit' : 'convert');
  const text = printPlainAt(plain ? lowered.visible : withCarriedLines(lowered, nothingWritten));
  return { ...lowered, text: withScriptComments(text, topology) };
}
