import { Bookmark, BookmarkPlus, Plus, Replace, Split } from 'lucide-react';
import { listedInFull } from '@core/base/text/wording';
import { canChooseBranch, chooseBranch } from '@core/commands/branching';
import { extractFragment } from '@core/commands/fragments';
import { changeKind, kindsInsteadOf, lostAs } from '@core/commands/kinds';
import { nodeAt } from '@core/model/lookup';
import type { TopologyNode } from '@core/model/model';
import { showDialog } from '../../ui/dialogs';
import { KIND_ICONS } from '../../ui/icons';
import { notify } from '../../ui/notices';
import { matching, Picker } from '../../ui/Picker';
import type { Action } from '../../workspace/actions/action';
import { dispatch } from '../../workspace/dispatch';
import type { OpenDocument } from '../../workspace/open-document';
import type { DocumentState } from '../../workspace/state';
import { showAddPicker } from '../canvas/AddPicker';
import { spotAtSelection } from '../canvas/spots';
import { placesOf, textOfFragment } from './clipboard';
import { KeepPatternDialog, OwnPatternsDialog } from './PatternDialogs';

const onlyNode = ({ selection, topology, isReadOnly }: DocumentState): TopologyNode | undefined =>
  selection.length === 1 && !isReadOnly ? nodeAt(topology, selection[0] ?? '') : undefined;

function changeableNode(state: DocumentState): TopologyNode | undefined {
  const node = onlyNode(state);
  return node && kindsInsteadOf(state.topology, node).length > 0 ? node : undefined;
}

function pickKind(doc: OpenDocument): void {
  const [{ topology }, node] = [doc.state(), changeableNode(doc.state())];
  if (!node) return;
  const choices = kindsInsteadOf(topology, node).map((kind) => {
    const lost = lostAs(topology, node, kind);
    return {
      id: kind,
      icon: KIND_ICONS[kind],
      label: topology.language.labels.kind(kind),
      detail: lost.length > 0 ? `Loses its ${listedInFull(lost)}.` : 'Nothing is lost.',
      run: () => dispatch(doc, changeKind(node.key, kind)),
    };
  });
  showDialog((close) => (
    <Picker
      title={`Change the kind of ${node.name}`}
      placeholder={`Change ${node.name} into…`}
      choicesFor={(search) => ({ Kinds: matching(choices, search) })}
      onClose={close}
    />
  ));
}

function keepSelection(doc: OpenDocument): void {
  const { topology, selection } = doc.state();
  const fragment = extractFragment(topology, selection);
  const text = textOfFragment(fragment);
  if (text === undefined)
    return notify('These nodes cannot be written out on their own, so they were not kept.', 'error');
  const places = [...placesOf(doc, fragment)].map(([name, { x, y }]) => ({ name, x, y }));
  showDialog((close) => <KeepPatternDialog pattern={{ format: topology.language.id, text, places }} onClose={close} />);
}

export const GROWING_ACTIONS: readonly Action[] = [
  {
    id: 'add.any',
    label: 'Insert a node or a pattern…',
    icon: Plus,
    keys: ['I'],
    enabled: ({ isReadOnly }) => !isReadOnly,
    run: (doc) => showAddPicker(doc, spotAtSelection(doc)),
  },
  {
    id: 'add.before',
    label: 'Add before this node…',
    icon: Plus,
    keys: ['Shift+I'],
    enabled: (state) => onlyNode(state) !== undefined,
    run: (doc) => showAddPicker(doc, { joint: { before: onlyNode(doc.state())?.name ?? '' } }),
  },
  {
    id: 'edit.chooseBranch',
    label: 'Let it choose one branch',
    icon: Split,
    keys: ['Shift+B'],
    enabled: (state) => canChooseBranch(state.topology, onlyNode(state)),
    run: (doc) => dispatch(doc, chooseBranch(doc.state().selection[0] ?? '')),
  },
  {
    id: 'edit.changeKind',
    label: 'Change kind…',
    icon: Replace,
    keys: ['Shift+C'],
    enabled: (state) => changeableNode(state) !== undefined,
    run: pickKind,
  },
  {
    id: 'pattern.keep',
    label: 'Keep as a pattern…',
    icon: BookmarkPlus,
    keys: ['Shift+K'],
    enabled: ({ selection, topology }) => selection.some((key) => nodeAt(topology, key)),
    run: keepSelection,
  },
  {
    id: 'pattern.manage',
    label: 'My patterns: list or remove…',
    icon: Bookmark,
    run: () => showDialog((close) => <OwnPatternsDialog onClose={close} />),
  },
];
