import { ViewportPortal } from '@xyflow/react';
import { useMemo, type ReactElement } from 'react';
import { placedFrames } from '@core/diagram/frames';
import { useDocumentState } from '../../workspace/hooks';
import { placeOf } from './look-variables';
import { sceneOf } from './scene';

export function Frames(): ReactElement {
  const { diagram, boxes } = useDocumentState(sceneOf);
  const frames = useMemo(() => placedFrames(diagram, boxes), [diagram, boxes]);
  return (
    <ViewportPortal>
      {frames.map(({ title, box }, index) => (
        <div key={index} className="frame" style={placeOf(box)}>
          {title}
        </div>
      ))}
    </ViewportPortal>
  );
}
