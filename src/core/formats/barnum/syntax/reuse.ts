// An edit leaves most steps as they were. The parser gets `{}` in place of each, and the earlier tree gives the rest.
import { slice } from '../../../text/edit';
import { lastAtOrBefore } from '../../../text/lines';
import type { Json } from '../../../topology/json';
import type { Scan } from './scan';
import type { Child, JsonNode, JsonTree } from './tree';

/** A node of an earlier tree at its new place. Its children are moved only when they are asked for. */
class MovedNode implements JsonNode {
  readonly from: number;
  readonly to: number;
  readonly value: Json;
  private moved: readonly Child[] | undefined;

  constructor(
    readonly original: JsonNode,
    private readonly by: number,
  ) {
    this.from = original.from + by;
    this.to = original.to + by;
    this.value = original.value;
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

export interface Abridged {
  /** What is left to parse. */
  readonly text: string;
  readonly offsetInText: (offset: number) => number;
  /** The objects that were left out, by their offset in the whole text. */
  readonly reused: ReadonlyMap<number, JsonNode>;
}

export function abridge({ code, objects }: Scan, earlier: JsonTree | undefined): Abridged {
  const reused = new Map<number, JsonNode>();
  if (!earlier) return { text: code, offsetInText: (offset) => offset, reused };
  const known = objectsByText(earlier);
  const parts: string[] = [];
  // Where each kept part starts in the abridged text, and how much was left out before it.
  const [starts, skipped] = [[0], [0]];
  let [length, done] = [0, 0];
  for (const object of objects) {
    const node = known.get(slice(code, object));
    if (!node) continue;
    reused.set(object.from, new MovedNode(node, object.from - node.from));
    parts.push(code.slice(done, object.from + 1));
    length += object.from + 1 - done;
    done = object.to - 1;
    starts.push(length);
    skipped.push(done - length);
  }
  parts.push(code.slice(done));
  const offsetInText = (offset: number): number => offset + (skipped[lastAtOrBefore(starts, offset)] ?? 0);
  return { text: parts.join(''), offsetInText, reused };
}
