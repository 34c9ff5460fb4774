import { ViewportPortal } from '@xyflow/react';
import { Shrink } from 'lucide-react';
import { useMemo, useRef, type PointerEvent, type ReactElement } from 'react';
import { placedFrames, type PlacedFrame } from '@core/diagram/frames';
import type { Point } from '@core/diagram/geometry';
import { frameTitleOf } from '@core/diagram/notes';
import { focusCanvas } from '../../ui/focus';
import { moveCards } from '../../workspace/dispatch';
import { toggleFold } from '../../workspace/folds';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { select, startRenaming } from '../../workspace/selection';
import { dragStateOf, NOTHING_MOVED, useDragState } from './drag-state';
import { placeOf } from './look-variables';
import { sceneOf } from './scene';
import { toCanvas } from './viewport';
import './notes.css';

/** A press that moves less than this is a click. */
const DRAG_FROM = 3;

/** The title of a named frame is its handle: a click selects its nodes, and a drag moves them. */
function FrameHandle({ frame: { key, title, members } }: { readonly frame: PlacedFrame }): ReactElement {
  const doc = useDocument();
  const pressedAt = useRef<Point>(undefined);
  const drag = dragStateOf(doc);

  function press(event: PointerEvent): void {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    if (!doc.state().isReadOnly) pressedAt.current = toCanvas(doc, event);
  }

  function move(event: PointerEvent): void {
    if (!pressedAt.current) return;
    const now = toCanvas(doc, event);
    const [dx, dy] = [Math.round(now.x - pressedAt.current.x), Math.round(now.y - pressedAt.current.y)];
    if (drag.getState().moved.size === 0 && Math.hypot(dx, dy) < DRAG_FROM) return;
    const moved = members.flatMap((member) => {
      const place = doc.state().arrangement.positions.get(member);
      return place ? [[member, { x: place.x + dx, y: place.y + dy }] as const] : [];
    });
    drag.setState({ moved: new Map(moved) });
  }

  function release(): void {
    const { moved } = drag.getState();
    pressedAt.current = undefined;
    if (moved.size > 0) moveCards(doc, moved);
    else select(doc, members, 'canvas');
    drag.setState({ moved: NOTHING_MOVED });
    focusCanvas();
  }

  return (
    <div
      className="frame-bar nopan nodrag"
      onClick={(event) => event.stopPropagation()}
      onDoubleClick={(event) => event.stopPropagation()}
    >
      <span
        className="frame-title"
        onPointerDown={press}
        onPointerMove={move}
        onLostPointerCapture={release}
        onDoubleClick={() => startRenaming(doc, key)}
      >
        {title}
      </span>
      <button
        type="button"
        aria-label={`Fold ${title}`}
        title="Fold into one card"
        onClick={() => toggleFold(doc, key)}
      >
        <Shrink />
      </button>
    </div>
  );
}

export function Frames(): ReactElement {
  const { diagram, boxes } = useDocumentState(sceneOf);
  const moved = useDragState((drag) => (diagram.frames?.length ? drag.moved : NOTHING_MOVED));
  const frames = useMemo(() => placedFrames(diagram, boxes), [diagram, boxes]);
  const pieceCounts = new Map<string, number>();
  return (
    <ViewportPortal>
      {frames.map((frame) => {
        const { key, title, members, box } = frame;
        pieceCounts.set(key, (pieceCounts.get(key) ?? 0) + 1);
        // A frame whose nodes are all dragged goes along. Any other takes its new shape at the drop.
        const [first = ''] = members;
        const [from, to] = [boxes.get(first), members.every((member) => moved.has(member)) && moved.get(first)];
        const place = from && to ? { ...box, x: box.x + to.x - from.x, y: box.y + to.y - from.y } : box;
        const isNamed = frameTitleOf(key) !== undefined;
        return (
          <div
            key={`${pieceCounts.get(key)} ${key}`}
            className="frame"
            data-named={isNamed || undefined}
            style={placeOf(place)}
          >
            {isNamed ? <FrameHandle frame={frame} /> : title}
          </div>
        );
      })}
    </ViewportPortal>
  );
}
