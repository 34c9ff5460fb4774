import type { Arrangement } from '@core/diagram/arrangement';
import { hasSameShape, type Card, type Diagram, type Line } from '@core/diagram/diagram';
import { boxAround, contains, overlaps, segmentsOf, type Box, type Point } from '@core/diagram/geometry';
import { placedBy, type Placed } from '@core/diagram/routes';
import type { ElementKey } from '@core/model/model';
import { memoizeWeak } from '@core/base/memoize';
import type { OpenDocument } from '../../workspace/open-document';
import type { DocumentState } from '../../workspace/state';

/** The diagram with everything in its place. */
export interface Scene extends Pick<DocumentState, 'diagram' | 'arrangement'>, Placed {
  /** Too large for React Flow to hold all of it: see `Overview`. */
  readonly isLarge: boolean;
}

const LARGE_SCENE = { cards: 80, lines: 240 };

/** One scene is kept for each diagram. One for each arrangement would live as long as its step in the history. */
const latestSceneOf = memoizeWeak<Diagram, { scene?: Scene }>(() => ({}));
/** Edits and moves keep the routes of the last layout, so under those a scene finds the one before it. */
const latestSceneSince = memoizeWeak<Arrangement['routes'], { scene?: Scene }>(() => ({}));

export function sceneOf({ diagram, arrangement }: Pick<DocumentState, 'diagram' | 'arrangement'>): Scene {
  const latest = latestSceneOf(diagram);
  if (latest.scene?.arrangement !== arrangement) {
    const isLarge = diagram.cards.length > LARGE_SCENE.cards || diagram.lines.length > LARGE_SCENE.lines;
    const earlier = latestSceneSince(arrangement.routes);
    const unmoved =
      earlier.scene?.arrangement === arrangement && hasSameShape(earlier.scene.diagram, diagram) && earlier.scene;
    const { boxes, routes } = unmoved || placedBy(diagram, arrangement, earlier.scene);
    latest.scene = { diagram, arrangement, isLarge, boxes, routes };
    earlier.scene = latest.scene;
  }
  return latest.scene;
}

export const currentScene = (doc: OpenDocument): Scene => sceneOf(doc.state());

export const labelBox = ({ routes }: Scene, { key }: Line): Box | undefined => routes.get(key)?.labelBox;

export function cardsIn({ diagram, boxes }: Scene, area: Box): Card[] {
  return diagram.cards.filter(({ key }) => {
    const box = boxes.get(key);
    return box && overlaps(box, area);
  });
}

/** The default reach takes in the handles, which stand half outside the card. */
export function cardAt(doc: OpenDocument, point: Point, reach = 12): Card | undefined {
  const within = (margin: number): Card | undefined =>
    cardsIn(currentScene(doc), boxAround(point, { width: 2 * margin, height: 2 * margin })).at(-1);
  return within(0) ?? within(reach);
}

export function lineAt(
  doc: OpenDocument,
  point: Point,
  reach: number,
  accepts: (line: Line) => boolean = () => true,
): Line | undefined {
  const scene = currentScene(doc);
  return scene.diagram.lines.find((line) => {
    const label = labelBox(scene, line);
    const isHit =
      (label && contains(label, point)) ||
      segmentsOf(scene.routes.get(line.key)?.points ?? []).some((segment) => contains(segment, point, reach));
    return isHit && accepts(line);
  });
}

/** The edge that a gate dropped at `point` would stand on. An edge that already runs into `gate` is not one. */
export function edgeAtPoint(doc: OpenDocument, point: Point, gate?: ElementKey): ElementKey | undefined {
  const accepts = ({ kind, source, target }: Line): boolean => kind === 'flow' && source !== gate && target !== gate;
  return (lineAt(doc, point, 6, accepts) ?? lineAt(doc, point, 20, accepts))?.key;
}
