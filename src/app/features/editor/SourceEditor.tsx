import type { editor } from 'monaco-editor/editor';
import { useEffect, useState, type ReactElement } from 'react';
import { checkAhead } from '../problems/checking';
import { activeDocument, spanOfElement, changeSource, designer, useDesigner } from '../../workspace/legacy';
import { CodeEditor } from './CodeEditor';
import { followSelection, type TextView } from './follow-selection';

export const SOURCE_MODEL = 'source';

function sourceView(): TextView {
  const { reading } = designer();
  return { reading, spanOf: spanOfElement, keyAt: (offset) => reading.elementAt(offset) };
}

/** The document's own text. */
export function SourceEditor(): ReactElement {
  const source = useDesigner((state) => state.reading.source);
  const report = useDesigner((state) => state.report);
  const [instance, setInstance] = useState<editor.IStandaloneCodeEditor>();
  useEffect(() => instance && followSelection(instance, sourceView), [instance]);
  return (
    <CodeEditor
      path={`${SOURCE_MODEL}.${source.format}`}
      language={source.format}
      label="Source text"
      text={source.text}
      version={source}
      markers={report.source === source ? report.problems : undefined}
      onChange={(text, gesture) => changeSource({ ...designer().reading.source, text }, { gesture })}
      prepare={(text) => checkAhead(activeDocument(), { ...designer().reading.source, text })}
      onReady={setInstance}
    />
  );
}
