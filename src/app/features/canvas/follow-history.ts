import { overlaps, type Point } from '@core/diagram/geometry';
import type { ElementKey } from '@core/model/model';
import type { OpenDocument } from '../../workspace/open-document';
import type { DocumentState } from '../../workspace/state';
import { currentScene } from './scene';
import { showAll, visibleArea } from './viewport';

const isSamePlace = (a: Point | undefined, b: Point | undefined): boolean => a?.x === b?.x && a?.y === b?.y;

/** An undo that happens out of sight looks as if nothing had happened, so the view goes to where it did. */
export function followHistory(doc: OpenDocument, before: DocumentState): void {
  const [{ boxes }, view] = [currentScene(doc), visibleArea(doc)];
  const isInView = (key: ElementKey): boolean => {
    const box = boxes.get(key);
    return box !== undefined && overlaps(box, view);
  };
  const [keys, wereDrawn] = [[...boxes.keys()], new Set(before.diagram.cards.map(({ key }) => key))];
  const changed = keys.filter(
    (key) => !wereDrawn.has(key) || !isSamePlace(boxes.get(key), before.arrangement.positions.get(key)),
  );
  if (changed.length > 0 && !changed.some(isInView)) showAll(doc, changed);
  else if (!keys.some(isInView)) {
    const selected = doc.state().selection.filter((key) => boxes.has(key));
    showAll(doc, selected.length > 0 ? selected : keys);
  }
}
