import type { editor } from 'monaco-editor/editor';
import { useEffect, useState, type ReactElement } from 'react';
import type { Source } from '@core/model/reading';
import { changeSource } from '../../workspace/dispatch';
import { spanOfElement } from '../../workspace/elements';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import type { DocumentState } from '../../workspace/state';
import { CodeEditor } from './CodeEditor';
import { ConflictBar } from './ConflictBar';
import { followSelection, type TextView } from './follow-selection';
import type { Marker } from './marker';
import { takeReveals } from './pending-reveal';

function sourceView(state: DocumentState): TextView {
  const { reading } = state;
  return { reading, spanOf: (key) => spanOfElement(state, key), keyAt: (offset) => reading.elementAt(offset) };
}

interface SourceEditorProps {
  /** While it is hidden it keeps the text that it last showed, since Monaco would work on each change unseen. */
  readonly isShown: boolean;
  /** Undefined while the present text has not been checked. */
  readonly markers: readonly Marker[] | undefined;
  /** Gets a long text that the document is about to have, which waits for it. */
  readonly prepare: (source: Source) => Promise<void>;
}

/** The document's own text. */
export function SourceEditor({ isShown, markers, prepare }: SourceEditorProps): ReactElement {
  const doc = useDocument();
  const latest = useDocumentState((state) => state.reading.source);
  const [source, setSource] = useState(latest);
  if (isShown && source !== latest) setSource(latest);
  const conflicts = useDocumentState((state) => state.reading.conflicts);
  const [instance, setInstance] = useState<editor.IStandaloneCodeEditor>();
  useEffect(() => instance && followSelection(doc, instance, () => sourceView(doc.state())), [doc, instance, isShown]);
  useEffect(() => instance && takeReveals(doc), [doc, instance]);
  const withText = (text: string): Source => ({ ...doc.state().reading.source, text });
  return (
    <>
      {isShown && instance && conflicts && conflicts.length > 0 && (
        <ConflictBar instance={instance} conflicts={conflicts} />
      )}
      <CodeEditor
        path={`source.${source.format}`}
        language={source.format}
        label="Source text"
        text={source.text}
        isSource
        version={source}
        markers={isShown ? markers : undefined}
        onChange={(text, gesture) => changeSource(doc, withText(text), { gesture })}
        prepare={(text) => prepare(withText(text))}
        onReady={setInstance}
      />
    </>
  );
}
