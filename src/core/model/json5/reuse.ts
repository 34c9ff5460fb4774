import { slice, type Span } from '../../base/text/edit';
import type { Json } from '../json';
import type { Child, JsonNode, JsonTree } from './tree';

/** A node of an earlier tree at its new place. Its children are moved only when they are asked for. */
class MovedNode implements JsonNode {
  readonly from: number;
  readonly to: number;
  readonly value: Json;
  readonly digits: string | undefined;
  private moved: readonly Child[] | undefined;

  constructor(
    readonly original: JsonNode,
    private readonly by: number,
  ) {
    this.from = original.from + by;
    this.to = original.to + by;
    this.value = original.value;
    this.digits = original.digits;
  }

  get children(): readonly Child[] | undefined {
    const { by } = this;
    return (this.moved ??= this.original.children?.map(({ from, to, key, node }) => ({
      from: from + by,
      to: to + by,
      ...(key && { key: { from: key.from + by, to: key.to + by, name: key.name } }),
      node: new MovedNode(node, by),
    })));
  }
}

function objectsByText({ code, root, oversizedInteger }: JsonTree): Map<string, JsonNode> {
  const known = new Map<string, JsonNode>();
  // Only the parser finds such an integer, so it has to see it again.
  if (oversizedInteger) return known;
  for (const list of root.children ?? []) {
    for (const { node } of list.node.children ?? [])
      known.set(slice(code, node), node instanceof MovedNode ? node.original : node);
  }
  return known;
}

/** An edit leaves most steps as they were. The function gives the node of an object of `code` that `earlier` has too. */
export function reuserOf(earlier: JsonTree, code: string): (object: Span) => JsonNode | undefined {
  const known = objectsByText(earlier);
  return (object) => {
    const node = known.get(slice(code, object));
    return node && new MovedNode(node, object.from - node.from);
  };
}
