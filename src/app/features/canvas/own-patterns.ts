// The selections that the user has kept as patterns. Each has a key of its own, so two tabs never overwrite each other's.
import { convert, whyNotConvertible } from '@core/document/convert';
import { LANGUAGES } from '@core/document/languages';
import { read } from '@core/document/read';
import type { Point } from '@core/diagram/geometry';
import { refuse, type Refusal } from '@core/model/command';
import type { FormatId, Topology } from '@core/model/model';
import { hasSyntaxError, NO_FILES } from '@core/model/reading';

export interface OwnPattern {
  readonly title: string;
  readonly format: FormatId;
  /** The nodes, as a copy puts them on the clipboard. */
  readonly text: string;
  /** Where each node stood, by name. */
  readonly places: readonly (Point & { readonly name: string })[];
}

const KEY_PREFIX = 'topology-designer:pattern:';
const VERSION = 1;

/** A record of another version, or a damaged one, is left in the storage and not offered. */
function patternAt(key: string): OwnPattern | undefined {
  try {
    const { version, format, text, places } = JSON.parse(localStorage.getItem(key) ?? '') as OwnPattern & {
      version: unknown;
    };
    const isSound =
      version === VERSION &&
      LANGUAGES.some(({ id }) => id === format) &&
      typeof text === 'string' &&
      places.every(({ name, x, y }) => typeof name === 'string' && Number.isFinite(x) && Number.isFinite(y));
    return isSound ? { title: key.slice(KEY_PREFIX.length), format, text, places } : undefined;
  } catch {
    return undefined;
  }
}

/** In the order of their titles. Where the browser blocks storage, there are none. */
export function ownPatterns(): OwnPattern[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(KEY_PREFIX));
    return keys.flatMap((key) => patternAt(key) ?? []).toSorted((a, b) => a.title.localeCompare(b.title));
  } catch {
    return [];
  }
}

/** Throws if the browser's storage is full or blocked. */
export function keepPattern({ title, ...pattern }: OwnPattern): void {
  localStorage.setItem(KEY_PREFIX + title, JSON.stringify({ version: VERSION, ...pattern }));
}

export const removePattern = ({ title }: OwnPattern): void => localStorage.removeItem(KEY_PREFIX + title);

/** Its nodes in a format, converted as a paste would be. */
export function ownFragment({ title, format, text }: OwnPattern, to: FormatId): Topology | Refusal {
  const reading = read({ format, text, files: NO_FILES });
  if (hasSyntaxError(reading)) return refuse(`The stored text of "${title}" is damaged.`);
  const obstacle = whyNotConvertible(reading, to);
  if (obstacle !== undefined) return refuse(obstacle);
  return (format === to ? reading : read(convert(reading, to).source)).topology;
}
