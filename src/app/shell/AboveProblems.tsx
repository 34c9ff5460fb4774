import { useEffect, useRef, useState, type ReactElement, type ReactNode } from 'react';
import { Group, Panel, Separator, usePanelRef } from 'react-resizable-panels';
import { isFault, ProblemsPane } from '../features/problems/ProblemsPane';
import { isFocusIn } from '../ui/focus';
import { Guard } from '../workspace/Guard';
import { useDocumentState } from '../workspace/hooks';

/** The height of the pane's bar, which is all that shows of it while it is folded. */
const BAR = 38;
const OPEN_SIZE = 27;
const TYPING_PAUSE_MS = 1500;

/** Faults come and go with each key. So that the pane does not jump with them, they count until the typing pauses. */
function useHasFaults(): boolean {
  const hasFaults = useDocumentState(({ report }) => report.problems.some(isFault));
  const textWithoutFaults = useDocumentState(({ reading }) => (hasFaults ? undefined : reading.source));
  const [hadFaults, setHadFaults] = useState(hasFaults);
  if (hasFaults && !hadFaults) setHadFaults(true);
  useEffect(() => {
    if (!textWithoutFaults) return undefined;
    const timer = setTimeout(() => setHadFaults(false), isFocusIn('.code-editor') ? TYPING_PAUSE_MS : 0);
    return () => clearTimeout(timer);
  }, [textWithoutFaults]);
  return hadFaults;
}

function Problems({ unfoldsForFaults }: { readonly unfoldsForFaults: boolean }): ReactElement {
  const panel = usePanelRef();
  const hasFaults = useHasFaults();
  const hasAny = useDocumentState(({ report }) => report.problems.length > 0);
  const [isFolded, setIsFolded] = useState(true);
  const chosenSize = useRef(OPEN_SIZE);
  /** What the user last asked for. Fixing the last fault ends that, so that the next one shows again. */
  const [wish, setWish] = useState<{ isOpen: boolean; hadFaults: boolean }>();
  if (wish && wish.hadFaults !== hasFaults) setWish(undefined);
  const isOpen = (hasAny || hasFaults) && (wish?.isOpen ?? (hasFaults && unfoldsForFaults));
  useEffect(() => {
    // A panel cannot be sized before its group has laid it out.
    const frame = requestAnimationFrame(() => panel.current?.resize(isOpen ? `${chosenSize.current}%` : BAR));
    return () => cancelAnimationFrame(frame);
  }, [isOpen, wish, panel]);
  return (
    <Panel
      id="problems"
      panelRef={panel}
      defaultSize={BAR}
      minSize={BAR}
      groupResizeBehavior="preserve-pixel-size"
      onResize={({ inPixels, asPercentage }) => {
        setIsFolded(inPixels < BAR + 2);
        if (inPixels > 3 * BAR) chosenSize.current = asPercentage;
      }}
    >
      <Guard>
        <ProblemsPane isFolded={isFolded} onToggle={() => setWish({ isOpen: isFolded, hadFaults: hasFaults })} />
      </Guard>
    </Panel>
  );
}

interface AboveProblemsProps {
  /** Beside the canvas the problems stay a line until they are asked for, so that it does not jump while drawing. */
  readonly problems: 'none' | 'on-request' | 'when-any';
  readonly children: ReactNode;
}

export function AboveProblems({ problems, children }: AboveProblemsProps): ReactElement {
  return (
    <Group orientation="vertical">
      <Panel minSize={120}>
        <Guard>{children}</Guard>
      </Panel>
      {problems !== 'none' && (
        <>
          <Separator className="separator" aria-label="Resize the problems" />
          <Problems unfoldsForFaults={problems === 'when-any'} />
        </>
      )}
    </Group>
  );
}
