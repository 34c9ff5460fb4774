import { useViewportStore } from '@xyflow/react';
import { overlaps, type Box } from '@core/diagram/geometry';
import { useDocumentState } from '../../workspace/hooks';
import { sceneOf } from './scene';
import { areaShown } from './viewport';

/** How far flags and tags may reach beyond their card or line. */
const OVERHANG = 60;

/** The browser goes over all that is drawn in each frame, seen or not. So a large scene draws only what is in sight. */
export function useIsInSight(boxes: readonly Box[]): boolean {
  const isLarge = useDocumentState((state) => sceneOf(state).isLarge);
  return useViewportStore(({ transform: [x, y, zoom], width, height }) => {
    if (!isLarge) return true;
    const view = areaShown({ x, y, zoom }, { width, height });
    return boxes.some((box) => overlaps(box, view, OVERHANG));
  });
}
