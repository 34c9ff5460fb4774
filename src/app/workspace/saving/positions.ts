import { memoizeWeak } from '@core/base/memoize';
import { routeKeys, type Arrangement } from '@core/diagram/arrangement';
import { satelliteAt } from '@core/diagram/layers';
import { movesBetween, parseLayout, printLayout, type Layout } from '@core/diagram/layout-file';
import { LAYOUT_FILE, type Texts } from '@core/document/texts';
import { nodeAt } from '@core/model/lookup';
import { linkedParts, hasSyntaxError } from '@core/model/reading';
import type { OutsideChange } from '../outside-change';
import type { DocumentState } from '../state';
import type { Origin } from './needs';

export const NO_ARRANGEMENT: Arrangement = { direction: 'down', positions: new Map(), routes: new Map() };

/** The positions and routes that are worth keeping. */
export function keptArrangement({ reading, arrangement, diagram, isLayingOut }: DocumentState): Arrangement {
  // Before the first layout, no card has its real place.
  if (isLayingOut && arrangement.routes.size === 0) return { ...NO_ARRANGEMENT, direction: arrangement.direction };
  // While the text is broken or a file is missing, cards that are not drawn may come back.
  const isPartial = hasSyntaxError(reading) || linkedParts(reading).some((link) => !reading.source.files.has(link));
  const shown = new Set(diagram.cards.map(({ key }) => key));
  const used = new Set(routeKeys(diagram.lines, arrangement.positions));
  // A card of a layer that is off, or in a folded frame, is still in the text, and keeps its place.
  const positions = [...arrangement.positions].filter(
    ([key]) => isPartial || shown.has(key) || (satelliteAt(reading.topology, key) ?? nodeAt(reading.topology, key)),
  );
  return {
    direction: arrangement.direction,
    positions: new Map(positions.map(([key, { x, y }]) => [key, { x, y }])),
    routes: new Map([...arrangement.routes].filter(([key]) => isPartial || used.has(key))),
  };
}

export const isSameLayout = (a: Layout, b: Layout): boolean =>
  a.direction === b.direction && a.positions.size === b.positions.size && movesBetween(a, b).length === 0;

export type LayoutChange = Omit<OutsideChange, 'source'>;

export function layoutChange(before: Layout | undefined, after: Layout | undefined): LayoutChange {
  if (!after) return { moves: [] };
  return {
    moves: movesBetween(before, after),
    ...(before?.direction !== after.direction && { direction: after.direction }),
  };
}

export const withLayoutChange = (arrangement: Arrangement, { moves, direction }: LayoutChange): Arrangement => ({
  ...arrangement,
  direction: direction ?? arrangement.direction,
  positions: new Map([...arrangement.positions, ...moves]),
});

const layoutAmong = memoizeWeak((texts: Texts) => parseLayout(texts.get(LAYOUT_FILE) ?? ''));

/** What the side file says, if there is one that can be read. */
export const savedLayout = (saved: Texts | undefined): Layout | undefined => saved && layoutAmong(saved);

/** A side file that we cannot read, perhaps of a later version, is never replaced. */
export const keepsLayoutFile = ({ saved, wantsLayoutFile = false }: Origin): boolean =>
  saved?.has(LAYOUT_FILE) ? savedLayout(saved) !== undefined : wantsLayoutFile;

/** Only a move counts. A node that the side file lacks was placed by the page, which is no change of the user's. */
export function hasUnsavedPositions({ arrangement }: DocumentState, origin: Origin): boolean {
  const saved = savedLayout(origin.saved);
  if (!saved) return keepsLayoutFile(origin);
  const hasMoved = movesBetween(arrangement, saved).some(([key]) => arrangement.positions.has(key));
  return hasMoved || saved.direction !== arrangement.direction;
}

/** The side file's text, if there is to be one. One that says the same already stays byte for byte. */
export function layoutToSave(state: DocumentState, origin: Origin): string | undefined {
  if (!keepsLayoutFile(origin)) return undefined;
  const [saved, kept] = [savedLayout(origin.saved), keptArrangement(state)];
  return state.isLayingOut || (saved && isSameLayout(saved, kept)) ? origin.saved?.get(LAYOUT_FILE) : printLayout(kept);
}
