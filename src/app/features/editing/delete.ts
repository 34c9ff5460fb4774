import { sequence } from '@core/model/command';
import { anchorGate } from '@core/commands/edges';
import { removeElements } from '@core/commands/nodes';
import { edgesFrom, edgesInto } from '@core/model/lookup';
import { dispatch } from '../../workspace/dispatch';
import { anchorAt } from '../../workspace/elements';
import type { OpenDocument } from '../../workspace/open-document';
import { missingName } from '../../workspace/elements';

/** An undeclared name goes with the edges that use it, and the line of a gate with the field that it stands for. */
export function deleteSelection(doc: OpenDocument): void {
  const { selection, topology } = doc.state();
  const names = selection.flatMap((key) => missingName(key) ?? []);
  const edges = names.flatMap((name) => [...edgesFrom(topology, name), ...edgesInto(topology, name)]);
  const anchors = selection.flatMap((key) => anchorAt(doc.state(), key) ?? []);
  dispatch(
    doc,
    sequence(
      ...anchors.map(({ gate, side, name }) => anchorGate(gate, side, undefined, name)),
      removeElements([...selection, ...edges.map(({ key }) => key)]),
    ),
  );
}
