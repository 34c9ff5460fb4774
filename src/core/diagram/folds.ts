// A named frame is folded for as long as it has a position of its own. So a fold is kept, shared and undone with the positions.
import { search } from '../base/graph-search';
import { memoizeWeak } from '../base/memoize';
import { counted } from '../base/text/wording';
import { groupBy } from '../model/lookup';
import type { ElementKey } from '../model/model';
import { hasTodo } from '../model/notes';
import { measureCard } from './card-face';
import type { Card, Diagram, Frame, Line } from './diagram';
import { frameTitleOf } from './notes';

function foldedCard({ key, title }: Frame, members: readonly Card[]): Card {
  const todos = members.filter(({ note }) => hasTodo(note)).length;
  const subtitle = [counted(members.length, 'node'), todos > 0 && `${todos} TODO`].filter(Boolean).join(' · ');
  const flags = (['start', 'end'] as const).flatMap(
    (role) => members.flatMap((card) => card.flags ?? []).find((flag) => flag.role === role) ?? [],
  );
  return { key, kind: 'frame', name: title, subtitle, flags, members, ...measureCard('frame', title, subtitle, flags) };
}

/** A flow that leaves a frame and enters it again is a loop once the frame is one card, and a layout must know. */
function withLoopsMarked(cards: readonly Card[], lines: readonly Line[]): Line[] {
  const links = lines
    .filter(({ kind, source, target }) => kind !== 'relation' && source !== target)
    .map((line) => ({ line, from: line.back ? line.target : line.source, to: line.back ? line.source : line.target }));
  const leaving = groupBy(links, ({ from }) => from);
  const reached = new Set(links.map(({ to }) => to));
  const keys = cards.map(({ key }) => key);
  const { cycles } = search([...keys.filter((key) => !reached.has(key)), ...keys], (key) => leaving.get(key) ?? []);
  const turned = new Set(cycles.map(({ closedBy }) => closedBy.line));
  return lines.map((line) => (turned.has(line) ? { ...line, back: !line.back } : line));
}

function fold(diagram: Diagram, folded: readonly Frame[]): Diagram {
  const frameOf = new Map(folded.flatMap((frame) => frame.members.map((key) => [key, frame] as const)));
  const inside = groupBy(diagram.cards, ({ key }) => frameOf.get(key));
  const cards = diagram.cards.flatMap((card) => {
    const frame = frameOf.get(card.key);
    const members = inside.get(frame) ?? [];
    return !frame ? [card] : members[0] === card ? [foldedCard(frame, members)] : [];
  });
  const lines = diagram.lines.flatMap((line) => {
    const [from, to] = [frameOf.get(line.source), frameOf.get(line.target)];
    if (from === to) return from ? [] : [line];
    return [{ ...line, source: from?.key ?? line.source, target: to?.key ?? line.target }];
  });
  const gone = new Set(folded);
  return { cards, lines: withLoopsMarked(cards, lines), frames: diagram.frames?.filter((frame) => !gone.has(frame)) };
}

const latestFoldOf = memoizeWeak<Diagram, { keys?: string; diagram?: Diagram }>(() => ({}));

/** The diagram with one card for each folded frame. The lines of its nodes end at that card. */
export function withFolds(diagram: Diagram, positions: ReadonlyMap<ElementKey, unknown>): Diagram {
  const folded = diagram.frames?.filter(({ key }) => frameTitleOf(key) !== undefined && positions.has(key)) ?? [];
  if (folded.length === 0) return diagram;
  const [latest, keys] = [latestFoldOf(diagram), folded.map(({ key }) => key).join('\n')];
  if (latest.keys !== keys || !latest.diagram) Object.assign(latest, { keys, diagram: fold(diagram, folded) });
  return latest.diagram ?? diagram;
}
