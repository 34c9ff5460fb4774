import { listed } from '@core/base/text/wording';
import { fillRoute } from '@core/commands/branching';
import { keepingSelection, sequence, type Command } from '@core/model/command';
import { anchorGate } from '@core/commands/edges';
import { drawLine, moveLineEnd, needsBound, type DrawnLine } from '@core/commands/wiring';
import { isSatellite, type Card, type Line } from '@core/diagram/diagram';
import type { Point } from '@core/diagram/geometry';
import { attach } from '@core/diagram/layers/edit';
import type { Edge } from '@core/model/model';
import { dispatch } from '../../workspace/dispatch';
import type { OpenDocument } from '../../workspace/open-document';
import { showDialog } from '../../ui/dialogs';
import { addNodeAt } from './adding';
import { showAddPicker } from './AddPicker';
import { aimAt } from './drag-state';
import { LoopDialog } from './LoopDialog';
import { cardAt } from './scene';
import { asDrawnLine } from './spots';

/** Makes the change at once, unless it closes a loop: then it first asks how often the loop may run. */
function withBound(doc: OpenDocument, { from, to }: DrawnLine, commandFor: (bound: { max?: number }) => Command): void {
  function addLoop(max?: number): void {
    // The way back runs around the cards, and so often outside the view.
    if (dispatch(doc, commandFor({ max })) === undefined)
      doc.events.revealOnCanvas.emit(doc.state().selection[0] ?? '');
  }
  if (!needsBound(doc.state().topology, commandFor({}))) dispatch(doc, commandFor({}));
  else showDialog((close) => <LoopDialog from={from} to={to} onClose={close} onChoose={addLoop} />);
}

/** Leads each of `sources` to one node. Only the lines that close a loop get the bound. */
export function connectNames(doc: OpenDocument, sources: readonly string[], to: string): void {
  const looping = sources.filter((from) => needsBound(doc.state().topology, drawLine(from, to)));
  const plain = sources.filter((from) => !looping.includes(from)).map((from) => drawLine(from, to));
  withBound(doc, { from: listed(looping), to }, (bound) =>
    sequence(...plain, ...looping.map((from) => drawLine(from, to, bound))),
  );
}

/** Leads the values that `when` takes, or an edge that is there, to a node. The selection stays where it is. */
export function routeTo(doc: OpenDocument, from: string, to: string, route: { edge?: Edge; when?: string }): void {
  const { edge, when } = route;
  withBound(doc, { from, to }, (bound) =>
    keepingSelection(edge ? moveLineEnd(edge, 'to', to, bound) : fillRoute(from, to, { when, ...bound })),
  );
}

/** Says why, if a line cannot end at this card. */
function takesNoLines(doc: OpenDocument, { kind, name }: Card): boolean {
  if (kind === 'note') doc.workspace.needs.notify('A line cannot end at a note.');
  if (kind === 'frame') doc.workspace.needs.notify(`Unfold "${name}" to draw a line to one of its nodes.`);
  return kind === 'note' || kind === 'frame';
}

/** Ends a line that was drawn from a card's handle. On empty canvas it asks what to put at its other end. */
export function finishConnection(doc: OpenDocument, start: Card, handle: 'source' | 'target', at: Point): void {
  const ends = (own: string, other: string): [string, string] => (handle === 'source' ? [own, other] : [other, own]);
  const card = cardAt(doc, at);
  if (card && takesNoLines(doc, card)) return;
  if (!card && isSatellite(start.kind))
    addNodeAt(doc, 'agent', { at }, { tie: (key) => attach(...ends(start.key, key)) });
  else if (!card)
    showAddPicker(doc, { at, joint: handle === 'source' ? { after: [start.name] } : { before: start.name } });
  else if (isSatellite(start.kind) || isSatellite(card.kind)) dispatch(doc, attach(...ends(start.key, card.key)));
  else if (handle === 'source') connectNames(doc, [start.name], card.name);
  else connectNames(doc, [card.name], start.name);
}

function moveEnd(doc: OpenDocument, line: DrawnLine, end: 'from' | 'to', name: string): void {
  withBound(doc, { ...line, [end]: name }, (bound) => moveLineEnd(line, end, name, bound));
}

export const moveEdgeEnd: (doc: OpenDocument, edge: Edge, end: 'from' | 'to', name: string) => void = moveEnd;

/** Ends the drag of one end of a line. On empty canvas the line stays as it was. */
export function reconnect(doc: OpenDocument, line: Line, end: 'from' | 'to', at: Point): void {
  // The grip goes with its line, and so never hears that the drag is over.
  aimAt(doc, undefined);
  const card = cardAt(doc, at);
  if (!card || isSatellite(card.kind) || card.key === (end === 'from' ? line.source : line.target)) return;
  if (takesNoLines(doc, card)) return;
  if (line.kind === 'anchor' && line.anchor)
    dispatch(doc, anchorGate(line.anchor.gate, line.anchor.side, card.name, line.anchor.name));
  else moveEnd(doc, asDrawnLine(doc, line), end, card.name);
}
