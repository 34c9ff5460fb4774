import { refuse, type Command } from '../model/command';
import { freshKey } from '../model/keys';
import { edgeAt, nodeAt } from '../model/lookup';
import type { Edge, ElementKey, TopologyNode } from '../model/model';
import { framesIn, freeNoteAt, freeNotesOf, tidyNote, tidyTitle, withRemarks } from '../model/notes';

/** Writes the note of a node or an edge, or the text of a free note. An empty text removes the note. */
export function setNote(key: ElementKey, text: string): Command {
  return (topology) => {
    const note = tidyNote(text);
    if (freeNoteAt(topology, key)) {
      const rewritten = note === undefined ? [] : [{ key, text: note }];
      const notes = freeNotesOf(topology).flatMap((old) => (old.key === key ? rewritten : [old]));
      return { topology: { ...topology, notes } };
    }
    const noted = <T extends TopologyNode | Edge>(element: T): T =>
      element.key === key ? withRemarks(element, { ...element, note }) : element;
    if (nodeAt(topology, key)) return { topology: { ...topology, nodes: topology.nodes.map(noted) } };
    if (edgeAt(topology, key)) return { topology: { ...topology, edges: topology.edges.map(noted) } };
    return refuse('What this note is for is no longer in the file.');
  };
}

export function addFreeNote(text: string, key: ElementKey = freshKey()): Command {
  return (topology) => {
    const note = tidyNote(text);
    if (note === undefined) return refuse('A note needs some text.');
    return { topology: { ...topology, notes: [...freeNotesOf(topology), { key, text: note }] }, select: [key] };
  };
}

const NO_TITLE = 'A frame needs a name.';

/** Puts nodes into the frame with this title, or without a title takes them out of theirs. */
export function setFrame(keys: readonly ElementKey[], title: string | undefined): Command {
  return (topology) => {
    const frame = title === undefined ? undefined : tidyTitle(title);
    if (title !== undefined && frame === undefined) return refuse(NO_TITLE);
    if (!keys.some((key) => nodeAt(topology, key))) return refuse('A frame holds nodes. Select some first.');
    const chosen = new Set(keys);
    const nodes = topology.nodes.map((node) => (chosen.has(node.key) ? withRemarks(node, { ...node, frame }) : node));
    return { topology: { ...topology, nodes } };
  };
}

export function renameFrame(from: string, to: string): Command {
  return (topology) => {
    const [frames, title] = [framesIn(topology), tidyTitle(to)];
    const members = frames.get(from)?.map(({ key }) => key);
    if (!members) return refuse('That frame is no longer in the file.');
    if (title === undefined) return refuse(NO_TITLE);
    if (title !== from && frames.has(title)) return refuse(`There is a frame named "${title}" already.`);
    return setFrame(members, title)(topology);
  };
}
