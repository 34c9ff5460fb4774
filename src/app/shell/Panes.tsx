import { useEffect, type ReactElement } from 'react';
import { EditorPane } from '../features/mirror/EditorPane';
import { Inspector } from '../features/inspector/Inspector';
import { ProblemsPane } from '../features/problems/ProblemsPane';
import DryRunPanel from '../features/dry-run/DryRunPanel';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { Canvas } from '../features/canvas/Canvas';
import { useSession } from '../features/dry-run/session';
import { focusCanvas, isFocusLost } from '../ui/focus';
import { usePreferences } from '../ui/preferences';
import { Guard } from '../workspace/Guard';
import { DECORATIONS } from './features';

export function Panes(): ReactElement {
  const showText = usePreferences((preferences) => preferences.showText);
  const showInspector = usePreferences((preferences) => preferences.showInspector);
  const isDryRun = useSession((session) => session.isOpen);
  useEffect(() => {
    if (isFocusLost()) focusCanvas();
  }, []);
  return (
    <Group className="workspace">
      {showText && (
        <>
          <Panel id="text" defaultSize="31%" minSize={240}>
            <Group orientation="vertical">
              <Panel id="editor" minSize={120}>
                <Guard>
                  <EditorPane />
                </Guard>
              </Panel>
              <Separator className="separator" aria-label="Resize the problems" />
              <Panel id="problems" defaultSize="27%" minSize={38}>
                <Guard>
                  <ProblemsPane />
                </Guard>
              </Panel>
            </Group>
          </Panel>
          <Separator className="separator" aria-label="Resize the text" />
        </>
      )}
      <Panel id="canvas" minSize={320}>
        <Guard>
          <Canvas decorations={DECORATIONS} />
        </Guard>
      </Panel>
      {showInspector && (
        <>
          <Separator className="separator" aria-label="Resize the inspector" />
          <Panel id="inspector" defaultSize={300} minSize={260} groupResizeBehavior="preserve-pixel-size">
            <Guard>{isDryRun ? <DryRunPanel /> : <Inspector />}</Guard>
          </Panel>
        </>
      )}
    </Group>
  );
}
