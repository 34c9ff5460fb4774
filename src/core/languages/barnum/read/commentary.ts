import { startsLine } from '../../../base/text/lines';
import { memoizeWeak } from '../../../base/memoize';
import { childAt, type Child } from '../../../model/json5/tree';
import type { Commentary } from '../../../model/notes/find';
import type { BarnumDocument } from '../document';

const namesListed = memoizeWeak(
  (next: Child) => next.node.children?.filter(({ node }) => typeof node.value === 'string') ?? [],
);

export function commentaryOf({ tree, steps, edgeOrigins }: BarnumDocument): Commentary {
  return {
    marker: '//',
    carriesNotes: true,
    comments: new Map([[undefined, tree.comments]]),
    startOf(key) {
      const origin = edgeOrigins.get(key);
      if (!origin) return steps.get(key)?.child.from;
      const next = childAt(steps.get(origin.step)?.child.node, 'next');
      const names = next ? namesListed(next) : [];
      const name = names[origin.next ?? -1];
      // Above `"next": ["Review"]` a comment can only mean the one edge.
      return name && names.length === 1 && !startsLine(tree.text, name.from) ? next?.from : name?.from;
    },
    declarations: () =>
      (tree.root.children ?? []).flatMap((child) => (child.key?.name === 'steps' && child.node.children) || child),
  };
}
