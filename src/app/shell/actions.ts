import {
  ArrowLeftRight,
  BoxSelect,
  CopyPlus,
  Download,
  FilePlus,
  FolderOpen,
  House,
  Link,
  Map,
  Maximize,
  MoveDown,
  MoveRight,
  PanelLeft,
  PanelRight,
  Pencil,
  Redo2,
  Save,
  SquareDashed,
  SunMoon,
  Trash2,
  Undo2,
  ZoomIn,
  ZoomOut,
} from 'lucide-react';
import { hasSyntaxError } from '@core/model/reading';
import { nodeAt } from '@core/model/lookup';
import { fitDiagram, zoomIn, zoomOut } from '../features/canvas/viewport';
import { DRY_RUN_ACTIONS } from '../features/dry-run/actions';
import { FILE_ACTIONS } from '../features/files/actions';
import { openBlank, pickFiles } from '../features/files/open';
import { save } from '../features/files/save';
import { TEXT_ACTIONS } from '../features/problems/actions';
import { REVIEW_ACTIONS } from '../features/diff/actions';
import { READING_ACTIONS } from '../features/explore/actions';
import { closeDocument } from '../workspace/document';
import { redo, undo } from '../workspace/history';
import { layOut } from '../workspace/layout';
import { usePreferences, useTheme } from '../ui/preferences';
import { select, startRenaming } from '../workspace/selection';
import { designer, type DesignerState } from '../workspace/state';
import { openOnceLoaded } from '../ui/dialogs';
import type { Action } from '../workspace/actions/action';
import { duplicateSelection } from '../features/editing/clipboard';
import { deleteSelection } from '../features/editing/delete';
import { KEYBOARD_ACTIONS } from '../features/editing/keyboard-actions';

const hasCards = ({ diagram }: DesignerState): boolean => diagram.cards.length > 0;
const hasSelection = ({ selection }: DesignerState): boolean => selection.length > 0;
const hasSelectedNode = ({ selection, topology }: DesignerState): boolean =>
  selection.some((key) => nodeAt(topology, key));
const toggle = (name: 'showText' | 'showInspector' | 'showMinimap') => (): unknown =>
  usePreferences.setState((preferences) => ({ [name]: !preferences[name] }));

export const ACTIONS: readonly Action[] = [
  { id: 'file.newAt', label: 'New topology', icon: FilePlus, withoutDocument: true, run: () => openBlank('at') },
  {
    id: 'file.newBarnum',
    label: 'New Barnum config',
    icon: FilePlus,
    withoutDocument: true,
    run: () => openBlank('barnum'),
  },
  {
    id: 'file.open',
    label: 'Open file…',
    icon: FolderOpen,
    keys: ['Mod+O'],
    whileTyping: true,
    withoutDocument: true,
    run: pickFiles,
  },
  { id: 'file.save', label: 'Save', icon: Save, keys: ['Mod+S'], whileTyping: true, run: save },
  {
    id: 'file.export',
    label: 'Export',
    icon: Download,
    keys: ['Mod+E'],
    whileTyping: true,
    run: () => openOnceLoaded(import('../features/convert/ExportDialog'), ({ showExport }) => showExport()),
  },
  {
    id: 'file.switchSource',
    label: 'Make the other format the source…',
    icon: ArrowLeftRight,
    enabled: ({ reading }) => !reading.unreadable && !hasSyntaxError(reading),
    run: () => openOnceLoaded(import('../features/mirror/SwitchDialog'), ({ showSwitchSource }) => showSwitchSource()),
  },
  {
    id: 'file.links',
    label: 'Linked files…',
    icon: Link,
    enabled: ({ reading }) => reading.links.length > 0,
    run: () =>
      openOnceLoaded(import('../features/links/LinkedFilesDialog'), ({ showLinkedFiles }) => showLinkedFiles()),
  },
  { id: 'file.close', label: 'Examples and recent documents', icon: House, run: closeDocument },
  ...FILE_ACTIONS,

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
    run: () => startRenaming(designer().selection[0]),
  },
  {
    id: 'edit.duplicate',
    label: 'Duplicate',
    icon: CopyPlus,
    keys: ['Mod+D'],
    enabled: hasSelectedNode,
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
    enabled: hasCards,
    run: () =>
      select(
        designer().diagram.cards.map(({ key }) => key),
        'canvas',
      ),
  },
  {
    id: 'edit.selectNone',
    label: 'Select nothing',
    icon: SquareDashed,
    keys: ['Escape'],
    enabled: hasSelection,
    run: () => select([]),
  },

  ...TEXT_ACTIONS,

  {
    id: 'layout.down',
    label: 'Lay out top to bottom',
    icon: MoveDown,
    enabled: hasCards,
    run: () => layOut({ direction: 'down' }),
  },
  {
    id: 'layout.right',
    label: 'Lay out left to right',
    icon: MoveRight,
    enabled: hasCards,
    run: () => layOut({ direction: 'right' }),
  },
  { id: 'view.fit', label: 'Fit to view', icon: Maximize, keys: ['F'], enabled: hasCards, run: fitDiagram },
  { id: 'view.zoomIn', label: 'Zoom in', icon: ZoomIn, keys: ['+', '='], run: zoomIn },
  { id: 'view.zoomOut', label: 'Zoom out', icon: ZoomOut, keys: ['-'], run: zoomOut },
  { id: 'view.minimap', label: 'Minimap', icon: Map, run: toggle('showMinimap') },
  { id: 'view.text', label: 'Text pane', icon: PanelLeft, run: toggle('showText') },
  { id: 'view.inspector', label: 'Inspector pane', icon: PanelRight, run: toggle('showInspector') },
  {
    id: 'view.theme',
    label: 'Switch between light and dark',
    icon: SunMoon,
    withoutDocument: true,
    run: () => usePreferences.setState({ theme: useTheme.getState() === 'dark' ? 'light' : 'dark' }),
  },
  ...READING_ACTIONS,
  ...DRY_RUN_ACTIONS,
  ...REVIEW_ACTIONS,
  ...KEYBOARD_ACTIONS,
];

export function actionWithId(id: string): Action {
  const action = ACTIONS.find((candidate) => candidate.id === id);
  if (!action) throw new Error(`There is no action "${id}".`);
  return action;
}
