import {
  AlignCenterHorizontal,
  AlignCenterVertical,
  AlignEndHorizontal,
  AlignEndVertical,
  AlignHorizontalSpaceBetween,
  AlignStartHorizontal,
  AlignStartVertical,
  AlignVerticalSpaceBetween,
  Sparkles,
  type LucideIcon,
} from 'lucide-react';
import { showDialog } from '../../ui/dialogs';
import { matching, Picker } from '../../ui/Picker';
import { isEnabled, runAction, shortcutOf, type Action } from '../../workspace/actions/action';
import type { OpenDocument } from '../../workspace/open-document';
import type { DocumentState } from '../../workspace/state';
import { aligned, arrange, distributed, selectedBoxes, tidySelection, type Axis } from './arranging';

const hasCards =
  (least: number) =>
  (state: DocumentState): boolean =>
    !state.isReadOnly && state.selection.length >= least && selectedBoxes(state).size >= least;

const align = (label: string, icon: LucideIcon, key: string, axis: Axis, share: number): Action => ({
  id: `arrange.align.${axis}.${share}`,
  label,
  icon,
  keys: [key],
  enabled: hasCards(2),
  run: (doc) => arrange(doc, (boxes) => aligned(boxes, axis, share)),
});

const distribute = (label: string, icon: LucideIcon, key: string, axis: Axis): Action => ({
  id: `arrange.distribute.${axis}`,
  label,
  icon,
  keys: [key],
  enabled: hasCards(3),
  run: (doc) => arrange(doc, (boxes) => distributed(boxes, axis)),
});

const LINING_UP: readonly Action[] = [
  align('Align centres in a column', AlignCenterVertical, 'Alt+H', 'x', 0.5),
  align('Align middles in a row', AlignCenterHorizontal, 'Alt+V', 'y', 0.5),
  align('Align left', AlignStartVertical, 'Alt+A', 'x', 0),
  align('Align right', AlignEndVertical, 'Alt+D', 'x', 1),
  align('Align top', AlignStartHorizontal, 'Alt+W', 'y', 0),
  align('Align bottom', AlignEndHorizontal, 'Alt+S', 'y', 1),
  distribute('Distribute horizontally', AlignHorizontalSpaceBetween, 'Alt+Shift+H', 'x'),
  distribute('Distribute vertically', AlignVerticalSpaceBetween, 'Alt+Shift+V', 'y'),
];

function pickArrangement(doc: OpenDocument): void {
  const choices = LINING_UP.filter((action) => isEnabled(action, doc)).map((action) => ({
    ...action,
    note: shortcutOf(action),
    run: () => runAction(action, doc.workspace, doc),
  }));
  showDialog((close) => (
    <Picker
      title="Align or distribute"
      placeholder="Align or distribute the selected cards…"
      choicesFor={(search) => ({ Arrange: matching(choices, search) })}
      onClose={close}
    />
  ));
}

export const ARRANGING_ACTIONS: readonly Action[] = [
  {
    id: 'arrange.tidy',
    label: 'Tidy the selection',
    icon: Sparkles,
    keys: ['Shift+A'],
    enabled: hasCards(2),
    run: tidySelection,
  },
  {
    id: 'arrange.choose',
    label: 'Align or distribute…',
    icon: AlignStartVertical,
    enabled: hasCards(2),
    run: pickArrangement,
  },
  ...LINING_UP,
];
