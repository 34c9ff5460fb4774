import type { Diagram } from './diagram';
import { placedFrames } from './frames';
import { boundsOf, boundsOfPoints, type Box, type Size } from './geometry';
import type { Placed } from './routes';

/** What a window of 1440 by 900 leaves for the diagram at first, beside the text and between the toolbars. */
export const FIRST_VIEW: Size = { width: 960, height: 730 };

/** The zoom at which the whole of `bounds` is in the first view. */
export const zoomToFit = ({ width, height }: Size): number =>
  Math.min(FIRST_VIEW.width / width, FIRST_VIEW.height / height);

/** Around the cards, the lines and the labels, and around the frames if the diagram is given. */
export function extentOf({ boxes, routes, diagram }: Placed & { readonly diagram?: Diagram }): Box | undefined {
  const parts = [...boxes.values(), ...(diagram ? placedFrames(diagram, boxes) : []).map(({ box }) => box)];
  for (const { points, labelBox } of routes.values())
    parts.push(boundsOfPoints(points), ...(labelBox ? [labelBox] : []));
  return boundsOf(parts);
}
