import { Frame, ListTodo, Pencil, Shrink, StickyNote, Ungroup } from 'lucide-react';
import { setFrame } from '@core/commands/notes';
import { frameKey, frameTitleOf } from '@core/diagram/notes';
import { nodeAt } from '@core/model/lookup';
import { freeNoteAt } from '@core/model/notes';
import { focusCanvas } from '../../ui/focus';
import { dispatch } from '../../workspace/dispatch';
import type { Feature } from '../../workspace/feature';
import { isFolded, toggleFold } from '../../workspace/folds';
import type { OpenDocument } from '../../workspace/open-document';
import { startRenaming } from '../../workspace/selection';
import type { DocumentState } from '../../workspace/state';
import type { Decoration } from '../canvas/decoration';
import { askForFrame, askForFrameName, askForFreeNote, editNote, noteAt, selectedFrame } from './editing';
import { hasListedNotes, showNoteList, TodoButton } from './NoteList';

const hasOneToNote = ({ selection, topology }: DocumentState): boolean =>
  selection.length === 1 && noteAt(topology, selection[0] ?? '') !== undefined;
const isInFrame = (state: DocumentState): boolean => selectedFrame(state) !== undefined;

/** The canvas asks to rename whatever is double-clicked. For a note or a frame that takes a dialog. */
function answerRenaming(doc: OpenDocument): void {
  doc.store.subscribe(({ renaming: key = '', topology }) => {
    const title = frameTitleOf(key);
    if (title === undefined && !freeNoteAt(topology, key)) return;
    startRenaming(doc, undefined);
    if (title === undefined) editNote(doc, key);
    else askForFrameName(doc, title);
  });
}

/** A node that is to be shown while its frame is folded is shown as that frame. */
function revealFolds(doc: OpenDocument): void {
  doc.events.revealOnCanvas.listen((key) => {
    const title = nodeAt(doc.state().topology, key ?? '')?.frame;
    if (title !== undefined && isFolded(doc.state(), frameKey(title))) doc.events.revealOnCanvas.emit(frameKey(title));
  });
}

export const NOTES: Feature = {
  attach(doc) {
    answerRenaming(doc);
    revealFolds(doc);
  },
  actions: [
    {
      id: 'note.write',
      label: 'Write its note…',
      icon: StickyNote,
      keys: ['N'],
      enabled: hasOneToNote,
      run: (doc) => editNote(doc, doc.state().selection[0] ?? ''),
    },
    { id: 'note.add', label: 'Add a free note…', icon: StickyNote, keys: ['Shift+N'], run: askForFreeNote },
    {
      id: 'note.list',
      label: 'List notes and TODOs…',
      icon: ListTodo,
      keys: ['Shift+L'],
      enabled: ({ reading }) => hasListedNotes(reading),
      run: showNoteList,
    },
    {
      id: 'frame.add',
      label: 'Put in a frame…',
      icon: Frame,
      keys: ['Mod+G'],
      enabled: ({ selection, topology }) => selection.some((key) => nodeAt(topology, key)),
      run: askForFrame,
    },
    {
      id: 'frame.leave',
      label: 'Take out of the frame',
      icon: Ungroup,
      keys: ['Mod+Shift+G'],
      enabled: ({ selection, topology }) => selection.some((key) => nodeAt(topology, key)?.frame),
      run: (doc) => dispatch(doc, setFrame(doc.state().selection, undefined)),
    },
    {
      id: 'frame.fold',
      label: 'Fold or unfold the frame',
      icon: Shrink,
      keys: ['Shift+F'],
      enabled: isInFrame,
      run(doc) {
        toggleFold(doc, frameKey(selectedFrame(doc.state()) ?? ''));
        focusCanvas();
      },
    },
    {
      id: 'frame.rename',
      label: 'Rename the frame…',
      icon: Pencil,
      keys: ['Shift+F2'],
      enabled: isInFrame,
      run: (doc) => askForFrameName(doc, selectedFrame(doc.state()) ?? ''),
    },
  ],
};

export const NOTES_DECORATION: Decoration = { Tools: TodoButton };
