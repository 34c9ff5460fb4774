import { useCallback, useLayoutEffect, useMemo, useRef, useState, type MouseEvent, type ReactElement } from 'react';
import type { Diagram } from '@core/diagram/diagram';
import { boundsOf, boxAround, centreOf, type Box, type Size } from '@core/diagram/geometry';
import { cardKeyOf, type Stop } from '@core/explore/tour';
import type { ElementKey } from '@core/model/model';
import { printMarkup, tag } from '@core/pictures/markup';
import { PAGE_PALETTE } from '@core/pictures/palette';
import { draw } from '@core/pictures/svg';
import { useDocumentState } from '../../workspace/hooks';
import { cardsIn, sceneOf, type Scene } from '../canvas/scene';

/** With more cards than this, only those around the stop are drawn. */
const MOST_DRAWN = 400;
const SURROUNDINGS: Size = { width: 2400, height: 1400 };
/** A close-up shows at least this much of the picture. */
const CLOSE_UP: Size = { width: 420, height: 420 };
const ZOOM = { whole: 1.5, close: 2.2, readable: 1 };

function partAround(scene: Scene, box: Box): Diagram {
  const cards = cardsIn(scene, boxAround(centreOf(box), SURROUNDINGS));
  const keys = new Set(cards.map(({ key }) => key));
  const lines = scene.diagram.lines.filter(({ source, target }) => keys.has(source) || keys.has(target));
  return { ...scene.diagram, cards, lines };
}

/** The transform that puts `box` in the middle of `room`, as large as fits. */
function cameraOn(box: Box, room: Size, mostZoom: number): string {
  const zoom = Math.min(mostZoom, room.width / box.width, room.height / box.height);
  const { x, y } = centreOf(box);
  return `translate(${room.width / 2 - x * zoom}px, ${room.height / 2 - y * zoom}px) scale(${zoom})`;
}

/** The stop's card and the lines that lead on from it, and less brightly the cards that they lead to. */
function lightsFor(stop: Stop, diagram: Diagram): Map<ElementKey, 'here' | 'next'> {
  const [{ node, exits }, { lines }] = [stop, diagram];
  const edges = new Set(exits.map(({ key }) => key));
  const lit = lines.filter(({ key, kind, source }) => edges.has(key) || (kind === 'passage' && source === node.key));
  return new Map<ElementKey, 'here' | 'next'>([
    ...lit.flatMap(({ key, source, target }) => [key, source, target].map((part) => [part, 'next'] as const)),
    [cardKeyOf(diagram, stop), 'here'],
  ]);
}

/** Around the stop's card, and the cards that it leads to if they can be read at the same time. */
function closeUpOf(box: Box, stop: Stop, scene: Scene, room: Size): Box {
  const alone = boxAround(centreOf(box), CLOSE_UP);
  const lit = [...lightsFor(stop, scene.diagram).keys()].flatMap((key) => scene.boxes.get(key) ?? []);
  const all = boundsOf([alone, ...lit]) ?? alone;
  return Math.min(room.width / all.width, room.height / all.height) >= ZOOM.readable ? all : alone;
}

interface StageProps {
  /** Without one, the whole picture is shown. */
  readonly stop: Stop | undefined;
  /** Where to look in a picture that is too large to be shown whole. */
  readonly firstStop: Stop | undefined;
  readonly onPick: (key: ElementKey) => void;
}

/** The exported picture under a camera. React is kept out of the drawing, which changes only with the document. */
export function Stage({ stop, firstStop, onPick }: StageProps): ReactElement {
  const scene = useDocumentState(sceneOf);
  const aim = stop ?? firstStop;
  const box = scene.boxes.get(aim ? cardKeyOf(scene.diagram, aim) : (scene.diagram.cards[0]?.key ?? ''));
  const centre = scene.diagram.cards.length > MOST_DRAWN ? box : undefined;
  const drawing = useMemo(
    () => draw({ title: '', diagram: centre ? partAround(scene, centre) : scene.diagram }, scene, PAGE_PALETTE),
    [scene, centre],
  );
  const layer = useRef<SVGGElement>(null);
  const [room, setRoom] = useState<Size>();
  const watchSize = useCallback((element: HTMLDivElement) => {
    const observer = new ResizeObserver(([entry]) => setRoom(entry?.contentRect));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    const markup = printMarkup(tag('g', { xmlns: 'http://www.w3.org/2000/svg' }, drawing.content));
    layer.current?.replaceChildren(new DOMParser().parseFromString(markup, 'image/svg+xml').documentElement);
  }, [drawing]);
  useLayoutEffect(() => {
    const lights = stop && lightsFor(stop, scene.diagram);
    for (const element of layer.current?.querySelectorAll<SVGElement>('[data-key]') ?? [])
      element.dataset.light = lights ? (lights.get(element.dataset.key ?? '') ?? 'off') : 'on';
  }, [drawing, stop, scene]);

  function onClick({ target }: MouseEvent): void {
    const key = (target as Element).closest('[data-key]')?.getAttribute('data-key');
    if (key) onPick(key);
  }

  const overview = centre ? boxAround(centreOf(centre), SURROUNDINGS) : drawing.bounds;
  const transform =
    room &&
    (stop && box
      ? cameraOn(closeUpOf(box, stop, scene, room), room, ZOOM.close)
      : cameraOn(overview, room, ZOOM.whole));
  return (
    <div ref={watchSize} className="stage" data-close-up={stop ? true : undefined}>
      <svg role="img" aria-label={stop ? `The picture, at ${stop.node.name}` : 'The whole picture'} onClick={onClick}>
        <g ref={layer} className="stage-camera" style={{ transform, display: room ? undefined : 'none' }} />
      </svg>
    </div>
  );
}
