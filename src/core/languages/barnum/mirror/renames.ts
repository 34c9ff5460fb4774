import { replace, type TextEdit } from '../../../base/text/edit';
import { childAt } from '../../../model/json5/tree';
import { handRenames } from '../carried/names';
import type { BarnumDocument } from '../document';

/**
 * The edits that give the entrypoint and each `next` the new name of a step that was renamed by hand. Without them the
 * edges to that step would be cut loose from their conditions and gates.
 */
export function editsFollowingRenames({ steps, tree }: BarnumDocument): TextEdit[] {
  const all = [...steps.values()];
  const renames = handRenames(all.map(({ step }) => step));
  for (const { step } of all) renames.delete(step.name);
  const uses = [
    childAt(tree.root, 'entrypoint') ?? [],
    ...all.map(({ child }) => childAt(child.node, 'next')?.node.children ?? []),
  ].flat();
  return uses.flatMap(({ node }) => {
    const name = typeof node.value === 'string' ? renames.get(node.value) : undefined;
    return name === undefined ? [] : [replace(node, JSON.stringify(name))];
  });
}
