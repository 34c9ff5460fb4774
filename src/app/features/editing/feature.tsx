import { BoxSelect, CopyPlus, Pencil, Redo2, SquareDashed, Trash2, Undo2 } from 'lucide-react';
import { nodeAt } from '@core/model/lookup';
import { freeNoteAt } from '@core/model/notes';
import { CANVAS, focusCanvas, isFocusIn } from '../../ui/focus';
import type { Feature } from '../../workspace/feature';
import { selectedWithinFolds } from '../../workspace/folds';
import { redo, undo } from '../../workspace/history';
import type { OpenDocument } from '../../workspace/open-document';
import { select, startRenaming } from '../../workspace/selection';
import type { DocumentState } from '../../workspace/state';
import { ARRANGING_ACTIONS } from './arranging-actions';
import { duplicateSelection } from './clipboard';
import { deleteSelection } from './delete';
import { GROWING_ACTIONS } from './growing-actions';
import { KEYBOARD_ACTIONS } from './keyboard-actions';

const hasSelection = ({ selection }: DocumentState): boolean => selection.length > 0;
const hasSelectedNode = ({ selection, topology }: DocumentState): boolean =>
  selection.some((key) => nodeAt(topology, key));

/** The focus goes to the canvas, so that Copy and Delete then act on what was selected. */
function selectAll(doc: OpenDocument): void {
  const keys = doc.state().diagram.cards.map(({ key }) => key);
  select(doc, keys, 'canvas');
  if (!isFocusIn(CANVAS)) focusCanvas();
}

export const EDITING: Feature = {
  actions: [
    {
      id: 'edit.undo',
      label: 'Undo',
      icon: Undo2,
      keys: ['Mod+Z'],
      whileTyping: true,
      enabled: ({ history }) => history.undo.length > 0,
      run: undo,
    },
    {
      id: 'edit.redo',
      label: 'Redo',
      icon: Redo2,
      keys: ['Mod+Shift+Z', 'Mod+Y'],
      whileTyping: true,
      enabled: ({ history }) => history.redo.length > 0,
      run: redo,
    },
    {
      id: 'edit.rename',
      label: 'Rename',
      icon: Pencil,
      keys: ['F2'],
      enabled: (state) => state.selection.length === 1 && hasSelectedNode(state),
      run: (doc) => startRenaming(doc, doc.state().selection[0]),
    },
    {
      id: 'edit.duplicate',
      label: 'Duplicate',
      icon: CopyPlus,
      keys: ['Mod+D'],
      enabled: (state) =>
        selectedWithinFolds(state).some((key) => nodeAt(state.topology, key) ?? freeNoteAt(state.topology, key)),
      run: duplicateSelection,
    },
    {
      id: 'edit.delete',
      label: 'Delete',
      icon: Trash2,
      keys: ['Delete', 'Backspace'],
      enabled: hasSelection,
      run: deleteSelection,
    },
    {
      id: 'edit.selectAll',
      label: 'Select all',
      icon: BoxSelect,
      keys: ['Mod+A'],
      enabled: ({ diagram }) => diagram.cards.length > 0,
      run: selectAll,
    },
    {
      id: 'edit.selectNone',
      label: 'Select nothing',
      icon: SquareDashed,
      keys: ['Escape'],
      outsideCanvas: true,
      enabled: hasSelection,
      run: (doc) => select(doc, []),
    },
    ...GROWING_ACTIONS,
    ...ARRANGING_ACTIONS,
    ...KEYBOARD_ACTIONS,
  ],
};
