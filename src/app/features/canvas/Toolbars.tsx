import { memo, type ReactElement } from 'react';
import { usePreferences } from '../../ui/preferences';
import { ActionIcon } from '../../workspace/actions/ActionControls';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { resetLayers, toggleLayer } from '../../workspace/layers';
import { useDecor } from './decoration';
import { LayerMenu } from './LayerMenu';
import { Palette } from './Palette';

function LayerTools(): ReactElement {
  const doc = useDocument();
  const topology = useDocumentState((state) => state.topology);
  const layers = useDocumentState((state) => state.layers);
  const hasSwitched = usePreferences((preferences) => Object.keys(preferences.layers).length > 0);
  return (
    <div className="canvas-tools layer-tools">
      <LayerMenu
        topology={topology}
        layers={layers}
        onToggle={(layer) => toggleLayer(doc, layer)}
        onReset={hasSwitched ? () => resetLayers(doc) : undefined}
      />
    </div>
  );
}

/** What goes into the picture. */
export const TopBar = memo(function TopBar(): ReactElement {
  const isEditable = useDocumentState((state) => !state.isReadOnly);
  return (
    <div className="canvas-bar" data-side="top">
      {isEditable && <Palette />}
      <LayerTools />
    </div>
  );
});

/** Ways of looking at the picture. */
export const BottomBar = memo(function BottomBar(): ReactElement {
  const { decorations } = useDecor();
  return (
    <div className="canvas-bar" data-side="bottom">
      <div className="canvas-tools" role="group" aria-label="View">
        <span className="canvas-spare-tools">
          <ActionIcon id="view.zoomOut" />
          <ActionIcon id="view.zoomIn" />
        </span>
        <ActionIcon id="view.fit" />
        <hr />
        <ActionIcon id="layout.down" />
        <ActionIcon id="layout.right" />
      </div>
      {decorations.map(({ Tools }, index) => Tools && <Tools key={index} />)}
    </div>
  );
});
