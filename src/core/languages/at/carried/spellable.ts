import { firstDifference } from '../../../model/equal';
import type { Edge, Entry, NodeKind, TopologyContent } from '../../../model/model';
import { bindText } from '../binding/bind';
import { writeAt } from '../write/document';

/** Writes a topology into an empty file, without any carried data. */
export const printPlainAt = (topology: TopologyContent): string => writeAt(bindText(''), topology);

/** The offsets of the braces that have no partner. The compiler counts every brace, in strings and prompts too. */
export function unpairedBraces(text: string): Set<number> {
  const open: number[] = [];
  const stray: number[] = [];
  for (const { 0: brace, index } of text.matchAll(/[{}]/g)) {
    if (brace === '{') open.push(index);
    else if (open.pop() === undefined) stray.push(index);
  }
  return new Set([...stray, ...open]);
}

/** Whether the DSL can spell this part of a topology. The writer and the parser are the judges. */
export function isSpellable(part: Partial<TopologyContent>): boolean {
  const topology: TopologyContent = {
    patterns: [],
    nodes: [],
    edges: [],
    schemas: [],
    sections: [],
    root: 'topology',
    name: 'trial',
    ...part,
  };
  const written = bindText(printPlainAt(topology));
  return written.errors.length === 0 && firstDifference(topology, written.topology) === undefined;
}

/** Text that needs no trial, wherever it stands. */
const HARMLESS = /^\w(?:[\w .-]*[\w.])?$/;
const isHarmless = ({ key, name, value, entries }: Entry): boolean =>
  /^[a-z][a-z-]*$/.test(key) &&
  !/^(?:outputs|talk|include|import)$/.test(key) &&
  name === undefined &&
  !entries &&
  value !== undefined &&
  [value].flat().every((text) => HARMLESS.test(text));

function hasPairedBraces({ key, name = '', value = '', entries = [] }: Entry): boolean {
  return [key, name, value].flat().every((text) => unpairedBraces(text).size === 0) && entries.every(hasPairedBraces);
}

/** `owner` is the kind of node that holds the entry; without one, it is a section. */
export function isSpellableEntry(entry: Entry, owner?: NodeKind): boolean {
  if (isHarmless(entry)) return true;
  if (!hasPairedBraces(entry)) return false;
  const name = owner === 'orchestrator' ? owner : 'trial';
  return isSpellable(owner ? { nodes: [{ key: name, kind: owner, name, entries: [entry] }] } : { sections: [entry] });
}

export function isSpellableOnEdge(attributes: Partial<Edge>): boolean {
  if (unpairedBraces(`${attributes.when} ${attributes.onError}`).size > 0) return false;
  return isSpellable({ edges: [{ key: 'trial', from: 'a', to: 'b', entries: [], ...attributes }] });
}
