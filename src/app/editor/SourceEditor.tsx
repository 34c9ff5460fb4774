import type { editor } from 'monaco-editor/editor';
import { useEffect, useState, type ReactElement } from 'react';
import type { Span } from '@core/text/edit';
import type { ElementKey } from '@core/topology/model';
import { spanOfElement } from '../store/elements';
import { changeSource } from '../store/dispatch';
import { revealInText } from '../store/events';
import { select } from '../store/selection';
import { designer, useDesigner } from '../store/state';
import { CodeEditor } from './CodeEditor';
import { offsetAt, rangeOf } from './coordinates';

export const SOURCE_MODEL = 'source';

type Instance = editor.IStandaloneCodeEditor;

const MARKED_AT_MOST = 200;

function reveal(instance: Instance, { key, span, focus }: { key?: ElementKey; span?: Span; focus?: boolean }): void {
  const { reading } = designer();
  const shown = span ?? (key === undefined ? undefined : spanOfElement(key));
  if (!shown) return;
  const range = rangeOf(reading.source.text, shown);
  instance.revealRangeNearTopIfOutsideViewport(
    span ? range : { ...range, endLineNumber: Math.min(range.endLineNumber, range.startLineNumber + 5) },
  );
  if (!focus) return;
  instance.setSelection(range);
  instance.focus();
}

/** The cursor selects on the canvas, and what is selected is marked in the text. */
function followSelection(instance: Instance): () => void {
  const marks = instance.createDecorationsCollection();
  function mark(): void {
    const { selection, reading } = designer();
    const spans = selection.slice(0, MARKED_AT_MOST).flatMap((key) => spanOfElement(key) ?? []);
    const options = { isWholeLine: true, className: 'selected-lines', linesDecorationsClassName: 'selected-margin' };
    marks.set(spans.map((span) => ({ range: rangeOf(reading.source.text, span), options })));
  }
  mark();
  const cursor = instance.onDidChangeCursorPosition(({ position, source }) => {
    const { reading } = designer();
    if ((source !== 'mouse' && source !== 'keyboard') || reading.unreadable) return;
    const key = reading.elementAt(offsetAt(reading.source.text, position));
    select(key === undefined ? [] : [key], 'text');
  });
  // After the editor has been given the new text.
  const stopMarking = useDesigner.subscribe((state, old) => {
    if (state.selection !== old.selection) requestAnimationFrame(mark);
  });
  const stopRevealing = revealInText.listen((request) => requestAnimationFrame(() => reveal(instance, request)));
  return () => {
    cursor.dispose();
    stopMarking();
    stopRevealing();
  };
}

/** The document's own text. */
export function SourceEditor(): ReactElement {
  const source = useDesigner((state) => state.reading.source);
  const report = useDesigner((state) => state.report);
  const [instance, setInstance] = useState<Instance>();
  useEffect(() => instance && followSelection(instance), [instance]);
  return (
    <CodeEditor
      path={`${SOURCE_MODEL}.${source.format}`}
      language={source.format}
      label="Source text"
      text={source.text}
      markers={report.source === source ? report.problems : undefined}
      onChange={(text, gesture) => changeSource({ ...designer().reading.source, text }, { gesture })}
      onReady={setInstance}
    />
  );
}
