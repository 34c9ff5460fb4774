import { convert, whyNotConvertible } from '@core/document/convert';
import type { Change, Comparison } from '@core/diff';
import type { PlainFinding } from '@core/diff/findings';
import { read } from '@core/document/read';
import { hasSyntaxError, linkPath, placeFinder, type Reading } from '@core/model/reading';
import { align, type Alignment } from '@core/diff/align';
import { DOCUMENT, type ElementKey } from '@core/model/model';
import { nodeAt } from '@core/model/lookup';
import type { Location, Place } from '@core/model/place';

/** What the reviewer is looking at: a change, an element of the picture, or a finding in one of the versions. */
export interface Subject {
  readonly change?: Change;
  readonly key?: ElementKey;
  readonly finding?: PlainFinding;
  readonly side?: 'old' | 'now';
}

/** Two texts in one format, since lines of different formats have nothing in common. */
export interface TextPair {
  readonly old: Reading;
  readonly now: Reading;
  readonly alignment: Alignment;
  readonly isConverted: boolean;
  /** The linked files that differ. */
  readonly files: readonly string[];
}

export function textPairOf({ old: { reading: given }, now: { reading: now }, alignment }: Comparison): TextPair {
  const isConverted =
    given.source.format !== now.source.format &&
    !hasSyntaxError(given) &&
    whyNotConvertible(given, now.source.format) === undefined;
  const old = isConverted ? read(convert(given, now.source.format).source) : given;
  const files = [...new Set([...old.links, ...now.links])].filter(
    (link) => old.source.files.get(link) !== now.source.files.get(link),
  );
  return { old, now, alignment: isConverted ? align(old, now) : alignment, isConverted, files };
}

export interface Spot {
  /** Absent for the main text. */
  readonly file?: string;
  readonly side: 'old' | 'now';
  readonly lines?: { readonly first: number; readonly last: number };
}

function spotAt(pair: TextPair, side: Spot['side'], { file, span }: Location): Spot {
  const find = placeFinder(pair[side].source);
  return {
    side,
    file,
    lines: { first: find(file, span.from).line, last: find(file, Math.max(span.from, span.to - 1)).line },
  };
}

function spotOfPlace(pair: TextPair, side: Spot['side'], given: Place): Spot {
  const [reading, place] = [pair[side], { ...given, part: 'whole' } as const];
  const [node, field] = [nodeAt(reading.topology, place.key), place.path?.[0]];
  const link = field === 'prompt' ? node?.promptLink : field === 'input-schema' ? node?.inputLink : undefined;
  const file = link && pair.files.find((path) => path === linkPath(link));
  if (file) return { side, file };
  return spotAt(pair, side, reading.locateElsewhere?.(place) ?? { span: reading.locate(place) });
}

export function spotOf(pair: TextPair, { change, key, finding, side = 'now' }: Subject): Spot | undefined {
  if (change?.newPlace && (change.after !== null || !change.oldPlace)) return spotOfPlace(pair, 'now', change.newPlace);
  if (change?.oldPlace) return spotOfPlace(pair, 'old', change.oldPlace);
  if (finding) return side === 'old' && pair.isConverted ? undefined : spotAt(pair, side, finding);
  return key === undefined || key === DOCUMENT || key.startsWith('gone:')
    ? undefined
    : spotOfPlace(pair, 'now', { key });
}
