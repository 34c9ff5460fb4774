import { create } from 'zustand';
import { filesBetween, payloadOf } from '@core/explore/data-flow';
import { reachOf, type Reach, type Stream } from '@core/explore/stream';
import { nodeAt } from '@core/model/lookup';
import type { ElementKey } from '@core/model/model';
import type { Mark } from '../dry-run/marks';
import { designer, useDesigner, type DesignerState } from '../../workspace/legacy';

/** The ways of looking at the diagram that are switched on. None of them is part of the document. */
interface Lens {
  readonly stream: Stream | undefined;
  readonly showsData: boolean;
  readonly showsLegend: boolean;
}

export const useLens = create<Lens>(() => ({ stream: undefined, showsData: false, showsLegend: false }));

/** What the lens shows now. */
export const useLensView = create<{ reach?: Reach; marks: ReadonlyMap<ElementKey, Mark> }>(() => ({
  marks: new Map(),
}));

const LONGEST_TEXT = 28;
const FADED: Mark = { state: 'faded', text: '' };
const LIT: Mark = { state: 'lit', text: '' };

function dataMark(parts: readonly string[]): Mark {
  const text = parts.join(', ');
  return { state: 'data', text: text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT - 1)}…` : text };
}

/** What each edge hands over; and since files need no edge, the nodes that share one with the selected node. */
function dataMarks({ topology, selection }: DesignerState): Map<ElementKey, Mark> {
  const marks = new Map<ElementKey, Mark>();
  for (const edge of topology.edges) {
    const payload = payloadOf(topology, edge);
    if (payload.length > 0) marks.set(edge.key, dataMark(payload));
  }
  const selected = selection.length === 1 ? nodeAt(topology, selection[0] ?? '') : undefined;
  for (const node of selected ? topology.nodes : []) {
    if (!selected || node === selected) continue;
    if (filesBetween(selected, node).length + filesBetween(node, selected).length > 0) marks.set(node.key, LIT);
  }
  return marks;
}

function update(): void {
  const [state, { stream, showsData }] = [designer(), useLens.getState()];
  if (!stream && !showsData && useLensView.getState().marks.size === 0) return;
  const marks = showsData ? dataMarks(state) : new Map<ElementKey, Mark>();
  const selected = new Set(state.selection);
  const starts = state.diagram.cards.map(({ key }) => key).filter((key) => selected.has(key));
  const reach = stream && starts.length > 0 ? reachOf(state.diagram, starts, stream) : undefined;
  for (const { key } of reach ? [...state.diagram.cards, ...state.diagram.lines] : []) {
    const isReached = reach?.cards.has(key) || reach?.lines.has(key);
    marks.set(key, isReached ? (marks.get(key) ?? LIT) : FADED);
  }
  useLensView.setState({ reach, marks });
}

useLens.subscribe(update);
useDesigner.subscribe((state, old) => {
  if (state.document?.id !== old.document?.id) useLens.setState({ stream: undefined });
  else if (state.diagram !== old.diagram || state.selection !== old.selection) update();
});
