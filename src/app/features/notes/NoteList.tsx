import { ListTodo, StickyNote } from 'lucide-react';
import { useMemo, type ReactElement } from 'react';
import { slice } from '@core/base/text/edit';
import { lineColumnFinder } from '@core/base/text/lines';
import { oneLine } from '@core/diagram/text';
import { nodeNamed } from '@core/model/lookup';
import type { ElementKey } from '@core/model/model';
import { freeNotesOf, hasTodo } from '@core/model/notes';
import { noteCommentsIn } from '@core/model/notes/read';
import { linesOfComment } from '@core/model/notes/wording';
import type { Reading } from '@core/model/reading';
import { memoizeWeak } from '@core/base/memoize';
import type { Span } from '@core/base/text/edit';
import { showDialog } from '../../ui/dialogs';
import { matching, Picker, type Choice } from '../../ui/Picker';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import type { OpenDocument } from '../../workspace/open-document';
import { goToNoted } from './editing';

interface Listed {
  readonly text: string;
  /** What it is on, in a word or two. */
  readonly subject: string;
  readonly key?: ElementKey;
  /** The frames that may hide it. */
  readonly frames?: readonly (string | undefined)[];
  /** Where it is, if it is in the text alone. */
  readonly span?: Span;
}

/** A TODO counts in any comment, such as one above a field. */
function otherTodos(reading: Reading): Listed[] {
  const { text } = reading.source;
  const [notes, place] = [new Set(noteCommentsIn(reading).map(({ from }) => from)), lineColumnFinder(text)];
  return (reading.notes?.commentary.comments.get(undefined) ?? [])
    .filter((span) => !notes.has(span.from) && hasTodo(slice(text, span)))
    .map((span) => ({
      text: linesOfComment(slice(text, span)).join(' '),
      subject: `Line ${place(span.from).line}`,
      span,
    }));
}

const listedIn = memoizeWeak((reading: Reading): Listed[] => {
  const { topology } = reading;
  return [
    ...topology.nodes.flatMap(({ key, name, note, frame }) =>
      note ? [{ text: note, subject: name, key, frames: [frame] }] : [],
    ),
    ...topology.edges.flatMap(({ key, from, to, note }) =>
      note
        ? [
            {
              text: note,
              subject: `${from} → ${to}`,
              key,
              frames: [from, to].map((name) => nodeNamed(topology, name)?.frame),
            },
          ]
        : [],
    ),
    ...freeNotesOf(topology).map(({ key, text }) => ({ text, subject: 'Free note', key })),
    ...otherTodos(reading),
  ];
});

function choicesOf(doc: OpenDocument, reading: Reading): Choice[] {
  return listedIn(reading).map(({ text, subject, key, frames = [], span }, index) => ({
    id: String(index),
    icon: hasTodo(text) ? ListTodo : StickyNote,
    label: oneLine(text),
    note: subject,
    run: () => (key === undefined ? doc.events.revealInText.emit({ span, focus: true }) : goToNoted(doc, key, frames)),
  }));
}

function NoteList({ onClose }: { readonly onClose: () => void }): ReactElement {
  const doc = useDocument();
  const reading = useDocumentState((state) => state.reading);
  const choices = useMemo(() => choicesOf(doc, reading), [doc, reading]);
  function choicesFor(search: string): Record<string, Choice[]> {
    const found = matching(choices, search);
    return {
      'To do': found.filter(({ label }) => hasTodo(label)),
      Notes: found.filter(({ label }) => !hasTodo(label)),
    };
  }
  return <Picker title="Notes and TODOs" placeholder="Find a note…" choicesFor={choicesFor} onClose={onClose} />;
}

export const showNoteList = (): void => showDialog((close) => <NoteList onClose={close} />);
export const hasListedNotes = (reading: Reading): boolean => listedIn(reading).length > 0;

/** It is there only while something is left to do. */
export function TodoButton(): ReactElement | null {
  const count = useDocumentState(({ reading }) => todoCount(reading));
  if (count === 0) return null;
  return (
    <div className="canvas-tools">
      <button type="button" className="todo-button" onClick={showNoteList}>
        <ListTodo /> {count} TODO
      </button>
    </div>
  );
}

const todoCount = memoizeWeak((reading: Reading) => listedIn(reading).filter(({ text }) => hasTodo(text)).length);
