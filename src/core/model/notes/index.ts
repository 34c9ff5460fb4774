import { memoizeWeak } from '../../base/memoize';
import { edgeFingerprint } from '../equal';
import { groupBy } from '../lookup';
import type { ElementKey, FreeNote, TopologyContent, TopologyNode } from '../model';

export const LINE_BREAK = /\r\n|[\n\r\u2028\u2029]/;

/** A typed note as it will be read back, or undefined if it says nothing. */
export function tidyNote(text: string): string | undefined {
  const lines = text.split(LINE_BREAK).map((line) => line.trimEnd());
  return lines.join('\n').trim() || undefined;
}

/** A typed title of a frame as it will be read back. */
export const tidyTitle = (text: string): string | undefined => text.replaceAll(/\s+/g, ' ').trim() || undefined;

export const hasTodo = (text: string | undefined): boolean => /\b(?:TODO|FIXME)\b/.test(text ?? '');

/** In the label of an exported chart, this begins each row that is a line of a note. */
export const NOTE_SIGN = '✎ ';

const NO_NOTES: readonly FreeNote[] = [];
export const freeNotesOf = ({ notes }: TopologyContent): readonly FreeNote[] => notes ?? NO_NOTES;

const freeNotesByKey = memoizeWeak((notes: readonly FreeNote[]) => new Map(notes.map((note) => [note.key, note])));
export const freeNoteAt = (topology: TopologyContent, key: ElementKey): FreeNote | undefined =>
  freeNotesByKey(freeNotesOf(topology)).get(key);

const KEY_LENGTH = 40;

/** A free note has no name, so it is known by its first words. */
export function keyedNotes(texts: readonly string[]): FreeNote[] | undefined {
  const counts = new Map<string, number>();
  const notes = texts.map((text) => {
    const start = text.slice(0, KEY_LENGTH).replace(/\n.*|[\ud800-\udbff]$/s, '');
    const count = (counts.get(start) ?? 0) + 1;
    counts.set(start, count);
    return { key: count === 1 ? `note:${start}` : `note#${count}:${start}`, text };
  });
  return notes.length > 0 ? notes : undefined;
}

/** The members of each frame, by its title. */
export const framesIn = memoizeWeak((topology: TopologyContent): ReadonlyMap<string, readonly TopologyNode[]> =>
  groupBy(
    topology.nodes.filter(({ frame }) => frame !== undefined),
    ({ frame = '' }) => frame,
  ),
);

/** What is written on an element for people, and means nothing to a run. */
export interface Remarks {
  readonly note?: string;
  readonly frame?: string;
}

export const hasRemarks = ({ note, frame }: Remarks): boolean => note !== undefined || frame !== undefined;
export const isSameRemarks = (a: Remarks, b: Remarks): boolean => a.note === b.note && a.frame === b.frame;

export const hasNotes = (topology: TopologyContent): boolean =>
  freeNotesOf(topology).length > 0 || topology.nodes.some(hasRemarks) || topology.edges.some(hasRemarks);

/** The element with these remarks and no others. It is the same object if it has them already. */
export function withRemarks<T extends Remarks>(element: T, remarks: Remarks): T {
  if (isSameRemarks(element, remarks)) return element;
  const { note: _note, frame: _frame, ...rest } = element;
  const { note, frame } = remarks;
  return { ...rest, ...(note !== undefined && { note }), ...(frame !== undefined && { frame }) } as T;
}

export function withoutNotes<T extends TopologyContent>(topology: T): T {
  if (!hasNotes(topology)) return topology;
  const nodes = topology.nodes.map((node) => withRemarks(node, {}));
  return { ...topology, nodes, edges: topology.edges.map((edge) => withRemarks(edge, {})), notes: undefined };
}

/** Each note and frame, spelled with what it is on, and the words for it. */
function statementsOf(topology: TopologyContent): (readonly [statement: string, subject: string])[] {
  return [
    ...topology.nodes
      .filter(hasRemarks)
      .map(
        ({ kind, name, note, frame }) => [JSON.stringify([kind, name, note, frame]), `the note on ${name}`] as const,
      ),
    ...topology.edges
      .filter(hasRemarks)
      .map((edge) => [edgeFingerprint(edge) + edge.note, `the note on ${edge.from} -> ${edge.to}`] as const),
    ...freeNotesOf(topology).map(({ text }) => [`free ${text}`, 'a free note'] as const),
  ];
}

/** Names a note or a frame in which the two differ. `firstDifference` passes over these. */
export function firstNoteDifference(a: TopologyContent, b: TopologyContent): string | undefined {
  const [left, right] = [statementsOf(a), statementsOf(b)];
  const counts = new Map<string, number>();
  for (const [statement] of left) counts.set(statement, (counts.get(statement) ?? 0) + 1);
  for (const [statement] of right) counts.set(statement, (counts.get(statement) ?? 0) - 1);
  return [...left, ...right].find(([statement]) => counts.get(statement) !== 0)?.[1];
}
