import { Plus, Spline, Wrench } from 'lucide-react';
import type { ReactElement } from 'react';
import { findNodes } from '@core/explore/search';
import { kindLabel } from '@core/diagram/card-summary';
import type { TopologyNode } from '@core/model/model';
import { addAgentAfter, connectNames } from '../canvas/gestures';
import { applyFixOf } from '../problems/fixing';
import { describeElement, designer } from '../../workspace/legacy';
import { KIND_ICONS } from '../../ui/icons';
import { matching, Picker, type Choice } from '../../ui/Picker';
import { isEnabled, runAction, shortcutOf, type Action } from '../../workspace/actions/action';
import { useActions } from '../../workspace/actions/use-action';
import { useWorkspace } from '../../workspace/hooks';
import type { Workspace } from '../../workspace/workspace';
import { goToElement } from './focus';

export function nodeChoices(search: string, run: (node: TopologyNode) => void): Choice[] {
  const { topology } = designer();
  return findNodes(topology, search).map(({ node, reasons }) => ({
    id: node.key,
    icon: KIND_ICONS[node.kind],
    label: node.name,
    note: reasons.join(', ') || kindLabel(topology.format, node.kind),
    run: () => run(node),
  }));
}

function commandChoices(
  workspace: Workspace,
  all: readonly Action[],
  search: string,
): Record<string, readonly Choice[]> {
  const state = designer();
  const actions = all.filter((action) => isEnabled(action, workspace.active()) && action.id !== 'help.commands');
  const worstFirst = ['error', 'warning', 'info'].flatMap((level) =>
    state.report.problems.filter(({ severity }) => severity === level),
  );
  const fixes = worstFirst.flatMap((problem) =>
    problem.fixes.map((title, choice) => ({
      id: `fix ${problem.index} ${choice}`,
      icon: Wrench,
      label: `Fix: ${title}`,
      note: problem.message,
      run: () => applyFixOf(problem, choice),
    })),
  );
  const edges = state.topology.edges.map(({ key }) => ({
    id: key,
    icon: Spline,
    label: describeElement(key),
    run: () => goToElement(key),
  }));
  const isSearching = search.trim() !== '';
  return {
    Commands: matching(
      actions.map((action) => ({ ...action, note: shortcutOf(action), run: () => runAction(action, workspace) })),
      search,
    ),
    Nodes: isSearching ? nodeChoices(search, ({ key }) => goToElement(key)) : [],
    Edges: isSearching ? matching(edges, search) : [],
    Fixes: matching(fixes, search),
  };
}

export function CommandPalette({ onClose }: { readonly onClose: () => void }): ReactElement {
  const [workspace, actions] = [useWorkspace(), useActions()];
  return (
    <Picker
      title="Commands"
      placeholder="Run a command, or find a node, an edge or a fix…"
      choicesFor={(search) => commandChoices(workspace, actions, search)}
      onClose={onClose}
    />
  );
}

export function ConnectPicker({
  from,
  onClose,
}: {
  readonly from: string;
  readonly onClose: () => void;
}): ReactElement {
  const fresh = { id: 'new', icon: Plus, label: 'A new agent', run: () => addAgentAfter(from) };
  const choicesFor = (search: string): Record<string, readonly Choice[]> => ({
    Nodes: nodeChoices(search, ({ name }) => connectNames(from, name)),
    New: matching([fresh], search),
  });
  return (
    <Picker
      title={`Connect ${from} to`}
      placeholder={`Connect ${from} to…`}
      choicesFor={choicesFor}
      onClose={onClose}
    />
  );
}
