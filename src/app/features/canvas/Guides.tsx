import { ViewportPortal } from '@xyflow/react';
import type { ReactElement } from 'react';
import { useDragState } from './drag-state';
import { placeOf } from './look-variables';

/** The lines that the dragged cards have snapped to. */
export function Guides(): ReactElement {
  const guides = useDragState((state) => state.guides);
  return (
    <ViewportPortal>
      {guides?.map((guide, index) => (
        <div key={index} className="snap-guide" style={placeOf(guide)} />
      ))}
    </ViewportPortal>
  );
}
