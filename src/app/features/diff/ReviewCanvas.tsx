import { Maximize, ZoomIn, ZoomOut } from 'lucide-react';
import { useLayoutEffect, useMemo, useRef, type MouseEvent, type ReactElement } from 'react';
import { leftOutNote } from '@core/diff/picture';
import { printMarkup, tag } from '@core/pictures/markup';
import { PAGE_PALETTE } from '@core/pictures/palette';
import type { Picture } from '@core/pictures/picture';
import { draw, ringAround } from '@core/pictures/svg';
import { placedBy, type Placed } from '@core/diagram/routes';
import type { Arrangement } from '@core/diagram/arrangement';
import type { ElementKey } from '@core/model/model';
import { groupBy } from '@core/model/lookup';
import type { PlacedThread } from '@core/review/discussion';
import { isOpenThread } from '@core/review/threads';
import { centreOf, segmentsOf, type Point } from '@core/diagram/geometry';
import { IconButton } from '../../ui/Button';
import { createViewport, type Viewport } from './viewport';

interface Props {
  readonly picture: Picture;
  readonly arrangement: Arrangement;
  readonly shownKey: ElementKey | undefined;
  readonly threads: readonly PlacedThread[];
  readonly onPick: (key: ElementKey) => void;
}

const ZOOM_STEP = 1.3;

/** At the corner of a card or a label, or in the middle of a line that has no label. */
function bubbleSpot({ boxes, routes }: Placed, key: ElementKey): Point | undefined {
  const route = routes.get(key);
  const box = boxes.get(key) ?? route?.labelBox;
  if (box) return { x: box.x + box.width + 10, y: box.y + box.height + 4 };
  const middle = route && segmentsOf(route.points)[(route.points.length - 1) >> 1];
  return middle && centreOf(middle);
}

function Bubbles({ placed, threads }: { readonly placed: Placed } & Pick<Props, 'threads'>): ReactElement[] {
  return [...groupBy(threads.filter(isOpenThread), ({ key }) => key ?? '')].flatMap(([key, { length }]) => {
    const spot = bubbleSpot(placed, key);
    if (!spot) return [];
    return (
      <g key={key} className="review-bubble" data-key={key} transform={`translate(${spot.x},${spot.y})`}>
        <path d="M0,-11 a11,11 0 1 1 -11,11 v-11 z" />
        <text dy="0.35em">{length}</text>
      </g>
    );
  });
}

/** The drawing that `diff --html` holds. It never changes, so React is kept out of it. */
export function ReviewCanvas({ picture, arrangement, shownKey, threads, onPick }: Props): ReactElement {
  const placed = useMemo(() => placedBy(picture.diagram, arrangement), [picture, arrangement]);
  const drawing = useMemo(() => draw(picture, placed, PAGE_PALETTE), [picture, placed]);
  const [frame, layer] = [useRef<SVGSVGElement>(null), useRef<SVGGElement>(null)];
  const viewport = useRef<Viewport>(undefined);
  const shown = drawing.boxes.get(shownKey ?? '');

  useLayoutEffect(() => {
    if (!frame.current || !layer.current) return undefined;
    const markup = printMarkup(tag('g', { xmlns: 'http://www.w3.org/2000/svg' }, drawing.content));
    const content = new DOMParser().parseFromString(markup, 'image/svg+xml').documentElement;
    // A line is too thin to click, so each gets a wide twin that is not seen.
    for (const line of content.querySelectorAll('.edge > path:first-child')) {
      const twin = line.cloneNode() as Element;
      twin.classList.add('review-grip');
      line.after(twin);
    }
    layer.current.prepend(content);
    viewport.current = createViewport(frame.current, layer.current, drawing.bounds);
    viewport.current.fit();
    return () => content.remove();
  }, [drawing, frame, layer]);
  useLayoutEffect(() => shown && viewport.current?.show(shown), [shown]);

  function onClick({ target }: MouseEvent): void {
    const key = (target as Element).closest('[data-key]')?.getAttribute('data-key');
    if (key) onPick(key);
  }

  return (
    <section className="review-canvas" aria-label="Both versions">
      <svg ref={frame} role="img" aria-label="The graph of both versions, with the changes marked" onClick={onClick}>
        <g ref={layer}>
          {shown && <rect className="review-ring" {...ringAround(shown)} />}
          <Bubbles placed={placed} threads={threads} />
        </g>
      </svg>
      <p className="review-left-out hint">{leftOutNote(picture)}</p>
      <div className="review-tools" role="group" aria-label="View">
        <IconButton icon={ZoomOut} label="Zoom out" onClick={() => viewport.current?.zoomBy(1 / ZOOM_STEP)} />
        <IconButton icon={ZoomIn} label="Zoom in" onClick={() => viewport.current?.zoomBy(ZOOM_STEP)} />
        <IconButton icon={Maximize} label="Fit to view" onClick={() => viewport.current?.fit()} />
      </div>
    </section>
  );
}
