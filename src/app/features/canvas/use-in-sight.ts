import { useViewportStore } from '@xyflow/react';
import { overlaps, type Box } from '@core/diagram/geometry';
import { useDocumentState } from '../../workspace/hooks';
import { sceneOf } from './scene';

/** How far flags and tags may reach beyond their card or line. */
const OVERHANG = 60;

/** The browser goes over all that is drawn in each frame, seen or not. So a large scene draws only what is in sight. */
export function useIsInSight(boxes: readonly Box[]): boolean {
  const isLarge = useDocumentState((state) => sceneOf(state).isLarge);
  return useViewportStore(({ transform: [x, y, zoom], width, height }) => {
    const view = { x: -x / zoom, y: -y / zoom, width: width / zoom, height: height / zoom };
    return !isLarge || boxes.some((box) => overlaps(box, view, OVERHANG));
  });
}
