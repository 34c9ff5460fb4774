import type { Span } from '@core/base/text/edit';
import type { OpenDocument } from '../../workspace/open-document';

interface PendingReveal {
  isEditorThere?: boolean;
  span?: Span;
}

const createPendingReveal = (): PendingReveal => ({});

/** Takes the cursor to a span of the source. In a tab that is only just opening, that waits for its editor. */
export function revealOnceShown(doc: OpenDocument, span: Span): void {
  const pending = doc.part(createPendingReveal);
  if (pending.isEditorThere) doc.events.revealInText.emit({ span, focus: true });
  else pending.span = span;
}

/** For the source's editor, once it listens. Returns the function to call when it goes. */
export function takeReveals(doc: OpenDocument): () => void {
  const pending = doc.part(createPendingReveal);
  const { span } = pending;
  Object.assign(pending, { isEditorThere: true, span: undefined });
  if (span) revealOnceShown(doc, span);
  return () => void (pending.isEditorThere = false);
}
