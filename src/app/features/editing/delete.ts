import { isRefusal, sequence, type Command } from '@core/model/command';
import { anchorGate } from '@core/commands/edges';
import { removeElements } from '@core/commands/nodes';
import { eraseLine } from '@core/commands/wiring';
import { satelliteAt, tieAt } from '@core/diagram/layers';
import { removeLayerParts } from '@core/diagram/layers/edit';
import { anchoredGate } from '@core/meaning/anchors';
import { edgesFrom, edgesInto } from '@core/model/lookup';
import { dispatch } from '../../workspace/dispatch';
import { anchorAt, missingName } from '../../workspace/elements';
import { selectedWithinFolds } from '../../workspace/folds';
import type { OpenDocument } from '../../workspace/open-document';
import { select } from '../../workspace/selection';
import { asDrawnLine } from '../canvas/spots';

/** One line into or out of a gate goes alone, although the text has a single edge for both. */
function erasingAtGate(doc: OpenDocument): Command | undefined {
  const { selection, topology, diagram } = doc.state();
  const line = selection.length === 1 ? diagram.lines.find(({ key }) => key === selection[0]) : undefined;
  if (line?.kind !== 'flow' && line?.kind !== 'passage') return undefined;
  const drawn = asDrawnLine(doc, line);
  const isAtGate = anchoredGate(topology, drawn.from) ?? anchoredGate(topology, drawn.to);
  return isAtGate && !isRefusal(eraseLine(drawn)(topology)) ? eraseLine(drawn) : undefined;
}

/** The clipboard holds nodes and edges, so a cut leaves the stores, servers and the like where they are. */
export function deleteWhatWasCopied(doc: OpenDocument): void {
  const { selection, topology } = doc.state();
  select(
    doc,
    selection.filter((key) => !satelliteAt(topology, key) && !tieAt(topology, key)),
    'canvas',
  );
  deleteSelection(doc);
}

/** An undeclared name goes with the edges that use it, and the line of a gate with the field that it stands for. */
export function deleteSelection(doc: OpenDocument): void {
  const { selection, topology } = doc.state();
  const names = selection.flatMap((key) => missingName(key) ?? []);
  const edges = names.flatMap((name) => [...edgesFrom(topology, name), ...edgesInto(topology, name)]);
  const anchors = selection.flatMap((key) => anchorAt(doc.state(), key) ?? []);
  dispatch(
    doc,
    erasingAtGate(doc) ??
      sequence(
        removeLayerParts(selection),
        ...anchors.map(({ gate, side, name }) => anchorGate(gate, side, undefined, name)),
        removeElements([...selectedWithinFolds(doc.state()), ...edges.map(({ key }) => key)]),
      ),
  );
}
