import { boxesOf } from '@core/diagram/arrangement';
import { withFolds } from '@core/diagram/folds';
import { BoxIndex } from '@core/diagram/geometry';
import { firstLayers, layeredDiagram, LAYERS, withLayerToggled, type Layer } from '@core/diagram/layers';
import type { Topology } from '@core/model/model';
import { usePreferences } from '../ui/preferences';
import { layOut } from './layout';
import type { OpenDocument } from './open-document';
import { withNewCardsPlaced } from './placements';

/** A layer that the user has switched stays that way in every document. The others are on if the document has room. */
export function layersFor(topology: Topology): readonly Layer[] {
  const [fitting, { layers: switched }] = [firstLayers(topology), usePreferences.getState()];
  return LAYERS.filter((layer) => switched[layer] ?? fitting.includes(layer));
}

/** It is a way of looking, and so no step in the history. No card that is in view moves. */
function showLayers(doc: OpenDocument, layers: readonly Layer[]): void {
  const state = doc.state();
  const diagram = withFolds(layeredDiagram(state.topology, layers), state.arrangement.positions);
  const drawn = new Set([...diagram.cards, ...diagram.lines].map(({ key }) => key));
  const selection = state.selection.filter((key) => drawn.has(key));
  if (state.isLayingOut) {
    doc.store.setState({ layers, diagram, selection });
    return void layOut(doc, { undoable: false });
  }
  // A card comes back to where it was, unless another has taken that place meanwhile.
  const present = boxesOf(state.diagram, state.arrangement.positions);
  const taken = new BoxIndex(present.values());
  const positions = new Map(state.arrangement.positions);
  for (const [key, box] of boxesOf(diagram, positions)) if (!present.has(key) && taken.hit(box)) positions.delete(key);
  const kept =
    positions.size < state.arrangement.positions.size ? { ...state.arrangement, positions } : state.arrangement;
  doc.store.setState({ layers, diagram, selection, arrangement: withNewCardsPlaced(diagram, kept) });
  if (diagram.cards.length !== state.diagram.cards.length) doc.events.revealOnCanvas.emit(undefined);
}

export function toggleLayer(doc: OpenDocument, layer: Layer): void {
  const { layers } = doc.state();
  const isOn = !layers.includes(layer);
  usePreferences.setState((preferences) => ({ layers: { ...preferences.layers, [layer]: isOn } }));
  showLayers(doc, withLayerToggled(layers, layer));
}

export function resetLayers(doc: OpenDocument): void {
  usePreferences.setState({ layers: {} });
  showLayers(doc, layersFor(doc.state().topology));
}
