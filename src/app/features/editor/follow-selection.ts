import type { editor } from 'monaco-editor/editor';
import type { Reading } from '@core/model/reading';
import type { Span } from '@core/base/text/edit';
import type { ElementKey } from '@core/model/model';
import type { RevealRequest } from '../../workspace/events';
import type { OpenDocument } from '../../workspace/open-document';
import { select } from '../../workspace/selection';
import { offsetAt, rangeOf } from './coordinates';
import { createPendingTyping } from './pending-typing';

/** A text that an editor shows, and where the document's elements are in it. */
export interface TextView {
  readonly reading: Reading;
  readonly spanOf: (key: ElementKey) => Span | undefined;
  readonly keyAt: (offset: number) => ElementKey | undefined;
}

type Instance = editor.IStandaloneCodeEditor;

const MARKED_AT_MOST = 200;

/** The editors that were visible at their last layout. */
const createEditorsOnScreen = (): WeakSet<Instance> => new WeakSet();

/** For each editor, the element that it was last asked to show and has not yet. The mirror gets a new one late. */
const createOwedReveals = (): WeakMap<Instance, ElementKey> => new WeakMap();

/** False if the text does not have the element. */
function reveal(instance: Instance, view: TextView, { key, span, focus }: RevealRequest): boolean {
  const shown = span ?? (key === undefined ? undefined : view.spanOf(key));
  if (!shown) return false;
  const range = rangeOf(view.reading.source.text, shown);
  instance.revealRangeNearTopIfOutsideViewport(
    span ? range : { ...range, endLineNumber: Math.min(range.endLineNumber, range.startLineNumber + 5) },
  );
  if (focus) {
    instance.setSelection(range);
    instance.focus();
  }
  return true;
}

/** The cursor selects on the canvas, and what is selected is marked in the text. */
export function followSelection(doc: OpenDocument, instance: Instance, viewNow: () => TextView): () => void {
  const onScreen = doc.part(createEditorsOnScreen);
  const marks = instance.createDecorationsCollection();
  function mark(): void {
    const { reading, spanOf } = viewNow();
    const spans = doc
      .state()
      .selection.slice(0, MARKED_AT_MOST)
      .flatMap((key) => spanOf(key) ?? []);
    const options = { isWholeLine: true, className: 'selected-lines', linesDecorationsClassName: 'selected-margin' };
    marks.set(spans.map((span) => ({ range: rangeOf(reading.source.text, span), options })));
  }
  mark();
  /** A tab that has just appeared opens at what is selected already. */
  function catchUp(): void {
    const isShown = instance.getContainerDomNode().offsetHeight > 0;
    if (isShown && !onScreen.has(instance))
      requestAnimationFrame(() => reveal(instance, viewNow(), { key: doc.state().selection[0] }));
    if (isShown) onScreen.add(instance);
    else onScreen.delete(instance);
  }
  catchUp();
  const layout = instance.onDidLayoutChange(catchUp);
  const cursor = instance.onDidChangeCursorPosition(({ position, source }) => {
    if (source !== 'mouse' && source !== 'keyboard') return;
    doc.part(createPendingTyping).afterTyping(() => {
      const { reading, keyAt } = viewNow();
      if (reading.unreadable) return;
      const key = keyAt(offsetAt(reading.source.text, position));
      select(doc, key === undefined ? [] : [key], 'text');
    });
  });
  // After the editor has been given the new text.
  let marking = 0;
  const stopMarking = doc.store.subscribe((state, old) => {
    if (state.selection === old.selection) return;
    cancelAnimationFrame(marking);
    marking = requestAnimationFrame(mark);
  });
  const owed = doc.part(createOwedReveals);
  function revealSoon(request: RevealRequest): void {
    if (request.key !== undefined) owed.set(instance, request.key);
    requestAnimationFrame(() => reveal(instance, viewNow(), request) && owed.delete(instance));
  }
  const owedKey = owed.get(instance);
  if (owedKey !== undefined && doc.state().selection.includes(owedKey)) revealSoon({ key: owedKey });
  const stopRevealing = doc.events.revealInText.listen(revealSoon);
  return () => {
    cancelAnimationFrame(marking);
    marks.clear();
    cursor.dispose();
    layout.dispose();
    stopMarking();
    stopRevealing();
  };
}
