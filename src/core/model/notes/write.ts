import { edgeAt, nodeAt, nodeNamed } from '../lookup';
import type { Edge, ElementKey, Topology, TopologyNode } from '../model';
import { keysAfter } from '../pairing';
import { readAhead } from '../read';
import { textOf, type Reading, type Source, type WriteOptions } from '../reading';
import { freeNoteAt, freeNotesOf, hasNotes, hasRemarks, isSameRemarks, withRemarks, type Remarks } from '.';
import { NoteEditor, withFileEdits } from './edits';
import { Wording } from './wording';
import { commentsAbout, findNotes, type Commentary, type FoundNotes, type NotedLine } from './find';

/** A reading's notes, and what its language made of the text without them. */
export interface NotesInText extends FoundNotes {
  readonly commentary: Commentary;
  readonly bare: Pick<Reading, 'topology' | 'write'>;
}

type Element = TopologyNode | Edge;

const elementAt = (topology: Topology, key: ElementKey): Element | undefined =>
  nodeAt(topology, key) ?? edgeAt(topology, key);

const mapElements = (topology: Topology, map: <T extends Element>(element: T) => T): Topology => {
  const kept = <T>(old: readonly T[], now: readonly T[]): readonly T[] =>
    now.every((element, index) => element === old[index]) ? old : now;
  const { nodes, edges } = topology;
  return { ...topology, nodes: kept(nodes, nodes.map(map)), edges: kept(edges, edges.map(map)) };
};

/** Whether the writer will remove an element's text or may move it. Its comments would stay behind. */
function leavesItsPlace(before: Topology, next: Topology, key: ElementKey): boolean {
  const [old, now] = [elementAt(before, key), elementAt(next, key)];
  if (!old || !now) return true;
  if ('kind' in old || 'kind' in now) return 'kind' in old && 'kind' in now && old.kind !== now.kind;
  const endOf = (topology: Topology, name: string): string => nodeNamed(topology, name)?.key ?? name;
  return (['from', 'to'] as const).some(
    (end) => old[end] !== now[end] && endOf(before, old[end]) !== endOf(next, now[end]),
  );
}

/** The comment above `a -> [b, c]` may speak of both edges, so it stays in the text when only the first is deleted. */
function outlivesItsEdge({ subjects: [first, ...others] }: NotedLine, next: Topology): boolean {
  if (!first || first.isNode || first.label !== undefined || edgeAt(next, first.key)) return false;
  return others.some(({ key }) => edgeAt(next, key));
}

/** One write of a topology with notes: comments are cleared away, the language writes, and comments are put right. */
class NoteWriter {
  private readonly editor: NoteEditor;

  constructor(
    private readonly reading: Reading,
    private readonly notes: NotesInText,
    private readonly next: Topology,
  ) {
    this.editor = new NoteEditor(notes.commentary.marker);
    for (const line of notes.lines) {
      const text = textOf(reading.source, line.file);
      const subjects = outlivesItsEdge(line, next) ? line.subjects.slice(1) : line.subjects;
      this.editor.own(text, commentsAbout(text, line.comments, new Wording(subjects)));
    }
  }

  write(): Source {
    const cleared = this.reread(this.withoutLeavingNotes(), this.reading);
    const written = this.reread(cleared.notes?.bare.write(this.forLanguage()) ?? cleared.source, cleared);
    const source = this.withComments(written);
    const added = this.newFreeNotes().map(({ text }) => text);
    return added.length === 0 ? source : { ...source, text: this.editor.withFreeNotes(source.text, added) };
  }

  private reread(source: Source, earlier: Reading): Reading {
    return source === earlier.source ? earlier : readAhead(this.next.language, source, earlier);
  }

  private newFreeNotes(): readonly { key: ElementKey; text: string }[] {
    return freeNotesOf(this.next).filter(({ key }) => !freeNoteAt(this.reading.topology, key));
  }

  /** The free notes in comments come after the carried ones. They are changed here too, while their keys still hold. */
  private withoutLeavingNotes(): Source {
    const { reading, notes, next, editor } = this;
    const { source, topology } = reading;
    const above = notes.lines.flatMap((line) =>
      editor.above(source, line, (key) => (leavesItsPlace(topology, next, key) ? {} : (line.remarks.get(key) ?? {}))),
    );
    const inComments = freeNotesOf(topology).slice(freeNotesOf(notes.bare.topology).length);
    const free = notes.free.flatMap((comment, index) => {
      const text = freeNoteAt(next, inComments[index]?.key ?? '')?.text;
      return text === comment.text ? [] : [editor.freeNote(source.text, comment, text)];
    });
    return withFileEdits(source, [...above, ...free]);
  }

  /** `next` with only the notes that the language is to carry. What is unchanged stays where it is. */
  private forLanguage(): Topology {
    const { next, reading } = this;
    if (!hasNotes(next) && !hasNotes(reading.topology)) return next;
    const { topology: bare } = this.notes.bare;
    const carrying = mapElements(next, <T extends Element>(element: T): T => {
      const [old, oldBare] = [elementAt(reading.topology, element.key), elementAt(bare, element.key)];
      if (old === element && oldBare) return oldBare as T;
      return withRemarks(element, old && oldBare && isSameRemarks(old, element) ? oldBare : {});
    });
    const notes = freeNotesOf(bare).flatMap(({ key }) => freeNoteAt(next, key) ?? []);
    return { ...carrying, notes: notes.length > 0 ? notes : undefined };
  }

  private withComments(written: Reading): Source {
    const { notes, source, topology } = written;
    if (!notes || !(hasNotes(topology) || hasNotes(this.next))) return source;
    const keys = keysAfter(this.next, topology);
    const asked = [...this.next.nodes, ...this.next.edges].filter(hasRemarks);
    const wanted = new Map<ElementKey, Remarks>(asked.map((element) => [keys.get(element.key) ?? '', element]));
    const isRight = (element: Element): boolean => isSameRemarks(element, wanted.get(element.key) ?? {});
    const wrong = new Set([...topology.nodes, ...topology.edges].flatMap((one) => (isRight(one) ? [] : one.key)));
    if (wrong.size === 0) return source;
    const { lines } = findNotes(source, topology, notes.commentary, (key) => wrong.has(key));
    const edits = lines.flatMap((line) =>
      this.editor.above(source, line, (key) => (wrong.has(key) ? wanted : line.remarks).get(key) ?? {}),
    );
    const commented = withFileEdits(source, edits);
    for (const { subjects } of lines) for (const { key } of subjects) wrong.delete(key);
    if (wrong.size === 0 || !notes.commentary.carriesNotes) return commented;
    // What has no line of its own, such as an error edge in a config, has its note carried.
    const { bare } = this.reread(commented, written).notes ?? {};
    const carry = <T extends Element>(one: T): T =>
      wrong.has(one.key) ? withRemarks(one, wanted.get(one.key) ?? {}) : one;
    return bare?.write(mapElements(bare.topology, carry)) ?? commented;
  }
}

export function writeWithNotes(reading: Reading, notes: NotesInText, next: Topology, options?: WriteOptions): Source {
  const { commentary, bare } = notes;
  const hasComments = [...commentary.comments.values()].some(({ length }) => length > 0);
  const takesComments = !commentary.carriesNotes || options?.takesComments === true;
  const usesComments = hasComments || (takesComments && hasNotes(next));
  return usesComments ? new NoteWriter(reading, notes, next).write() : bare.write(next);
}
