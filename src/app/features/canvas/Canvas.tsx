import { Background, ConnectionLineType, MiniMap, Panel, ReactFlow, SelectionMode } from '@xyflow/react';
import '@xyflow/react/dist/base.css';
import { LoaderCircle, MousePointerClick, TriangleAlert } from 'lucide-react';
import { lazy, memo, Suspense, useEffect, type DragEvent, type ReactElement } from 'react';
import { ActionIcon } from '../../workspace/actions/ActionControls';
import { revealOnCanvas, useDesigner } from '../../workspace/legacy';
import { usePreferences, useTheme } from '../../ui/preferences';
import { CardView, FarEnd } from './CardView';
import { openContextMenu } from './context-menu';
import { useFlowElements, type CardNode, type LineEdge } from './elements';
import { FLOW_EVENTS } from './flow-events';
import { aimAt, dropNode } from './gestures';
import { LineView } from './LineView';
import { Palette, useDraggedKind } from './Palette';
import { edgeAtPoint, sceneOf } from './scene';
import { bringIntoView, fitDiagram, toCanvas, watchSize, ZOOM } from './viewport';
import './canvas.css';
import './card.css';

const ReadingTools = lazy(() => import('../explore/ReadingTools'));
const Overview = lazy(() => import('./Overview'));

const NODE_TYPES = { card: CardView, farEnd: FarEnd };
const EDGE_TYPES = { line: LineView };
const MULTI_SELECT_KEYS = ['Shift', 'Control', 'Meta'];
const MINIMAP_SIZE = { width: 108, height: 72 };
const minimapColour = ({ data }: CardNode): string => `var(--kind-${data.card.kind})`;

function onDragOver(event: DragEvent): void {
  const { kind } = useDraggedKind.getState();
  if (!kind) return;
  event.preventDefault();
  aimAt(kind === 'gate' ? edgeAtPoint(toCanvas(event)) : undefined);
}

function onDrop(event: DragEvent): void {
  const { kind } = useDraggedKind.getState();
  if (kind) dropNode(kind, toCanvas(event));
}

function CanvasMessage(): ReactElement | null {
  const isEmpty = useDesigner((state) => state.diagram.cards.length === 0);
  const isStale = useDesigner((state) => state.reading.unreadable);
  const isLayingOut = useDesigner((state) => state.isLayingOut);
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
      Drag one from the palette, or write it in the text.
    </div>
  );
}

const Tools = memo(function Tools(): ReactElement {
  const showMinimap = usePreferences((preferences) => preferences.showMinimap);
  return (
    <>
      <Suspense>
        <ReadingTools />
      </Suspense>
      <Panel position="bottom-left" className="canvas-tools" role="group" aria-label="View">
        <ActionIcon id="view.zoomOut" />
        <ActionIcon id="view.zoomIn" />
        <ActionIcon id="view.fit" />
        <hr />
        <ActionIcon id="layout.down" />
        <ActionIcon id="layout.right" />
        <hr />
        <ActionIcon id="view.minimap" pressed={showMinimap} />
      </Panel>
    </>
  );
});

export function Canvas(): ReactElement {
  const { detailed, nodes, edges } = useFlowElements();
  const isLarge = useDesigner((state) => sceneOf(state).isLarge);
  const isDimmed = useDesigner((state) => state.reading.unreadable || state.isLayingOut);
  const showMinimap = usePreferences((preferences) => preferences.showMinimap);
  const isEditable = useDesigner((state) => !state.document?.readOnly);
  const theme = useTheme();
  useEffect(() => revealOnCanvas.listen((key) => (key === undefined ? fitDiagram() : bringIntoView(key))), []);
  return (
    <section className="canvas-pane" aria-label="Canvas">
      <Palette />

      <div
        ref={watchSize}
        className="canvas"
        data-dimmed={isDimmed || undefined}
        onDragOver={onDragOver}
        onDrop={onDrop}
        onContextMenu={openContextMenu}
      >
        <ReactFlow<CardNode, LineEdge>
          {...FLOW_EVENTS}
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
          attributionPosition="top-right"
        >
          {isLarge ? (
            <Suspense>
              <Overview detailed={detailed} mapSize={showMinimap ? MINIMAP_SIZE : undefined} />
            </Suspense>
          ) : (
            <Background gap={20} size={1.2} color="var(--border-strong)" />
          )}
          <Tools />
          {showMinimap && !isLarge && nodes.length > 0 && (
            <MiniMap<CardNode> pannable zoomable style={MINIMAP_SIZE} nodeColor={minimapColour} nodeBorderRadius={12} />
          )}
        </ReactFlow>
        <CanvasMessage />
      </div>
    </section>
  );
}
