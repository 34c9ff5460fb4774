import { type ElementKey, type NodeKind, NODE_KINDS } from './model';

// The counter goes before the colon, where no name can imitate it.
function keyMaker(): (kind: string, name: string) => ElementKey {
  const seen = new Map<string, number>();
  return (kind, name) => {
    const key = `${kind}:${name}`;
    const count = (seen.get(key) ?? 0) + 1;
    seen.set(key, count);
    return count === 1 ? key : `${kind}#${count}:${name}`;
  };
}

export interface Keys {
  node(kind: NodeKind, name: string): ElementKey;
  edge(from: string, to: string): ElementKey;
  schema(name: string): ElementKey;
}

/** Hands out the keys of one reading, in source order. */
export function createKeys(): Keys {
  const make = keyMaker();
  return { node: make, edge: (from, to) => make('edge', `${from} -> ${to}`), schema: (name) => make('schema', name) };
}

let made = 0;

/** A key for an element that a command adds. It lasts until the text is read again. */
export function freshKey(): ElementKey {
  return `new:${++made}`;
}

export type ElementKind = 'node' | 'edge' | 'schema';

/** What a key that `createKeys` made is the key of. Any other key has no kind. */
export function kindOfKey(key: ElementKey): ElementKind | undefined {
  const word = /^([a-z]+)(?:#\d+)?:/.exec(key)?.[1];
  if (word === 'edge' || word === 'schema') return word;
  return NODE_KINDS.some((kind) => kind === word) ? 'node' : undefined;
}
