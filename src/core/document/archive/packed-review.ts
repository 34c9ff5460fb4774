import type { Source } from '../../model/reading';
import type { Side } from '../../review/discussion';
import { pack, unpack, type WholeDocument } from './packed';

export interface LabelledSource {
  readonly label: string;
  readonly source: Source;
}

/** What a link to a review holds besides the document, whose side file has the comments. */
export interface SharedReview {
  readonly other: LabelledSource;
  /** Which of the two versions the document is. */
  readonly ownSide: Side;
  /** By this the browser that first shared the review knows its own document when the link comes back. */
  readonly home: string;
}

export interface SharedDocument extends WholeDocument {
  readonly review?: SharedReview;
}

export function packReview(document: WholeDocument, { other, ownSide, home }: SharedReview): string {
  const arrangement = { ...document.arrangement, positions: new Map(), routes: new Map() };
  const packedOther = pack({ fileName: other.label, source: other.source, arrangement });
  return JSON.stringify({ document: pack(document), other: packedOther, ownSide, home });
}

/** Throws on anything that `packReview` cannot have made. */
export function unpackReview(packed: string): SharedDocument {
  const { document, other, ownSide, home } = Object(JSON.parse(packed));
  if ((ownSide !== 'old' && ownSide !== 'now') || typeof home !== 'string') throw new Error('This is not a review.');
  const { fileName: label, source } = unpack(other);
  return { ...unpack(document), review: { other: { label, source }, ownSide, home } };
}
