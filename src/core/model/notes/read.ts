import { slice, type Span } from '../../base/text/edit';
import { pairBy, pairEdges, byName } from '../pairing';
import type { Edge, Topology, TopologyNode } from '../model';
import { freshKey } from '../keys';
import type { Reading } from '../reading';
import { freeNotesOf, hasRemarks, keyedNotes, withRemarks } from '.';
import { findNotes, type Commentary, type FoundNotes } from './find';
import { asComment, printFreeNote, Wording } from './wording';
import { writeWithNotes, type NotesInText } from './write';

/** A comment wins over what is carried for the same element. */
function withFound(topology: Topology, { lines, free }: FoundNotes): Topology {
  const remarks = new Map(lines.flatMap((line) => [...line.remarks].filter(([, said]) => hasRemarks(said))));
  if (remarks.size + free.length === 0) return topology;
  const noted = <T extends TopologyNode | Edge>(element: T): T => {
    const said = remarks.get(element.key);
    return said ? withRemarks(element, said) : element;
  };
  const notes = keyedNotes([...freeNotesOf(topology), ...free].map(({ text }) => text));
  return { ...topology, nodes: topology.nodes.map(noted), edges: topology.edges.map(noted), ...(notes && { notes }) };
}

/** The reading with the notes that its comments hold, and with a `write` that keeps those comments in step. */
export function withNotes<R extends Reading>(bare: R, commentary: Commentary): R {
  const found = findNotes(bare.source, bare.topology, commentary);
  const notes: NotesInText = { ...found, commentary, bare };
  const reading: R = {
    ...bare,
    topology: withFound(bare.topology, found),
    notes,
    write: (next, options) => writeWithNotes(reading, notes, next, options),
  };
  return reading;
}

/** The comments of the main text that are notes. */
export const noteCommentsIn = ({ notes }: Reading): Span[] =>
  [...(notes?.lines.filter(({ file }) => file === undefined) ?? []), ...(notes?.free ?? [])].flatMap(
    ({ comments }) => comments,
  );

/** The starts of those that would be written again just as they are, so that the topology is all that needs to hold them. */
export function plainNoteComments({ notes, source: { text } }: Reading): Set<number> {
  if (!notes) return new Set();
  const isAsPrinted = (comments: readonly Span[], lines: readonly string[]): boolean =>
    comments.map((comment) => slice(text, comment).trimEnd()).join('\n') ===
    lines.map((line) => asComment(notes.commentary.marker, line)).join('\n');
  const above = notes.lines.filter(
    ({ file, comments, subjects, remarks }) =>
      file === undefined &&
      isAsPrinted(
        comments,
        new Wording(subjects).print((key) => remarks.get(key) ?? {}),
      ),
  );
  const plain = above.flatMap(({ comments }) => comments);
  let end = text.length;
  for (const { comments, text: note } of notes.free.toReversed()) {
    if (text.slice(comments.at(-1)?.to, end).trim() !== '' || !isAsPrinted(comments, printFreeNote(note))) break;
    for (const comment of comments) plain.push(comment);
    end = comments[0]?.from ?? 0;
  }
  return new Set(plain.map(({ from }) => from));
}

/** `topology` with the notes of `noted`, which is the same design in another reading. */
export function withNotesOf(noted: Topology, topology: Topology): Topology {
  const [nodes, edges] = [pairBy(topology.nodes, noted.nodes, byName), pairEdges(topology.edges, noted.edges)];
  const known = pairBy(freeNotesOf(noted), freeNotesOf(topology), ({ text }) => text);
  return {
    ...topology,
    nodes: topology.nodes.map((node) => withRemarks(node, nodes.get(node) ?? {})),
    edges: topology.edges.map((edge) => withRemarks(edge, edges.get(edge) ?? {})),
    notes: freeNotesOf(noted).map((note) => known.get(note) ?? { key: freshKey(), text: note.text }),
  };
}
