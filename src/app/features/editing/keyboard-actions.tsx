import { ArrowDown, ArrowUp, Command, Keyboard, PanelRightOpen, PanelsTopLeft, Spline } from 'lucide-react';
import { edgeAt, nodeAt } from '@core/model/lookup';
import { NODE_KINDS, type NodeKind } from '@core/model/model';
import { nodeKindsOf } from '@core/model/vocabulary';
import { addNodeInView } from '../canvas/adding';
import { lastOfSelection } from '../canvas/spots';
import type { OpenDocument } from '../../workspace/open-document';
import type { DocumentState } from '../../workspace/state';
import { showDialog } from '../../ui/dialogs';
import { CommandPalette, ConnectPicker } from './CommandPalette';
import { ShortcutSheet } from './ShortcutSheet';
import { KIND_ICONS } from '../../ui/icons';
import type { Action } from '../../workspace/actions/action';
import { focusInspector, focusNextPane, goToNeighbour } from './focus';

const ADD_KEYS: Partial<Record<NodeKind, string[]>> = { agent: ['A'], gate: ['G'] };

const onlySelected = ({ selection }: DocumentState): string => (selection.length === 1 ? (selection[0] ?? '') : '');
const hasEdgeSelected = (state: DocumentState): boolean => edgeAt(state.topology, onlySelected(state)) !== undefined;
const canAdd = (kind: NodeKind, { topology }: DocumentState): boolean => nodeKindsOf(topology.language).includes(kind);

function pickTarget(doc: OpenDocument): void {
  const from = lastOfSelection(doc.state());
  showDialog((close) => <ConnectPicker from={from} onClose={close} />);
}

/** What the pointer does on the canvas, for the keyboard. */
export const KEYBOARD_ACTIONS: readonly Action[] = [
  ...NODE_KINDS.map((kind): Action => ({
    id: `add.${kind}`,
    label: kind === 'action' ? 'Add action or command' : `Add ${kind}`,
    icon: KIND_ICONS[kind],
    keys: ADD_KEYS[kind],
    enabled: (state) => canAdd(kind, state),
    run: (doc) => addNodeInView(doc, kind),
  })),
  {
    id: 'add.gateOnEdge',
    label: 'Put a gate on this edge',
    icon: KIND_ICONS.gate,
    enabled: (state) => canAdd('gate', state) && hasEdgeSelected(state),
    run: (doc) => addNodeInView(doc, 'gate'),
  },
  {
    id: 'edit.connect',
    label: 'Connect to…',
    icon: Spline,
    keys: ['C'],
    enabled: ({ selection, topology }) => selection.some((key) => nodeAt(topology, key)),
    run: pickTarget,
  },
  { id: 'edit.inspect', label: 'Edit in the inspector', icon: PanelRightOpen, keys: ['E'], run: focusInspector },
  { id: 'go.nextNode', label: 'Next node', icon: ArrowDown, keys: ['J'], run: (doc) => goToNeighbour(doc, 1) },
  { id: 'go.previousNode', label: 'Previous node', icon: ArrowUp, keys: ['K'], run: (doc) => goToNeighbour(doc, -1) },
  {
    id: 'go.nextPane',
    label: 'Next pane',
    icon: PanelsTopLeft,
    keys: ['F6'],
    whileTyping: true,
    run: () => focusNextPane(1),
  },
  {
    id: 'go.previousPane',
    label: 'Previous pane',
    icon: PanelsTopLeft,
    keys: ['Shift+F6'],
    whileTyping: true,
    run: () => focusNextPane(-1),
  },
  {
    id: 'help.commands',
    label: 'All commands…',
    icon: Command,
    keys: ['Mod+K'],
    whileTyping: true,
    withoutDocument: true,
    run: () => showDialog((close) => <CommandPalette onClose={close} />),
  },
  {
    id: 'help.shortcuts',
    label: 'Keyboard shortcuts',
    icon: Keyboard,
    keys: ['?'],
    withoutDocument: true,
    run: () => showDialog((close) => <ShortcutSheet onClose={close} />),
  },
];
