import { Panel, useViewport, ViewportPortal } from '@xyflow/react';
import { useDeferredValue, useEffect, useMemo, useRef, type PointerEvent, type ReactElement } from 'react';
import type { Diagram } from '@core/diagram/diagram';
import { boundsOf, boxAround, centreOf, type Size } from '@core/diagram/geometry';
import type { ElementKey } from '@core/model/model';
import { useLensView } from '../explore/lens';
import { useTheme } from '../../ui/preferences';
import { useDesigner } from '../../workspace/legacy';
import { paint } from './paint';
import { pictureOf } from './picture';
import { sceneOf } from './scene';
import { useSurroundings } from './surroundings';
import { centreOn, visibleArea } from './viewport';

function useMarks(): ReadonlyMap<ElementKey, string> {
  const problems = useDesigner((state) => state.report.problems);
  const selection = useDesigner((state) => state.selection);
  const reach = useLensView((view) => view.reach);
  return useMemo(() => {
    const withSeverity = (wanted: string): [ElementKey, string][] =>
      problems.flatMap(({ key, severity }) => (key !== undefined && severity === wanted ? [[key, severity]] : []));
    return new Map([
      ...[...(reach?.cards.keys() ?? []), ...(reach?.lines ?? [])].map((key): [ElementKey, string] => [key, 'info']),
      ...withSeverity('warning'),
      ...withSeverity('error'),
      ...selection.map((key): [ElementKey, string] => [key, 'accent']),
    ]);
  }, [problems, selection, reach]);
}

/** Whatever React Flow does not draw of a large scene, as one picture that it pans and zooms along. */
function Backdrop({ detailed }: { readonly detailed: Diagram }): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  const scene = useDesigner(sceneOf);
  const { area, zoom } = useSurroundings();
  const [theme, marks] = [useTheme(), useMarks()];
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
  const scene = useDeferredValue(useDesigner(sceneOf));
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
    if (buttons === 1) centreOn({ x: area.x + (clientX - left) / zoom, y: area.y + (clientY - top) / zoom });
  }

  const view = visibleArea(useViewport());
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

export default function Overview({
  detailed,
  mapSize,
}: {
  readonly detailed: Diagram;
  readonly mapSize?: Size;
}): ReactElement {
  return (
    <>
      <Backdrop detailed={detailed} />
      {mapSize && <OverviewMap size={mapSize} />}
    </>
  );
}
