export interface Cycle<Link> {
  /** The link that leads back to the first name. */
  readonly closedBy: Link;
  /** The first few names on it, and how many there are in all. */
  readonly names: readonly string[];
  readonly length: number;
}

export interface Search<Link> {
  /** Each name after all that it leads to, cycles aside. */
  readonly postOrder: readonly string[];
  /** One for each link that leads back. Without those links there is no cycle. */
  readonly cycles: readonly Cycle<Link>[];
}

const NAMES_KEPT = 6;

/** A depth-first search with a stack of its own, since a chain may be 20,000 names long. */
export function search<Link extends { readonly to: string }>(
  starts: Iterable<string>,
  linksFrom: (name: string) => readonly Link[],
): Search<Link> {
  const postOrder: string[] = [];
  const cycles: Cycle<Link>[] = [];
  const stack: { name: string; links: readonly Link[]; next: number }[] = [];
  const depths = new Map<string, number | 'done'>();
  const enter = (name: string): void => {
    depths.set(name, stack.length);
    stack.push({ name, links: linksFrom(name), next: 0 });
  };
  for (const start of starts) {
    if (!depths.has(start)) enter(start);
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const next = top.links[top.next++];
      if (!next) {
        depths.set(top.name, 'done');
        postOrder.push(top.name);
        stack.pop();
        continue;
      }
      const depth = depths.get(next.to);
      if (depth === undefined) enter(next.to);
      else if (depth !== 'done') {
        const names = stack.slice(depth, depth + NAMES_KEPT).map(({ name }) => name);
        cycles.push({ closedBy: next, names, length: stack.length - depth });
      }
    }
  }
  return { postOrder, cycles };
}

export function printCycle({ names, length }: Cycle<unknown>): string {
  return [...names, ...(length > names.length ? ['...'] : []), names[0]].join(' -> ');
}
