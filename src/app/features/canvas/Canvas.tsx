import { Background, ConnectionLineType, MiniMap, ReactFlow, SelectionMode } from '@xyflow/react';
import '@xyflow/react/dist/base.css';
import { LoaderCircle, MousePointerClick, TriangleAlert } from 'lucide-react';
import { useCallback, useEffect, useMemo, type ReactElement } from 'react';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { usePreferences, useTheme } from '../../ui/preferences';
import { CardView } from './CardView';
import { openContextMenu } from './context-menu';
import { DecorContext, decorFor, type Decoration } from './decoration';
import { useFlowElements, type CardNode, type LineEdge } from './elements';
import { createFlowEvents } from './flow-events';
import { followHistory } from './follow-history';
import { Frames } from './Frames';
import { Guides } from './Guides';
import { LineView } from './LineView';
import { LineNotes, StickyView } from './NoteViews';
import { Overview } from './Overview';
import { sceneOf } from './scene';
import { BottomBar, TopBar } from './Toolbars';
import { bringIntoView, fitDiagram, MINIMAP_SIZE, watchSize, ZOOM } from './viewport';
import './canvas.css';
import './toolbars.css';
import './card.css';
import './mark.css';
import './gestures.css';

const NODE_TYPES = { card: CardView, sticky: StickyView };
const EDGE_TYPES = { line: LineView };
const MULTI_SELECT_KEYS = ['Shift', 'Control', 'Meta'];
const minimapColour = ({ data }: CardNode): string => `var(--kind-${data.card.kind})`;

function CanvasMessage(): ReactElement | null {
  const isEmpty = useDocumentState((state) => state.diagram.cards.length === 0);
  const isStale = useDocumentState((state) => state.reading.unreadable);
  const isLayingOut = useDocumentState((state) => state.isLayingOut);
  if (isStale || isLayingOut) {
    return (
      <p className="canvas-status" role="status" data-severity={isStale ? 'warning' : undefined}>
        {isStale ? <TriangleAlert /> : <LoaderCircle className="spin" />}
        {isStale ? `The text has a syntax error.${isEmpty ? '' : ' This is its last good state.'}` : 'Laying out…'}
      </p>
    );
  }
  if (!isEmpty) return null;
  return (
    <div className="empty canvas-empty">
      <MousePointerClick />
      <strong>Start with an agent</strong>
      Drag one from the palette, or double-click for a pattern.
    </div>
  );
}

interface CanvasProps {
  /** Where two of them mark the same element, the earlier one wins. Pass the same list each time. */
  readonly decorations?: readonly Decoration[];
}

const UNDECORATED: readonly Decoration[] = [];

export function Canvas({ decorations = UNDECORATED }: CanvasProps): ReactElement {
  const doc = useDocument();
  const decor = useMemo(() => decorFor(doc, decorations), [doc, decorations]);
  const watch = useCallback((element: HTMLDivElement) => watchSize(doc, element), [doc]);
  const { detailed, nodes, edges } = useFlowElements();
  const isLarge = useDocumentState((state) => sceneOf(state).isLarge);
  const isDimmed = useDocumentState((state) => state.reading.unreadable || state.isLayingOut);
  const showMinimap = usePreferences((preferences) => preferences.showMinimap);
  const isEditable = useDocumentState((state) => !state.isReadOnly);
  const theme = useTheme();
  useEffect(
    () => doc.events.revealOnCanvas.listen((key) => (key === undefined ? fitDiagram(doc) : bringIntoView(doc, key))),
    [doc],
  );
  useEffect(() => doc.events.historyTravelled.listen((before) => followHistory(doc, before)), [doc]);
  return (
    <DecorContext value={decor}>
      <section className="canvas-pane" aria-label="Canvas">
        <TopBar />
        <div
          ref={watch}
          className="canvas"
          data-dimmed={isDimmed || undefined}
          onContextMenu={(event) => openContextMenu(doc, event)}
        >
          <ReactFlow<CardNode, LineEdge>
            {...doc.part(createFlowEvents)}
            nodesDraggable={isEditable}
            nodes={nodes}
            edges={edges}
            nodeTypes={NODE_TYPES}
            edgeTypes={EDGE_TYPES}
            forceColorMode={theme}
            minZoom={isLarge ? ZOOM.minWhenLarge : ZOOM.min}
            maxZoom={ZOOM.max}
            deleteKeyCode={null}
            multiSelectionKeyCode={MULTI_SELECT_KEYS}
            selectionMode={SelectionMode.Partial}
            connectionLineType={ConnectionLineType.SmoothStep}
            elevateEdgesOnSelect={false}
            connectOnClick={false}
            edgesReconnectable={false}
            zoomOnDoubleClick={false}
            panOnScroll
            panOnScrollSpeed={1}
            attributionPosition="bottom-right"
          >
            {isLarge ? (
              <Overview detailed={detailed} mapSize={showMinimap ? MINIMAP_SIZE : undefined} />
            ) : (
              <Background gap={20} size={1.2} color="var(--border-strong)" />
            )}
            <Frames />
            <LineNotes edges={edges} />
            <Guides />
            {showMinimap && !isLarge && nodes.length > 0 && (
              <MiniMap<CardNode>
                pannable
                zoomable
                style={MINIMAP_SIZE}
                nodeColor={minimapColour}
                nodeBorderRadius={12}
              />
            )}
          </ReactFlow>
          <CanvasMessage />
        </div>
        <BottomBar />
      </section>
    </DecorContext>
  );
}
