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
  /** Undefined while the present text has not been checked. */
  readonly markers: readonly Marker[] | undefined;
  /** Gets a long text that the document is about to have, which waits for it. */
  readonly prepare: (source: Source) => Promise<void>;
}

/** The document's own text. */
export function SourceEditor({ markers, prepare }: SourceEditorProps): ReactElement {
  const doc = useDocument();
  const source = useDocumentState((state) => state.reading.source);
  const conflicts = useDocumentState((state) => state.reading.conflicts);
  const [instance, setInstance] = useState<editor.IStandaloneCodeEditor>();
  useEffect(() => instance && followSelection(doc, instance, () => sourceView(doc.state())), [doc, instance]);
  useEffect(() => instance && takeReveals(doc), [doc, instance]);
  const withText = (text: string): Source => ({ ...doc.state().reading.source, text });
  return (
    <>
      {instance && conflicts && conflicts.length > 0 && <ConflictBar instance={instance} conflicts={conflicts} />}
      <CodeEditor
        path={`source.${source.format}`}
        language={source.format}
        label="Source text"
        text={source.text}
        isSource
        version={source}
        markers={markers}
        onChange={(text, gesture) => changeSource(doc, withText(text), { gesture })}
        prepare={(text) => prepare(withText(text))}
        onReady={setInstance}
      />
    </>
  );
}
