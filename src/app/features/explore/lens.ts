import { createStore, useStore, type StoreApi } from 'zustand';
import { touchedBy } from '@core/diagram/layers';
import { filesBetween, payloadOf } from '@core/explore/data-flow';
import { reachOf, type Reach, type Stream } from '@core/explore/stream';
import { nodeAt } from '@core/model/lookup';
import type { ElementKey } from '@core/model/model';
import type { OpenDocument } from '../../workspace/open-document';
import { useDocument } from '../../workspace/hooks';
import type { DocumentState } from '../../workspace/state';
import type { Mark, Marks } from '../canvas/decoration';

/** The ways of looking at the diagram that are switched on. None of them is part of the document. */
interface Lens {
  readonly stream: Stream | undefined;
  readonly showsData: boolean;
  readonly showsLegend: boolean;
}

const LONGEST_TEXT = 28;
const FADED: Mark = { state: 'faded' };
const LIT: Mark = { state: 'lit' };

function dataMark(parts: readonly string[]): Mark {
  const text = parts.join(', ');
  return { state: 'data', text: text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT - 1)}…` : text };
}

/** What each edge hands over; and since files need no edge, the nodes that share one with the selected node. */
function dataMarks({ topology, selection }: DocumentState): Map<ElementKey, Mark> {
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

/** What the selected card is tied to. Where the layer is off, a tag says what the line would have. */
function touchMarks({ topology, selection, layers }: DocumentState): [ElementKey, Mark][] {
  const touched = selection.length === 1 ? touchedBy(topology, selection[0] ?? '', layers) : [];
  return [...touched].map(([key, words]) => [key, { ...dataMark(words), state: 'touched', ring: 'info' }]);
}

function lensMarks(state: DocumentState, { stream, showsData }: Lens): Marks {
  const marks = showsData ? dataMarks(state) : new Map<ElementKey, Mark>();
  const reach = stream && reachOfSelection(state, stream);
  if (!reach) return new Map([...touchMarks(state), ...marks]);
  for (const { key } of [...state.diagram.cards, ...state.diagram.lines]) {
    const isReached = reach.cards.has(key) || reach.lines.has(key);
    marks.set(key, isReached ? { ...LIT, ...marks.get(key), ring: 'info' } : FADED);
  }
  return marks;
}

export function reachOfSelection(
  { diagram, selection }: Pick<DocumentState, 'diagram' | 'selection'>,
  stream: Stream,
): Reach | undefined {
  const selected = new Set(selection);
  const starts = diagram.cards.map(({ key }) => key).filter((key) => selected.has(key));
  return starts.length > 0 ? reachOf(diagram, starts, stream) : undefined;
}

export const createLens = (): StoreApi<Lens> =>
  createStore<Lens>(() => ({ stream: undefined, showsData: false, showsLegend: false }));

export const useLens = <Value>(select: (lens: Lens) => Value): Value =>
  useStore(useDocument().part(createLens), select);

/** What the lens shows now, kept in step with the document. */
export function createLensMarks(doc: OpenDocument): StoreApi<Marks> {
  const lens = doc.part(createLens);
  const store = createStore(() => lensMarks(doc.state(), lens.getState()));
  function update(): void {
    const marks = lensMarks(doc.state(), lens.getState());
    if (marks.size > 0 || store.getState().size > 0) store.setState(marks, true);
  }
  lens.subscribe(update);
  doc.store.subscribe((state, old) => {
    if (state.diagram !== old.diagram || state.selection !== old.selection) update();
  });
  return store;
}
