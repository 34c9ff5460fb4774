import { useMemo, type ReactElement, type ReactNode } from 'react';
import { GesturesContext } from '../ui/use-field-text';
import { newGesture } from './history';
import { DocumentContext } from './hooks';
import type { OpenDocument } from './open-document';

interface DocumentScopeProps {
  readonly doc: OpenDocument | undefined;
  readonly children: ReactNode;
}

/** Makes `doc` the document of all components inside it. */
export function DocumentScope({ doc, children }: DocumentScopeProps): ReactElement {
  const gestures = useMemo(() => ({ begin: newGesture, last: () => doc?.state().history.gesture }), [doc]);
  return (
    <DocumentContext value={doc}>
      <GesturesContext value={gestures}>{children}</GesturesContext>
    </DocumentContext>
  );
}
