// Moves declarations out of a text into a fragment of their own, as they are written.
import { applyEdits, replace, slice, type Span } from '../../../base/text/edit';
import { indentAt, lineStart, startsLine } from '../../../base/text/lines';
import type { ElementKey } from '../../../model/model';
import { bind, type Binding } from '../binding/bind';
import { createKeys } from '../../../model/keys';
import { parseAt } from '../syntax/parse';
import { writeAt } from './document';
import { printEdge } from './flow';
import { printBlock } from './print';
import { styleOf } from './style';

/** The whole comment lines directly above an item. */
function commentsAbove(text: string, item: Span, commentStarts: ReadonlySet<number>): Span {
  const to = lineStart(text, item.from);
  let from = to;
  while (startsLine(text, item.from) && from > 1) {
    const above = lineStart(text, from - 1);
    if (!commentStarts.has(above + indentAt(text, above).length)) break;
    from = above;
  }
  return { from, to };
}

const spaced = (blocks: readonly (readonly string[])[]): string[] =>
  blocks.flatMap((lines, index) => (index > 0 ? ['', ...lines] : lines));

/** The text without those nodes and edges, which it includes instead, and the fragment that has them. */
export function moveOut(
  binding: Binding,
  keys: ReadonlySet<ElementKey>,
  { link, name }: { readonly link: string; readonly name: string },
): { readonly text: string; readonly fragment: string } {
  const style = styleOf(binding);
  const { text, lineBreak } = style;
  const commentStarts = new Set(binding.tree.comments.map(({ from }) => from));
  const moved = binding.topology.nodes.flatMap(({ key, kind }) => {
    const item = keys.has(key) ? binding.blocks.get(key) : undefined;
    if (!item) return [];
    const [above, indent] = [commentsAbove(text, item, commentStarts), indentAt(text, item.from)];
    const beside = /^[ \t]*#[^\r\n]*/.exec(text.slice(item.to))?.[0] ?? '';
    const lines = (slice(text, above) + indent + slice(text, item) + beside)
      .split(/\r?\n/)
      .map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line));
    return [{ isGate: kind === 'gate', above, lines }];
  });
  const gates = moved.filter(({ isGate }) => isGate).map(({ lines }) => lines);
  const flow = binding.topology.edges.filter(({ key }) => keys.has(key)).map((edge) => printEdge(edge));
  const body = spaced([
    ...moved.filter(({ isGate }) => !isGate).map(({ lines }) => lines),
    ...(gates.length > 0 ? [printBlock('gates', spaced(gates), style)] : []),
    ...(flow.length > 0 ? [printBlock('flow', flow, style)] : []),
  ]);

  // Removing a block leaves the comments above it, so those go first.
  const bare = applyEdits(
    text,
    moved.map(({ above }) => replace(above, '')),
  );
  const rest = bind(bare, parseAt(bare), createKeys());
  const { nodes, edges, sections } = rest.topology;
  return {
    text: writeAt(rest, {
      ...rest.topology,
      nodes: nodes.filter(({ key }) => !keys.has(key)),
      edges: edges.filter(({ key }) => !keys.has(key)),
      sections: [...sections, { key: 'include', name: link }],
    }),
    fragment: [...printBlock(`fragment ${name}`, body, style), ''].join(lineBreak),
  };
}
