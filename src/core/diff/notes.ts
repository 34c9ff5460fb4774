import type { Edge, TopologyNode } from '../model/model';
import { freeNotesOf, hasNotes } from '../model/notes';
import type { Alignment } from './align';

const quoted = (text: string): string => `“${text.replaceAll(/\s+/g, ' ')}”`;
const nameOf = (element: TopologyNode | Edge): string =>
  'kind' in element ? element.name : `${element.from} -> ${element.to}`;

function sentencesOn(name: string, was: Partial<TopologyNode> | Edge, is: Partial<TopologyNode> | Edge): string[] {
  const sentences: string[] = [];
  if (is.note !== undefined && is.note !== was.note)
    sentences.push(`Note on ${name}: ${quoted(is.note)}${was.note === undefined ? '' : ` (was ${quoted(was.note)})`}`);
  if (is.note === undefined && was.note !== undefined) sentences.push(`Note on ${name} removed: ${quoted(was.note)}`);
  const [left, entered] = [was, is].map((element) => ('frame' in element ? element.frame : undefined));
  if (left !== entered)
    sentences.push(
      entered === undefined
        ? `${name} left the frame ${quoted(left ?? '')}`
        : `${name} is in the frame ${quoted(entered)}`,
    );
  return sentences;
}

/** What changed in notes and frames, a sentence each. It is no change in meaning, so nothing counts these. */
export function noteChangesOf({ before, after }: Alignment): string[] {
  if (!hasNotes(before) && !hasNotes(after)) return [];
  const old = new Map([...before.nodes, ...before.edges].map((element) => [element.key, element]));
  const [was, is] = [before, after].map((topology) => new Set(freeNotesOf(topology).map(({ text }) => text)));
  return [
    ...[...after.nodes, ...after.edges].flatMap((now) => sentencesOn(nameOf(now), old.get(now.key) ?? {}, now)),
    ...[...(is ?? [])].filter((text) => !was?.has(text)).map((text) => `Free note: ${quoted(text)}`),
    ...[...(was ?? [])].filter((text) => !is?.has(text)).map((text) => `Free note removed: ${quoted(text)}`),
  ];
}

export const NOTE_CHANGES = 'Notes and frames, which change no run';
