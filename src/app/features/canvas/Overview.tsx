import { Panel, useViewport, ViewportPortal } from '@xyflow/react';
import { useDeferredValue, useEffect, useMemo, useRef, type PointerEvent, type ReactElement } from 'react';
import type { Diagram } from '@core/diagram/diagram';
import { boundsOf, boxAround, centreOf, type Size } from '@core/diagram/geometry';
import type { ElementKey } from '@core/model/model';
import { useStore } from 'zustand';
import { useTheme } from '../../ui/preferences';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { useMarks } from './decoration';
import { paint } from './paint';
import { pictureOf } from './picture';
import { sceneOf } from './scene';
import { surroundingsOf } from './surroundings';
import { centreOn, visibleArea } from './viewport';
import './overview.css';

/** The colour token to ring each card or line with. */
function useRings(): ReadonlyMap<ElementKey, string> {
  const marks = useMarks();
  const selection = useDocumentState((state) => state.selection);
  return useMemo(() => {
    const rings = new Map<ElementKey, string>();
    for (const [key, { severity, ring = severity }] of marks) if (ring) rings.set(key, severity ?? ring);
    for (const key of selection) rings.set(key, 'accent');
    return rings;
  }, [marks, selection]);
}

/** Whatever React Flow does not draw of a large scene, as one picture that it pans and zooms along. */
function Backdrop({ detailed }: { readonly detailed: Diagram }): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  const scene = useDocumentState(sceneOf);
  const { area, zoom } = useStore(surroundingsOf(useDocument()));
  const [theme, marks] = [useTheme(), useRings()];
  useEffect(() => {
    const drawn = new Set([...detailed.cards, ...detailed.lines].map(({ key }) => key));
    const rest = <T extends { key: ElementKey }>(parts: readonly T[]): T[] =>
      parts.filter(({ key }) => !drawn.has(key));
    const frame = requestAnimationFrame(() => {
      if (!canvas.current) return;
      const parts = { cards: rest(scene.diagram.cards), lines: rest(scene.diagram.lines) };
      paint(canvas.current, pictureOf(scene, parts, { area, zoom, theme }, marks));
      canvas.current.style.transform = `translate(${area.x}px, ${area.y}px) scale(${1 / (zoom * devicePixelRatio)})`;
    });
    return () => cancelAnimationFrame(frame);
  }, [scene, detailed, area, zoom, theme, marks]);
  return (
    <ViewportPortal>
      <canvas
        ref={canvas}
        className="overview"
        role="img"
        aria-label={`Overview of ${scene.diagram.cards.length} nodes`}
      />
    </ViewportPortal>
  );
}

/** React Flow's own minimap knows only the nodes that it holds. */
function OverviewMap({ size }: { readonly size: Size }): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  const doc = useDocument();
  const scene = useDeferredValue(useDocumentState(sceneOf));
  const theme = useTheme();
  const { area, zoom } = useMemo(() => {
    const bounds = boundsOf(scene.boxes.values()) ?? { x: 0, y: 0, ...size };
    const fit = 0.9 * Math.min(size.width / bounds.width, size.height / bounds.height);
    return { zoom: fit, area: boxAround(centreOf(bounds), { width: size.width / fit, height: size.height / fit }) };
  }, [scene, size]);
  useEffect(() => {
    const timer = setTimeout(
      () =>
        canvas.current &&
        paint(canvas.current, pictureOf(scene, { cards: scene.diagram.cards, lines: [] }, { area, zoom, theme })),
      300,
    );
    return () => clearTimeout(timer);
  }, [scene, area, zoom, theme]);

  function steer({ buttons, currentTarget, clientX, clientY }: PointerEvent): void {
    const { left, top } = currentTarget.getBoundingClientRect();
    if (buttons === 1) centreOn(doc, { x: area.x + (clientX - left) / zoom, y: area.y + (clientY - top) / zoom });
  }

  const view = visibleArea(doc, useViewport());
  const frame = {
    left: (view.x - area.x) * zoom,
    top: (view.y - area.y) * zoom,
    width: view.width * zoom,
    height: view.height * zoom,
  };
  return (
    <Panel
      position="bottom-right"
      className="react-flow__minimap overview-map"
      style={size}
      aria-hidden
      onPointerDown={steer}
      onPointerMove={steer}
    >
      <canvas ref={canvas} style={size} />
      <div style={frame} />
    </Panel>
  );
}

export function Overview({ detailed, mapSize }: { readonly detailed: Diagram; readonly mapSize?: Size }): ReactElement {
  return (
    <>
      <Backdrop detailed={detailed} />
      {mapSize && <OverviewMap size={mapSize} />}
    </>
  );
}
