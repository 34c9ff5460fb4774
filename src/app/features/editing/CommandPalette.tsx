import { Plus, Spline, Wrench } from 'lucide-react';
import type { ReactElement } from 'react';
import { listed } from '@core/base/text/wording';
import { findNodes } from '@core/explore/search';
import { edgesBetween, nodeNamed } from '@core/model/lookup';
import type { TopologyNode } from '@core/model/model';
import { addNodeAt } from '../canvas/adding';
import { additionsFor } from '../canvas/AddPicker';
import { connectNames } from '../canvas/gestures';
import { applyFixOf } from '../problems/fixing';
import { describeElement } from '../../workspace/elements';
import { useDocument, useDocumentIfOpen, useWorkspace } from '../../workspace/hooks';
import type { OpenDocument } from '../../workspace/open-document';
import { KIND_ICONS } from '../../ui/icons';
import { matching, Picker, type Choice } from '../../ui/Picker';
import { isEnabled, runAction, shortcutOf } from '../../workspace/actions/action';
import { useActions } from '../../workspace/actions/use-action';
import { goToElement } from './focus';

export function nodeChoices(doc: OpenDocument, search: string, run: (node: TopologyNode) => void): Choice[] {
  const { topology } = doc.state();
  return findNodes(topology, search).map(({ node, reasons }) => ({
    id: node.key,
    icon: KIND_ICONS[node.kind],
    label: node.name,
    note: reasons.join(', ') || topology.language.labels.kind(node.kind),
    run: () => run(node),
  }));
}

function documentChoices(doc: OpenDocument, search: string): Record<string, readonly Choice[]> {
  const state = doc.state();
  const worstFirst = ['error', 'warning', 'info'].flatMap((level) =>
    state.report.problems.filter(({ severity }) => severity === level),
  );
  const fixes = worstFirst.flatMap((problem) =>
    problem.fixes.map((title, choice) => ({
      id: `fix ${problem.index} ${choice}`,
      icon: Wrench,
      label: `Fix: ${title}`,
      note: problem.message,
      run: () => applyFixOf(doc, problem, choice),
    })),
  );
  const edges = state.topology.edges.map(({ key }) => ({
    id: key,
    icon: Spline,
    label: describeElement(doc.state(), key),
    run: () => goToElement(doc, key),
  }));
  const isSearching = search.trim() !== '';
  return {
    Nodes: isSearching ? nodeChoices(doc, search, ({ key }) => goToElement(doc, key)) : [],
    Edges: isSearching ? matching(edges, search) : [],
    Fixes: matching(fixes, search),
  };
}

export function CommandPalette({ onClose }: { readonly onClose: () => void }): ReactElement {
  const [workspace, doc, actions] = [useWorkspace(), useDocumentIfOpen(), useActions()];
  const commands = actions
    .filter((action) => isEnabled(action, doc) && action.id !== 'help.commands')
    .map((action) => ({ ...action, note: shortcutOf(action), run: () => runAction(action, workspace, doc) }));
  return (
    <Picker
      title="Commands"
      placeholder="Run a command, or find a node, an edge or a fix…"
      choicesFor={(search) => ({ Commands: matching(commands, search), ...(doc && documentChoices(doc, search)) })}
      onClose={onClose}
    />
  );
}

export function ConnectPicker({
  from,
  onClose,
}: {
  readonly from: readonly string[];
  readonly onClose: () => void;
}): ReactElement {
  const doc = useDocument();
  const spot = { joint: { after: from } };
  const fresh = { id: 'new', icon: Plus, label: 'A new agent', run: () => addNodeAt(doc, 'agent', spot) };
  const { topology } = doc.state();
  const leadsTo = (name: string, to: string): boolean => edgesBetween(topology, name, to).length > 0;
  /** Of several nodes, those that lead there already get no second edge. */
  function connectTo({ name: to }: TopologyNode): void {
    const missing = from.filter((name) => !leadsTo(name, to));
    connectNames(doc, missing.length > 0 ? missing : from, to);
  }
  function choicesFor(search: string): Record<string, readonly Choice[]> {
    const typed = search.trim();
    // A node itself and those that it leads to are seldom meant, so they come last unless their whole name is typed.
    const isUnlikely = ({ label }: Choice): number =>
      Number(label !== typed && (from.includes(label) || from.every((name) => leadsTo(name, label))));
    return {
      Nodes: nodeChoices(doc, search, connectTo).toSorted((a, b) => isUnlikely(a) - isUnlikely(b)),
      New: matching([fresh], search),
      ...(typed !== '' && !nodeNamed(topology, typed) && additionsFor(doc, spot, search)),
    };
  }
  return (
    <Picker
      title={`Connect ${listed(from)} to`}
      placeholder={`Connect ${listed(from)} to…`}
      choicesFor={choicesFor}
      onClose={onClose}
    />
  );
}
