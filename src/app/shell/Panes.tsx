import { useEffect, type ReactElement } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { Canvas } from '../features/canvas/Canvas';
import DryRunPanel from '../features/dry-run/DryRunPanel';
import { RealRunPanel } from '../features/dry-run/real-run/RealRunPanel';
import { useHasRealRun } from '../features/dry-run/real-run/state';
import { useSession } from '../features/dry-run/session';
import { Inspector } from '../features/inspector/Inspector';
import { EditorPane } from '../features/mirror/EditorPane';
import { focusCanvas, isFocusLost } from '../ui/focus';
import { usePreferences } from '../ui/preferences';
import { useIsPhone } from '../ui/use-is-phone';
import { Guard } from '../workspace/Guard';
import { AMomentLater } from '../workspace/AMomentLater';
import { usePanes } from '../workspace/panes';
import { AboveProblems } from './AboveProblems';
import { DECORATIONS } from './features';
import { StackedPanes } from './StackedPanes';
import { useSideOnSelection } from './use-side-on-selection';

const inspector = (
  <AMomentLater>
    <Inspector />
  </AMomentLater>
);

function SidePane(): ReactElement {
  const isDryRun = useSession((session) => session.isOpen);
  const hasRealRun = useHasRealRun();
  return <Guard>{isDryRun ? <DryRunPanel /> : hasRealRun ? <RealRunPanel /> : inspector}</Guard>;
}

const text = (
  <AboveProblems problems="when-any">
    <EditorPane />
  </AboveProblems>
);

function PanesSideBySide(): ReactElement {
  const showText = usePreferences((preferences) => preferences.showText);
  const showCanvas = usePreferences((preferences) => preferences.showCanvas || !preferences.showText);
  const isSideOpen = usePanes((panes) => panes.isSideOpen);
  useSideOnSelection();
  return (
    <Group className="workspace">
      <Panel id="main" minSize={showText && showCanvas ? 441 : 240}>
        {/* A group forgets its sizes when a panel joins it, so the inspector is not in the one that holds the text. */}
        <Group>
          {showText && (
            <Panel
              id="text"
              defaultSize={showCanvas ? 400 : undefined}
              minSize={240}
              groupResizeBehavior={showCanvas ? 'preserve-pixel-size' : 'preserve-relative-size'}
            >
              {text}
            </Panel>
          )}
          {showText && showCanvas && <Separator className="separator" aria-label="Resize the text" />}
          {showCanvas && (
            <Panel id="canvas" minSize={200}>
              <AboveProblems problems={showText ? 'none' : 'on-request'}>
                <Canvas decorations={DECORATIONS} />
              </AboveProblems>
            </Panel>
          )}
        </Group>
      </Panel>
      {isSideOpen && (
        <>
          <Separator className="separator" aria-label="Resize the inspector" />
          <Panel id="inspector" defaultSize={320} minSize={260} groupResizeBehavior="preserve-pixel-size">
            <SidePane />
          </Panel>
        </>
      )}
    </Group>
  );
}

export function Panes(): ReactElement {
  const isPhone = useIsPhone();
  useEffect(() => {
    // The header holds the focus on the start screen, if its File menu led there.
    if (isFocusLost() || document.activeElement?.matches('.header [data-holds-focus]')) focusCanvas();
  }, []);
  if (!isPhone) return <PanesSideBySide />;
  const canvas = (
    <Guard>
      <Canvas decorations={DECORATIONS} />
    </Guard>
  );
  return <StackedPanes canvas={canvas} text={text} side={<SidePane />} />;
}
