import { BaseEdge, EdgeLabelRenderer, type EdgeProps } from '@xyflow/react';
import { memo, useState, type PointerEvent, type ReactElement } from 'react';
import type { Link } from '@core/diagram/diagram';
import { boxAround, roundedPath, type Point } from '@core/diagram/geometry';
import { edgeAt } from '@core/model/lookup';
import { LinkMark, useMark } from '../dry-run/CanvasMarks';
import { worstSeverity } from '../problems/ProblemBadge';
import { useDesigner } from '../../workspace/state';
import type { LinkEdge } from './elements';
import { cardAt } from './scene';
import { aimAt, reconnect, useDropTarget } from './gestures';
import { toCanvas } from './viewport';

type End = 'from' | 'to';

interface GripProps {
  readonly link: Link;
  readonly end: End;
  readonly at: Point;
  readonly onDrag: (point: Point | undefined) => void;
}

/** React Flow's own grips sit on the handles, but each of our edges meets its card at a place of its own. */
function Grip({ link, end, at, onDrag }: GripProps): ReactElement {
  function move(event: PointerEvent): void {
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    onDrag(toCanvas(event));
    aimAt(cardAt(toCanvas(event))?.key);
  }
  function stop(): void {
    onDrag(undefined);
    aimAt(undefined);
  }
  return (
    <div
      className="link-grip nodrag nopan"
      data-end={end}
      title="Drag to another node"
      style={{ left: at.x, top: at.y }}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={move}
      onPointerUp={(event) => reconnect(link, end, toCanvas(event))}
      onLostPointerCapture={stop}
      onClick={(event) => event.stopPropagation()}
    />
  );
}

function Arrow({ from, tip }: { readonly from: Point; readonly tip: Point }): ReactElement {
  const angle = (Math.atan2(tip.y - from.y, tip.x - from.x) * 180) / Math.PI;
  return (
    <path className="link-arrow" d="M-1,0L-9,-4L-9,4Z" transform={`translate(${tip.x},${tip.y}) rotate(${angle})`} />
  );
}

/** The end of a gate's link that is on the gate stays there. */
const movableEnds = ({ anchor }: Link): End[] => (anchor ? [anchor.side === 'after' ? 'from' : 'to'] : ['from', 'to']);

export const LinkView = memo(function LinkView({ id, data, selected }: EdgeProps<LinkEdge>): ReactElement | null {
  const severity = useDesigner((state) => worstSeverity(state, id));
  const when = useDesigner((state) => edgeAt(state.topology, id)?.when);
  const isOnlySelection = useDesigner((state) => selected === true && state.selection.length === 1);
  const isTarget = useDropTarget((target) => target.key === id);
  const mark = useMark(id);
  const [dragged, setDragged] = useState<Partial<Record<End, Point>>>({});
  const [first, last] = [data?.route.points[0], data?.route.points.at(-1)];
  if (!data || !first || !last) return null;

  const { link, route } = data;
  const ends = { from: dragged.from ?? first, to: dragged.to ?? last };
  const isDragged = Boolean(dragged.from ?? dragged.to);
  const points = isDragged ? [ends.from, ends.to] : route.points;
  const label = link.label && route.label && !isDragged && boxAround(route.label, link.label);
  const look = {
    'data-link': link.kind,
    'data-back': link.back || undefined,
    'data-severity': severity,
    'data-run': mark?.state,
    'data-active': selected || isTarget || undefined,
  };
  return (
    <>
      <g className="link" {...look}>
        <BaseEdge path={roundedPath(points)} interactionWidth={14} />
        <Arrow from={points.at(-2) ?? first} tip={ends.to} />
      </g>
      <EdgeLabelRenderer>
        {label && (
          <div
            className="link link-label nopan"
            {...look}
            title={when}
            style={{ left: label.x, top: label.y, width: label.width, height: label.height }}
          >
            {link.label?.lines.map((line) => (
              <div key={line}>{line}</div>
            ))}
          </div>
        )}
        <LinkMark mark={mark} label={label || undefined} points={points} />
        {isOnlySelection &&
          movableEnds(link).map((end) => (
            <Grip key={end} link={link} end={end} at={ends[end]} onDrag={(point) => setDragged({ [end]: point })} />
          ))}
      </EdgeLabelRenderer>
    </>
  );
});
