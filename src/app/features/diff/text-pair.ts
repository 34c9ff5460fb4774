import { convert, whyNotConvertible } from '@core/document/convert';
import type { Change, Comparison } from '@core/diff';
import type { PlainFinding } from '@core/diff/findings';
import { read } from '@core/document/read';
import { hasSyntaxError, linkPath, type Reading } from '@core/model/reading';
import type { Span } from '@core/base/text/edit';
import { edgeAt, nodeAt, schemaAt } from '@core/model/lookup';
import type { Place } from '@core/model/place';

/** What the reviewer is looking at: a change, or a finding in one of the versions. */
export interface Subject {
  readonly change?: Change;
  readonly finding?: PlainFinding;
  readonly side?: 'old' | 'now';
}

/** Two texts in one format, since lines of different formats have nothing in common. */
export interface TextPair {
  readonly old: Reading;
  readonly now: Reading;
  readonly isConverted: boolean;
  /** The linked files that differ. */
  readonly files: readonly string[];
}

export function textPairOf({ old: { reading: given }, now: { reading: now } }: Comparison): TextPair {
  const isConverted =
    given.source.format !== now.source.format &&
    !hasSyntaxError(given) &&
    whyNotConvertible(given, now.source.format) === undefined;
  const old = isConverted ? read(convert(given, now.source.format).source) : given;
  const files = [...new Set([...old.links, ...now.links])].filter(
    (link) => old.source.files.get(link) !== now.source.files.get(link),
  );
  return { old, now, isConverted, files };
}

export interface Spot {
  /** Absent for the main text. */
  readonly file?: string;
  readonly side: 'old' | 'now';
  readonly span?: Span;
}

function fileOf({ topology }: Reading, { key, path }: Place): string | undefined {
  const node = nodeAt(topology, key);
  const link = path?.[0] === 'prompt' ? node?.promptLink : path?.[0] === 'input-schema' ? node?.inputLink : undefined;
  return link ?? (node ?? edgeAt(topology, key) ?? schemaAt(topology, key))?.file;
}

export function spotOf(pair: TextPair, { change, finding, side = 'now' }: Subject): Spot {
  if (!change) return { side, span: side === 'old' && pair.isConverted ? undefined : finding?.span };
  const shown = change.newPlace && change.after !== null ? 'now' : change.oldPlace ? 'old' : 'now';
  const place = shown === 'now' ? change.newPlace : change.oldPlace;
  const link = place && fileOf(pair[shown], place);
  const file = link && pair.files.find((path) => path === linkPath(link));
  return file ? { file, side: shown } : { side: shown, span: place && pair[shown].locate(place) };
}
