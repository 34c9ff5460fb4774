import { hasSyntaxError } from '@core/model/reading';
import { routeKeys, type Arrangement } from '@core/diagram/arrangement';
import { movesBetween, parseLayout, printLayout, type Layout } from '@core/diagram/layout-file';
import { LAYOUT_FILE } from '@core/document/served';
import type { DocumentState } from '../../workspace/state';
import type { Origin } from './origin';
import type { Texts } from './texts';

export const NO_ARRANGEMENT: Arrangement = { direction: 'down', positions: new Map(), routes: new Map() };

/** The positions and routes that are worth keeping. */
export function keptArrangement({ reading, arrangement, diagram, isLayingOut }: DocumentState): Arrangement {
  // Before the first layout, no card has its real place.
  if (isLayingOut && arrangement.routes.size === 0) return { ...NO_ARRANGEMENT, direction: arrangement.direction };
  // While the text is broken or a file is missing, cards that are not drawn may come back.
  const isPartial = hasSyntaxError(reading) || reading.links.some((link) => !reading.source.files.has(link));
  const shown = new Set(diagram.cards.map(({ key }) => key));
  const used = new Set(routeKeys(diagram.lines, arrangement.positions));
  const positions = [...arrangement.positions].filter(([key]) => isPartial || shown.has(key));
  return {
    direction: arrangement.direction,
    positions: new Map(positions.map(([key, { x, y }]) => [key, { x, y }])),
    routes: new Map([...arrangement.routes].filter(([key]) => isPartial || used.has(key))),
  };
}

let parsed: { text?: string; layout?: Layout } = {};

export function savedLayout(saved: Texts | undefined): Layout | undefined {
  const text = saved?.get(LAYOUT_FILE);
  if (text !== parsed.text) parsed = { text, layout: parseLayout(text ?? '') };
  return parsed.layout;
}

/** A side file that we cannot read, perhaps of a later version, is never replaced. */
export const keepsLayoutFile = ({ saved, wantsLayoutFile = false }: Origin): boolean =>
  saved?.has(LAYOUT_FILE) ? savedLayout(saved) !== undefined : wantsLayoutFile;

/** Only a move counts. A node that the side file lacks was placed by the page, which is no change of the user's. */
export function hasUnsavedPositions({ arrangement }: DocumentState, origin: Origin): boolean {
  const saved = savedLayout(origin.saved);
  if (!saved) return keepsLayoutFile(origin);
  return movesBetween(arrangement, saved).some(([key]) => arrangement.positions.has(key));
}

/** The side file's text, if there is to be one. One that says the same already stays byte for byte. */
export function layoutToSave(state: DocumentState, origin: Origin): string | undefined {
  if (!keepsLayoutFile(origin)) return undefined;
  const [saved, text] = [savedLayout(origin.saved), printLayout(keptArrangement(state))];
  return state.isLayingOut || (saved && printLayout(saved) === text) ? origin.saved?.get(LAYOUT_FILE) : text;
}

/** `arrangement` with the lines of the side file that changed between two looks at it. */
export function withLayoutChanges(arrangement: Arrangement, before: Texts | undefined, after: Texts): Arrangement {
  const [old, layout] = [savedLayout(before), savedLayout(after)];
  if (!layout) return arrangement;
  return {
    ...arrangement,
    direction: old?.direction === layout.direction ? arrangement.direction : layout.direction,
    positions: new Map([...arrangement.positions, ...movesBetween(old, layout)]),
  };
}
