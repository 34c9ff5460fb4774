import { Maximize, ZoomIn, ZoomOut } from 'lucide-react';
import { useLayoutEffect, useMemo, useRef, type MouseEvent, type ReactElement } from 'react';
import { leftOutNote } from '@core/diff/picture';
import { printMarkup, tag } from '@core/pictures/markup';
import { PAGE_PALETTE } from '@core/pictures/palette';
import type { Picture } from '@core/pictures/picture';
import { draw, ringAround } from '@core/pictures/svg';
import { placedBy } from '@core/diagram/routes';
import type { Arrangement } from '@core/diagram/arrangement';
import type { ElementKey } from '@core/model/model';
import { IconButton } from '../../ui/Button';
import { createViewport, type Viewport } from './viewport';

interface Props {
  readonly picture: Picture;
  readonly arrangement: Arrangement;
  readonly shownKey: ElementKey | undefined;
  readonly onPick: (key: ElementKey) => void;
}

const ZOOM_STEP = 1.3;

/** The drawing that `diff --html` holds. It never changes, so React is kept out of it. */
export function ReviewCanvas({ picture, arrangement, shownKey, onPick }: Props): ReactElement {
  const drawing = useMemo(
    () => draw(picture, placedBy(picture.diagram, arrangement), PAGE_PALETTE),
    [picture, arrangement],
  );
  const [frame, layer] = [useRef<SVGSVGElement>(null), useRef<SVGGElement>(null)];
  const viewport = useRef<Viewport>(undefined);
  const shown = drawing.boxes.get(shownKey ?? '');

  useLayoutEffect(() => {
    if (!frame.current || !layer.current) return undefined;
    const markup = printMarkup(tag('g', { xmlns: 'http://www.w3.org/2000/svg' }, drawing.content));
    const content = new DOMParser().parseFromString(markup, 'image/svg+xml').documentElement;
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
        <g ref={layer}>{shown && <rect className="review-ring" {...ringAround(shown)} />}</g>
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
