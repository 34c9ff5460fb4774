import type { MouseEvent, ReactElement } from 'react';
import type { Line } from '@core/diagram/diagram';
import { centreOf, contains, segmentsOf, type Box, type Point } from '@core/diagram/geometry';
import type { DrawnRoute } from '@core/diagram/routes';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { showAddPicker } from './AddPicker';
import { currentScene } from './scene';
import { carriesWork, spotOnLine } from './spots';

type Route = Pick<DrawnRoute, 'points' | 'labelBox'>;

/** It stands beside the line and not on it, so that a click on the line still selects the edge. */
const ASIDE = 16;
const SHARES_TRIED = [0.5, 0.25, 0.75, 0.12, 0.88];

/** Beside the longest stretch, as near its middle as the label and the cards at its ends allow. */
function placeBeside({ points, labelBox }: Route, ends: readonly Box[]): Point | undefined {
  const stretches = segmentsOf(points).toSorted((a, b) => b.width + b.height - a.width - a.height);
  const places = stretches.flatMap(({ x, y, width, height }) =>
    SHARES_TRIED.map((share) =>
      width > height ? { x: x + width * share, y: y - ASIDE } : { x: x + ASIDE, y: y + height * share },
    ),
  );
  const taken = labelBox ? [labelBox, ...ends] : ends;
  const besideLabel = labelBox && { x: labelBox.x + labelBox.width + ASIDE, y: centreOf(labelBox).y };
  return places.find((place) => !taken.some((box) => contains(box, place, 8))) ?? besideLabel ?? places[0];
}

interface LinePlusProps {
  readonly line: Line;
  readonly route: Route;
  /** Otherwise it shows only while the pointer is on its line. */
  readonly isShown: boolean;
}

export function LinePlus({ line, route, isShown }: LinePlusProps): ReactElement | null {
  const doc = useDocument();
  const isEditable = useDocumentState((state) => !state.isReadOnly);
  const ends = [line.source, line.target].flatMap((key) => currentScene(doc).boxes.get(key) ?? []);
  const place = isEditable && carriesWork(line) ? placeBeside(route, ends) : undefined;
  if (!place) return null;

  function pick(event: MouseEvent): void {
    event.stopPropagation();
    showAddPicker(doc, spotOnLine(doc, line.key) ?? {});
  }
  return (
    <g
      className="line-plus nopan"
      role="button"
      aria-label="Insert on this edge"
      data-shown={isShown || undefined}
      transform={`translate(${place.x} ${place.y})`}
      onClick={pick}
    >
      <circle r={11} />
      <circle r={8} />
      <path d="M-4 0H4M0-4V4" />
    </g>
  );
}
