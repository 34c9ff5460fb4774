import type { SharedDocument } from '@core/document/archive/packed-review';
import { findSecrets, type Secret } from '@core/document/archive/secrets';
import { nameOnDisk, withoutUnlinkedFiles } from '@core/document/texts';
import type { Source } from '@core/model/reading';
import { withRecords } from '@core/review/file';
import { recordsToSend } from '@core/review/incoming';
import type { OpenDocument } from '../../workspace/open-document';
import { keptArrangement } from '../../workspace/saving/positions';
import { homeOf } from '../diff/comments/keeping';
import { withoutSideFiles, type Sides } from '../diff/session';

/** The comments of reviews go only into a link to a review, and the scenarios only into one to the document. */
export function whatIsShared(doc: OpenDocument, sides: Sides | undefined): SharedDocument {
  const state = doc.state();
  const own = withoutUnlinkedFiles(state.reading);
  const common = { fileName: state.fileName, arrangement: keptArrangement(state) };
  if (!sides) return { ...common, source: { ...own, review: undefined } };
  const other = { label: sides.other.label, source: withoutSideFiles(withoutUnlinkedFiles(sides.other.reading)) };
  return {
    ...common,
    source: { ...withoutSideFiles(own), review: withRecords(undefined, recordsToSend(own.review)) },
    review: { other, ownSide: sides.ownSide, home: homeOf(doc) },
  };
}

/** Each with its file as the user knows it. A secret that a change takes out is still in the old version. */
export function secretsIn({ fileName, source, review }: SharedDocument): Secret[] {
  const named = (name: string, texts: Source): Secret[] =>
    findSecrets(texts).map((secret) => ({ ...secret, file: secret.file ? nameOnDisk(secret.file, name) : name }));
  return [...named(fileName, source), ...(review ? named(review.other.label, review.other.source) : [])];
}
