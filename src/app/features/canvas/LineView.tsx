import { BaseEdge, EdgeLabelRenderer, type EdgeProps } from '@xyflow/react';
import { memo, useState, type PointerEvent, type ReactElement } from 'react';
import type { Line } from '@core/diagram/diagram';
import { headTransform, roundedPath, segmentsOf, type Point } from '@core/diagram/geometry';
import { strokeOf } from '@core/diagram/look';
import { edgeAt } from '@core/model/lookup';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { useMark } from './decoration';
import { aimAt, useIsDropTarget } from './drag-state';
import type { LineEdge } from './elements';
import { cardAt } from './scene';
import { reconnect } from './gestures';
import { LinePlus } from './LinePlus';
import { strokeVariables } from './look-variables';
import { LineMarkTag } from './MarkTag';
import { useIsInSight } from './use-in-sight';
import { toCanvas } from './viewport';
import './line.css';

type End = 'from' | 'to';

interface GripProps {
  readonly line: Line;
  readonly end: End;
  readonly at: Point;
  readonly onDrag: (point: Point | undefined) => void;
}

/** React Flow's own grips sit on the handles, but each of our edges meets its card at a place of its own. */
function Grip({ line, end, at, onDrag }: GripProps): ReactElement {
  const doc = useDocument();
  function move(event: PointerEvent): void {
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    onDrag(toCanvas(doc, event));
    aimAt(doc, cardAt(doc, toCanvas(doc, event))?.key);
  }
  function stop(): void {
    onDrag(undefined);
    aimAt(doc, undefined);
  }
  return (
    <div
      className="line-grip nodrag nopan"
      data-end={end}
      title="Drag to another node"
      style={{ left: at.x, top: at.y }}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={move}
      onPointerUp={(event) => reconnect(doc, line, end, toCanvas(doc, event))}
      onLostPointerCapture={stop}
      onClick={(event) => event.stopPropagation()}
    />
  );
}

/** The end of a gate's line that is on the gate stays there. A relation is changed in its field. */
const movableEnds = ({ anchor, relation }: Line): End[] =>
  relation ? [] : anchor ? [anchor.side === 'after' ? 'from' : 'to'] : ['from', 'to'];

type LineProps = Pick<EdgeProps<LineEdge>, 'id' | 'data' | 'selected'>;

const WholeLine = memo(function WholeLine({ id, data, selected }: LineProps): ReactElement | null {
  const when = useDocumentState((state) => edgeAt(state.topology, id)?.when);
  const isOnlySelection = useDocumentState((state) => selected === true && state.selection.length === 1);
  const isTarget = useIsDropTarget(id);
  const mark = useMark(id);
  const [dragged, setDragged] = useState<Partial<Record<End, Point>>>({});
  const [first, last] = [data?.route.points[0], data?.route.points.at(-1)];
  if (!data || !first || !last) return null;

  const { line, route } = data;
  const ends = { from: dragged.from ?? first, to: dragged.to ?? last };
  const isDragged = Boolean(dragged.from ?? dragged.to);
  const points = isDragged ? [ends.from, ends.to] : route.points;
  const label = isDragged ? undefined : route.labelBox;
  const stroke = strokeOf(line);
  const look = {
    'data-line': line.kind,
    'data-back': line.back || undefined,
    'data-severity': mark?.severity,
    'data-run': mark?.state,
    'data-active': selected || isTarget || undefined,
  };
  return (
    <>
      <g className="line" {...look} style={strokeVariables(stroke)}>
        <BaseEdge path={roundedPath(points)} interactionWidth={14} />
        <path className="line-arrow" d={stroke.head} transform={headTransform(points)} />
      </g>
      {!isDragged && <LinePlus line={line} route={route} isShown={isOnlySelection} />}
      <EdgeLabelRenderer>
        {label && (
          <div
            className="line line-label nopan"
            {...look}
            title={when}
            style={{
              ...strokeVariables(stroke),
              left: label.x,
              top: label.y,
              width: label.width,
              height: label.height,
            }}
          >
            {line.label?.rows.map((row, index) => (
              <div key={index}>{row}</div>
            ))}
          </div>
        )}
        <LineMarkTag mark={mark} label={label} points={points} />
        {isOnlySelection &&
          movableEnds(line).map((end) => (
            <Grip key={end} line={line} end={end} at={ends[end]} onDrag={(point) => setDragged({ [end]: point })} />
          ))}
      </EdgeLabelRenderer>
    </>
  );
});

export const LineView = memo(function LineView({ id, data, selected }: LineProps): ReactElement | null {
  const { points = [], labelBox } = data?.route ?? {};
  const isInSight = useIsInSight([...segmentsOf(points), ...(labelBox ? [labelBox] : [])]);
  return isInSight || selected ? <WholeLine id={id} data={data} selected={selected} /> : null;
});
