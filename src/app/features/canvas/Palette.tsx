import { memo, useRef, useState, type MouseEvent, type PointerEvent, type ReactElement } from 'react';
import { createPortal } from 'react-dom';
import type { Point } from '@core/diagram/geometry';
import type { NodeKind } from '@core/model/model';
import { nodeKindsOf } from '@core/model/vocabulary';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { KIND_ICONS } from '../../ui/icons';
import { addNodeInView, dropNode } from './adding';
import { aimAt } from './drag-state';
import { KIND_HELP } from './kind-help';
import { edgeAtPoint } from './scene';
import { isOverDiagram, toCanvas } from './viewport';

/** A press that moves less than this many pixels is a click. */
const DRAG_SLACK = 5;

/** It follows pointer events, since a finger starts no native drag. */
function PaletteButton({ kind }: { readonly kind: NodeKind }): ReactElement {
  const doc = useDocument();
  const label = useDocumentState((state) => state.topology.language.labels.kind(kind));
  const press = useRef<{ at: Point; isDrag: boolean }>(undefined);
  const [ghost, setGhost] = useState<Point>();
  const Icon = KIND_ICONS[kind];

  function start(event: PointerEvent): void {
    if (event.button !== 0) return;
    press.current = { at: { x: event.clientX, y: event.clientY }, isDrag: false };
    event.currentTarget.setPointerCapture(event.pointerId);
  }
  function move(event: PointerEvent): void {
    if (!press.current || !event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const { clientX: x, clientY: y } = event;
    press.current.isDrag ||= Math.hypot(x - press.current.at.x, y - press.current.at.y) > DRAG_SLACK;
    if (!press.current.isDrag) return;
    setGhost({ x, y });
    aimAt(doc, edgeAtPoint(doc, toCanvas(doc, event)));
  }
  function drop(event: PointerEvent): void {
    if (ghost && isOverDiagram(event)) dropNode(doc, kind, toCanvas(doc, event));
  }
  function stop(): void {
    setGhost(undefined);
    aimAt(doc, undefined);
  }
  function click({ detail }: MouseEvent): void {
    const isFromKeyboard = detail === 0;
    if (isFromKeyboard || !press.current?.isDrag) addNodeInView(doc, kind);
  }

  const face = (
    <>
      <Icon />
      <span>{label}</span>
    </>
  );
  return (
    <>
      <button
        type="button"
        aria-label={label}
        data-tip={`${label}: ${KIND_HELP[kind]} Click, or drag onto the canvas or an edge.`}
        data-kind={kind}
        onPointerDown={start}
        onPointerMove={move}
        onPointerUp={drop}
        onLostPointerCapture={stop}
        onClick={click}
      >
        {face}
      </button>
      {ghost &&
        createPortal(
          <div className="palette-ghost" data-kind={kind} aria-hidden style={{ left: ghost.x, top: ghost.y }}>
            {face}
          </div>,
          document.body,
        )}
    </>
  );
}

export const Palette = memo(function Palette(): ReactElement {
  const language = useDocumentState((state) => state.topology.language);
  return (
    <div className="canvas-tools palette" role="group" aria-label="Add a node">
      {nodeKindsOf(language).map((kind) => (
        <PaletteButton key={kind} kind={kind} />
      ))}
    </div>
  );
});
