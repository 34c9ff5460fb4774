import { applyEdits, type Span } from '../../base/text/edit';
import { isJsonObject, without } from '../../model/json';

import { stringIn } from '../../carried/json';
import { CARRIED_KEY } from './config';
import { Patcher } from '../../model/json5/patch';
import { childAt, isTree, parseJson, type JsonTree } from '../../model/json5/tree';

/** The text without its carried data, and otherwise as it is. */
export function barnumWithoutCarried(text: string): string {
  const tree = parseJson(text);
  if (!isTree(tree)) return text;
  const patcher = new Patcher(tree);
  const edits = (childAt(tree.root, 'steps')?.node.children ?? []).flatMap(({ node }) => {
    const action = childAt(node, 'action')?.node;
    return action && isJsonObject(action.value) ? patcher.value(action, without(action.value, CARRIED_KEY)) : [];
  });
  return applyEdits(text, edits);
}

/** The steps that a config's topology has no place for. */
export function namelessSteps(tree: JsonTree | undefined): readonly Span[] {
  const steps = childAt(tree?.root, 'steps')?.node.children ?? [];
  return steps.filter(({ node }) => stringIn(node.value, 'name') === undefined);
}

/** Whether some step carries the topology's own data. */
export function carriesTopology(text: string): boolean {
  const tree = parseJson(text);
  const steps = isTree(tree) ? childAt(tree.root, 'steps')?.node.children : undefined;
  return steps?.some(({ node }) => childAt(node, 'action', CARRIED_KEY, 'topology')) ?? false;
}
