import { member, type Json } from '../../../model/json';
import { isTree, parseJson, type Child, type JsonNode } from '../../../model/json5/tree';
import type { Part, PartList } from '../../../model/parts';
import { CARRIED_KEY } from '../config';

type Path = readonly string[];

const STAMPS: Path = ['action', CARRIED_KEY, 'generated'];

/** The stamps of a step's generated parts, and all that they were worked out from. */
const TIED: readonly Path[] = [
  ['next'],
  ['value_schema'],
  ['action', 'instructions'],
  ['action', 'script'],
  ...['generated', 'edges', 'forwardsTo', 'checkedLast'].map((key) => ['action', CARRIED_KEY, key]),
];
const TIED_IN_CONFIG = new Set(TIED.map((path) => `/steps/*/${path.join('/')}`));

const valueAt = (step: Json, path: Path): Json | undefined => path.reduce<Json | undefined>(member, step);

function insideOf({ from, to, children }: JsonNode, path: string): PartList | undefined {
  const parts = children?.map((child) => partOf(child, `${path}/${child.key?.name ?? '*'}`));
  return parts && { from: from + 1, to: to - 1, separator: 'comma', parts };
}

function partOf({ from, to, key, node }: Child, path: string): Part {
  const { value } = node;
  const isStep = path === '/steps/*';
  const named = isStep ? member(value, 'name') : undefined;
  const name = typeof named === 'string' ? named : undefined;
  return {
    from,
    to,
    identity: key?.name ?? name ?? (typeof value === 'string' ? value : undefined),
    name,
    inside: insideOf(node, path),
    knot: isStep && valueAt(value, STAMPS) ? JSON.stringify(TIED.map((tied) => valueAt(value, tied))) : undefined,
    isTied: TIED_IN_CONFIG.has(path),
  };
}

export function jsonParts(text: string): PartList {
  const tree = parseJson(text);
  const roots = isTree(tree) ? [tree.root] : [];
  const parts = roots.map((root) => ({
    from: root.from,
    to: root.to,
    identity: 'the root',
    inside: insideOf(root, ''),
  }));
  return { from: 0, to: text.length, separator: 'line', parts };
}
