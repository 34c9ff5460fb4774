import { boxesOf, type Route } from '@core/diagram/arrangement';
import type { Card, Line } from '@core/diagram/diagram';
import { boxAround, contains, overlaps, segmentsOf, type Box, type Point } from '@core/diagram/geometry';
import { routesOf } from '@core/diagram/routes';
import type { ElementKey } from '@core/model/model';
import { designer, type DesignerState } from '../../workspace/legacy';

/** The diagram with everything in its place. */
export interface Scene extends Pick<DesignerState, 'diagram' | 'arrangement'> {
  readonly boxes: ReadonlyMap<ElementKey, Box>;
  readonly routes: ReadonlyMap<ElementKey, Route>;
  /** Too large for React Flow to hold all of it: see `Overview`. */
  readonly isLarge: boolean;
}

const LARGE_SCENE = { cards: 80, lines: 240 };

let last: Scene | undefined;

export function sceneOf({ diagram, arrangement }: DesignerState): Scene {
  if (last?.diagram !== diagram || last.arrangement !== arrangement) {
    const isLarge = diagram.cards.length > LARGE_SCENE.cards || diagram.lines.length > LARGE_SCENE.lines;
    const boxes = boxesOf(diagram, arrangement.positions);
    last = { diagram, arrangement, boxes, routes: routesOf(diagram, arrangement, boxes), isLarge };
  }
  return last;
}

export const currentScene = (): Scene => sceneOf(designer());

export function labelBox({ routes }: Scene, { key, label }: Line): Box | undefined {
  const centre = label && routes.get(key)?.label;
  return centre && boxAround(centre, label);
}

export function cardsIn({ diagram, boxes }: Scene, area: Box): Card[] {
  return diagram.cards.filter(({ key }) => {
    const box = boxes.get(key);
    return box && overlaps(box, area);
  });
}

/** The default reach takes in the handles, which stand half outside the card. */
export function cardAt(point: Point, reach = 12): Card | undefined {
  const within = (margin: number): Card | undefined =>
    cardsIn(currentScene(), boxAround(point, { width: 2 * margin, height: 2 * margin })).at(-1);
  return within(0) ?? within(reach);
}

export function lineAt(point: Point, reach: number, accepts: (line: Line) => boolean = () => true): Line | undefined {
  const scene = currentScene();
  return scene.diagram.lines.find((line) => {
    const label = labelBox(scene, line);
    const isHit =
      (label && contains(label, point)) ||
      segmentsOf(scene.routes.get(line.key)?.points ?? []).some((segment) => contains(segment, point, reach));
    return isHit && accepts(line);
  });
}

/** The edge that a gate dropped at `point` would stand on. An edge that already runs into `gate` is not one. */
export function edgeAtPoint(point: Point, gate?: ElementKey): ElementKey | undefined {
  const accepts = ({ kind, source, target }: Line): boolean => kind === 'flow' && source !== gate && target !== gate;
  return (lineAt(point, 6, accepts) ?? lineAt(point, 20, accepts))?.key;
}
