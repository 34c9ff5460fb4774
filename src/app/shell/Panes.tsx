import { lazy, type ReactElement } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { Canvas } from '../features/canvas/Canvas';
import { useSession } from '../features/dry-run/session';
import { usePreferences } from '../ui/preferences';
import { Guard } from '../workspace/Guard';

// The canvas does not wait for the panes around it.
const EditorPane = lazy(() => import('../features/editor/EditorPane'));
const Inspector = lazy(() => import('../features/inspector/Inspector'));
const ProblemsPane = lazy(() => import('../features/problems/ProblemsPane'));
const DryRunPanel = lazy(() => import('../features/dry-run/DryRunPanel'));

export function Panes(): ReactElement {
  const showText = usePreferences((preferences) => preferences.showText);
  const showInspector = usePreferences((preferences) => preferences.showInspector);
  const isDryRun = useSession((session) => session.isOpen);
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
          <Canvas />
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
