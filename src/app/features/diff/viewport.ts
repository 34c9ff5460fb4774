import { select } from 'd3-selection';
import { zoom, zoomIdentity, zoomTransform, type D3ZoomEvent } from 'd3-zoom';
import { centreOf, contains, type Box } from '@core/diagram/geometry';

export interface Viewport {
  fit(): void;
  zoomBy(factor: number): void;
  /** Moves only if the box is out of sight or too small to read. */
  show(box: Box): void;
}

const READABLE = 0.55;
const CLOSE_UP = 0.85;

/** Lets the pointer and the wheel move `layer` inside `frame`. */
export function createViewport(frame: SVGSVGElement, layer: SVGGElement, bounds: Box): Viewport {
  const size = (): DOMRect => frame.getBoundingClientRect();
  const fitting = (): number => Math.min(1, size().width / bounds.width, size().height / bounds.height);
  const behaviour = zoom<SVGSVGElement, unknown>()
    .scaleExtent([Math.min(0.1, fitting()), 2])
    .clickDistance(4)
    .on('zoom', ({ transform }: D3ZoomEvent<SVGSVGElement, unknown>) =>
      layer.setAttribute('transform', String(transform)),
    );
  const selection = select(frame).call(behaviour);

  function centre(box: Box, scale: number): void {
    const [{ width, height }, { x, y }] = [size(), centreOf(box)];
    behaviour.transform(
      selection,
      zoomIdentity
        .translate(width / 2, height / 2)
        .scale(scale)
        .translate(-x, -y),
    );
  }

  return {
    fit: () => centre(bounds, fitting()),
    zoomBy: (factor) => behaviour.scaleBy(selection, factor),
    show(box) {
      const [transform, { width, height }] = [zoomTransform(frame), size()];
      const isInSight = (x: number, y: number): boolean =>
        contains({ x: 0, y: 0, width, height }, { x: transform.applyX(x), y: transform.applyY(y) }, -12);
      if (transform.k < READABLE) centre(box, CLOSE_UP);
      else if (!isInSight(box.x, box.y) || !isInSight(box.x + box.width, box.y + box.height)) centre(box, transform.k);
    },
  };
}
