import { deepEqual } from 'fast-equals';
import type { Mark, Picture } from '../pictures/picture';
import type { Diagram, Line } from '../diagram/diagram';
import { firstLayers, layeredDiagram, satelliteAt, tieAt } from '../diagram/layers';
import { labelWith } from '../diagram/labels';
import { counted } from '../base/text/wording';
import { groupBy } from '../model/lookup';
import type { ElementKey, Topology } from '../model/model';
import type { Change, ChangeKind } from './change';
import type { Comparison } from './index';

/** Each kind has a sign and a word, so that no mark relies on its colour. */
export const SIGNS: Record<ChangeKind, string> = { added: '+', removed: '−', renamed: '→', changed: '~' };

function markOf(changes: readonly Change[]): Mark {
  const whole = changes.find(({ change }) => change !== 'changed');
  const kind = whole?.change ?? 'changed';
  const fields = [...new Set(changes.flatMap(({ field }) => field?.split('.', 1) ?? []))].join(', ');
  const texts = [
    whole && `${SIGNS[kind]} ${kind === 'renamed' ? `was ${String(whole.before)}` : kind}`,
    fields && `${SIGNS.changed} ${fields}`,
  ];
  return {
    tone: kind === 'renamed' ? 'changed' : kind,
    text: texts.filter(Boolean).join('  '),
    isRisky: changes.some(({ risk }) => risk !== null),
  };
}

/** A change is filed under the node or the section that has it, so the layers' own parts are compared here. */
function* layerMarks(before: Topology, after: Topology, diagrams: readonly Diagram[]): Iterable<[ElementKey, Mark]> {
  const keys = new Set(diagrams.flatMap(({ cards, lines }) => [...cards, ...lines].map(({ key }) => key)));
  for (const key of keys) {
    const [was, is] = [satelliteAt(before, key), satelliteAt(after, key)];
    const [wasThere, isThere] = [was ?? tieAt(before, key), is ?? tieAt(after, key)];
    const isEdited = was && is && !(was.subtitle === is.subtitle && deepEqual(was.block?.entries, is.block?.entries));
    const tone = !wasThere && isThere ? 'added' : wasThere && !isThere ? 'removed' : isEdited ? 'changed' : undefined;
    if (tone) yield [key, { tone, text: `${SIGNS[tone]} ${tone}`, isRisky: false }];
  }
}

/** Both versions as one diagram: the new one, and in it what is gone. */
export function pictureOfBoth(
  { alignment: { before, after }, changes, now }: Comparison,
  layers = firstLayers(after),
): Picture {
  const [old, present] = [layeredDiagram(before, layers), layeredDiagram(after, layers)];
  const marks = new Map([...groupBy(changes, ({ key }) => key)].map(([key, found]) => [key, markOf(found)]));
  for (const [key, mark] of layerMarks(before, after, [old, present])) marks.set(key, mark);
  const cardKeys = new Set(present.cards.map(({ key }) => key));
  const goneCards = old.cards.filter(({ key }) => !cardKeys.has(key));
  for (const { key } of goneCards) if (!marks.has(key)) marks.set(key, { tone: 'removed', text: '', isRisky: false });

  // An edge that stays is drawn once more where it ran into or out of a gate that is gone.
  const identity = ({ key, anchor, source, target }: Line): string =>
    anchor ? `${source} ${target}` : `${key} ${cardKeys.has(source) && cardKeys.has(target)}`;
  const drawn = new Set(present.lines.map(identity));
  const lineKeys = new Set(present.lines.map(({ key }) => key));
  const goneLines = old.lines
    .filter((line) => !drawn.has(identity(line)))
    .map((line) => (lineKeys.has(line.key) ? { ...line, key: `gone:${line.key}`, label: undefined } : line));
  for (const { key } of goneLines) if (!marks.has(key)) marks.set(key, { tone: 'removed', text: '', isRisky: false });

  const lines = [...present.lines, ...goneLines].map((line) => {
    const mark = marks.get(line.key);
    return mark?.text ? { ...line, label: labelWith([mark.text, ...(line.label?.rows ?? [])]) } : line;
  });
  return {
    title: now.label,
    diagram: { cards: [...present.cards, ...goneCards], lines, frames: present.frames },
    marks,
  };
}

/** In a larger graph a change is far from its neighbours, and the layout takes seconds. */
export const isTooLargeToReview = ({ diagram }: Picture): boolean => diagram.cards.length > 150;

/** Only what changed, and the nodes next to it. */
export function nearChanges(picture: Picture): Picture {
  const { cards, lines } = picture.diagram;
  const isMarked = (key: ElementKey): boolean => picture.marks?.has(key) ?? false;
  const touching = lines.filter(({ key, source, target }) => [key, source, target].some(isMarked));
  const near = new Set(touching.flatMap(({ source, target }) => [source, target]));
  const isKept = (key: ElementKey): boolean => near.has(key) || isMarked(key);
  return {
    ...picture,
    diagram: {
      cards: cards.filter(({ key }) => isKept(key)),
      lines: lines.filter(({ source, target }) => isKept(source) && isKept(target)),
    },
    leftOut: cards.filter(({ key }) => !isKept(key)).length,
  };
}

export const leftOutNote = ({ leftOut }: Picture): string | undefined =>
  leftOut ? `The picture leaves out ${counted(leftOut, 'node')} far from any change.` : undefined;
