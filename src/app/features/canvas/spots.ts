// Where something new goes: its place on the canvas, and its place in the flow.
import { endsOf, type Joint } from '@core/commands/joints';
import type { DrawnLine } from '@core/commands/wiring';
import type { Line } from '@core/diagram/diagram';
import { centreOf, segmentsOf, type Point } from '@core/diagram/geometry';
import { edgeAt, nodeAt } from '@core/model/lookup';
import type { ElementKey } from '@core/model/model';
import { missingName } from '../../workspace/elements';
import { selectedWithinFolds } from '../../workspace/folds';
import type { OpenDocument } from '../../workspace/open-document';
import type { DocumentState } from '../../workspace/state';
import { currentScene } from './scene';

export interface Spot {
  /** The middle of the new card, or of the first of several. Without it, a free place is found. */
  readonly at?: Point;
  readonly joint?: Joint;
}

/** A line by the names of the cards that it joins, which for an edge through a gate are not the edge's own ends. */
export function asDrawnLine(doc: OpenDocument, { key, source, target }: Line): DrawnLine {
  const { topology } = doc.state();
  // A folded frame stands for whichever of its nodes the edge has at that end.
  const nameOf = (card: ElementKey, end: 'from' | 'to'): string =>
    nodeAt(topology, card)?.name ?? missingName(card) ?? edgeAt(topology, key)?.[end] ?? '';
  return { key, from: nameOf(source, 'from'), to: nameOf(target, 'to') };
}

/** Whether work travels along the line, so that a node can stand on it. */
export const carriesWork = ({ kind }: Line): boolean => kind === 'flow' || kind === 'error' || kind === 'passage';

/** The middle of the longest stretch of a line. */
export function spotOnLine(doc: OpenDocument, key: ElementKey | undefined): Spot | undefined {
  const { diagram, routes } = currentScene(doc);
  const line = diagram.lines.find((other) => other.key === key);
  if (!line || !carriesWork(line)) return undefined;
  const [longest] = segmentsOf(routes.get(line.key)?.points ?? []).toSorted(
    (a, b) => b.width + b.height - a.width - a.height,
  );
  return { at: longest && centreOf(longest), joint: { on: asDrawnLine(doc, line) } };
}

/** The names of the selected nodes that lead to no other of them. */
export function lastOfSelection(state: DocumentState): readonly string[] {
  const names = selectedWithinFolds(state).flatMap((key) => nodeAt(state.topology, key)?.name ?? []);
  return endsOf(state.topology, names).last;
}

/** After the selected nodes, or on the selected line. */
export function spotAtSelection(doc: OpenDocument): Spot {
  const [{ selection }, after] = [doc.state(), lastOfSelection(doc.state())];
  if (after.length > 0) return { joint: { after } };
  return (selection.length === 1 && spotOnLine(doc, selection[0])) || {};
}
