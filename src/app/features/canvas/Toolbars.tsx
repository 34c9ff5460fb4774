import { memo, type ReactElement } from 'react';
import { usePreferences } from '../../ui/preferences';
import { ActionIcon } from '../../workspace/actions/ActionControls';
import { useDocumentState } from '../../workspace/hooks';
import { useDecor } from './decoration';
import { Palette } from './Palette';

/** What goes into the picture. */
export const TopBar = memo(function TopBar(): ReactElement {
  const isEditable = useDocumentState((state) => !state.isReadOnly);
  return (
    <div className="canvas-bar" data-side="top">
      {isEditable && <Palette />}
    </div>
  );
});

/** Ways of looking at the picture. */
export const BottomBar = memo(function BottomBar(): ReactElement {
  const { decorations } = useDecor();
  const showMinimap = usePreferences((preferences) => preferences.showMinimap);
  return (
    <div className="canvas-bar" data-side="bottom">
      <div className="canvas-tools" role="group" aria-label="View">
        <span className="canvas-spare-tools">
          <ActionIcon id="view.zoomOut" />
          <ActionIcon id="view.zoomIn" />
        </span>
        <ActionIcon id="view.fit" />
        <span className="canvas-spare-tools">
          <ActionIcon id="view.minimap" pressed={showMinimap} />
        </span>
        <hr />
        <ActionIcon id="layout.down" />
        <ActionIcon id="layout.right" />
      </div>
      {decorations.map(({ Tools }, index) => Tools && <Tools key={index} />)}
    </div>
  );
});
