import { slice, type Span } from '../../../base/text/edit';
import { lineStart } from '../../../base/text/lines';
import type { Commentary } from '../../../model/notes/find';
import type { Binding } from '../binding/bind';
import { isScriptComment } from '../carried/script';

/** The comments that a person wrote. */
export const ownComments = ({ text, tree }: Binding): Span[] =>
  tree.comments.filter((comment) => !isScriptComment(slice(text, comment)));

/** The copy of a script that stands above an action is part of it, so a note goes above both. */
function aboveScript(text: string, offset: number): number {
  let start = offset;
  while (text[start - 1] === ' ' || text[start - 1] === '\t') start--;
  if (text[start - 1] !== '\n') return offset;
  let top = offset;
  while (start > 1) {
    const above = lineStart(text, start - 1);
    if (!isScriptComment(text.slice(above, start).trim())) break;
    top = start = above;
  }
  return top;
}

export function commentaryOf(main: Binding, included: ReadonlyMap<string, Binding>): Commentary {
  const bindings: [string | undefined, Binding][] = [[undefined, main], ...included];
  return {
    marker: '#',
    carriesNotes: false,
    comments: new Map(bindings.map(([file, binding]) => [file, ownComments(binding)])),
    startOf(key, file) {
      const binding = file === undefined ? main : included.get(file);
      const block = binding?.blocks.get(key);
      return binding && block ? aboveScript(binding.text, block.from) : binding?.edges.get(key)?.hop.sources.from;
    },
    declarations: () => main.body.items,
  };
}
