import { Editor } from '@monaco-editor/react';
import type { editor } from 'monaco-editor/editor';
import { useEffect, useEffectEvent, useLayoutEffect, useMemo, useRef, useState, type ReactElement } from 'react';
import { applyEdits, replace } from '@core/base/text/edit';
import { editsNear } from '@core/base/text/edit-near';
import { lineBreakOf } from '@core/base/text/lines';
import type { Reading } from '@core/model/reading';
import { newGesture } from '../../workspace/history';
import { useDocument } from '../../workspace/hooks';
import { usePreferences, useTheme } from '../../ui/preferences';
import type { CommitText } from '../../ui/use-field-text';
import { setContext } from './assist/context';
import { asMonacoHoldsIt, rangeOf, spanOf } from './coordinates';
import { keepCursorInView } from './cursor-in-view';
import type { Marker } from './marker';
import { monaco, setUpMonaco } from './monaco';
import { createPendingTyping } from './pending-typing';
import { keepWordsOnEnter } from './assist/enter-key';

export interface CodeEditorProps {
  /** Names the Monaco model. It must be unique, and must not change while mounted. */
  readonly path: string;
  readonly language: string;
  readonly label: string;
  readonly text: string;
  /** Whether `text` is the document's own, so that the editor's help acts on the document. */
  readonly isSource?: boolean;
  /** A recent text as read, so that the editor's help need not read it again. */
  readonly reading?: Reading;
  /** The linked file that `text` is the text of. */
  readonly file?: string;
  /** Changes whenever the text has, also when typing and its undo have made it the same again. */
  readonly version?: unknown;
  /** Gets the whole text, with the line ends and byte-order mark that it had. Without it the editor is read-only. */
  readonly onChange?: CommitText;
  /** For a long text: `onChange` waits for this, and for the typed character to be painted. */
  readonly prepare?: (text: string) => Promise<void>;
  /** Undefined leaves the markers that are there, which move along with typing. */
  readonly markers?: readonly Marker[];
  /** Its text is not the document's, so a change from outside goes on Monaco's own undo stack. */
  readonly hasOwnUndo?: boolean;
  readonly options?: editor.IStandaloneEditorConstructionOptions;
  readonly onReady?: (instance: editor.IStandaloneCodeEditor) => void;
}

export const OPTIONS: editor.IStandaloneEditorConstructionOptions = {
  fontFamily: '"JetBrains Mono Variable", ui-monospace, monospace',
  fontSize: 12,
  lineHeight: 19,
  tabSize: 2,
  minimap: { enabled: false, showRegionSectionHeaders: false, showMarkSectionHeaders: false },
  stickyScroll: { enabled: false },
  padding: { top: 8, bottom: 8 },
  lineNumbersMinChars: 3,
  lineDecorationsWidth: 2,
  renderLineHighlight: 'none',
  scrollBeyondLastLine: false,
  scrollbar: { verticalScrollbarSize: 10, horizontalScrollbarSize: 10 },
  overviewRulerBorder: false,
  wrappingIndent: 'indent',
  wordBasedSuggestions: 'off',
  // After a word that is already whole, Enter starts a line.
  acceptSuggestionOnEnter: 'smart',
  quickSuggestions: { other: true, strings: true, comments: false },
  // Suggestions make the document take the key at once, which would be too soon for its findings to come along.
  quickSuggestionsDelay: 50,
  suggest: { snippetsPreventQuickSuggestions: false },
  unusualLineTerminators: 'off',
  unicodeHighlight: { ambiguousCharacters: false },
  renderValidationDecorations: 'on',
  fixedOverflowWidgets: true,
  links: false,
  // Each of these would work on the whole text at each key, and has nothing to find in it.
  colorDecorators: false,
  inlineSuggest: { enabled: false },
  inlayHints: { enabled: 'off' },
  codeLens: false,
  // Colouring brackets parses the text within each key. Only this untyped spelling of the option reaches the model.
  ...({ 'bracketPairColorization.enabled': false } as object),
  // A dropped file is for the page to open.
  dropIntoEditor: { enabled: false },
};

/** Typing that follows a pause this long is a new undo step. */
const PAUSE_MS = 1000;
/** A text up to this length is read within the keystroke. */
const READ_AT_ONCE = 10_000;
const SUGGESTED_AS_TYPED = 100_000;

const SEVERITIES = {
  error: monaco.MarkerSeverity.Error,
  warning: monaco.MarkerSeverity.Warning,
  info: monaco.MarkerSeverity.Hint,
};

export default function MonacoEditor({
  path,
  language,
  label,
  text,
  isSource = false,
  reading,
  file,
  version,
  onChange,
  prepare,
  markers,
  hasOwnUndo,
  options,
  onReady,
}: CodeEditorProps): ReactElement {
  setUpMonaco();
  const doc = useDocument();
  const pending = doc.part(createPendingTyping);
  const theme = useTheme();
  // A paragraph of prose is one line, which nobody could read by scrolling.
  const wraps = usePreferences(({ wrapLines }) => wrapLines) || language === 'plaintext';
  const [instance, setInstance] = useState<editor.IStandaloneCodeEditor>();
  const [initialText] = useState(() => asMonacoHoldsIt(text));
  /** The user's text that the model stands for. */
  const held = useRef<string>(undefined);
  const isSyncing = useRef(false);
  const isUndelivered = useRef(false);
  const burst = useRef({ gesture: '', until: 0 });

  const show = useEffectEvent((wanted: string) => {
    const model = instance?.getModel();
    if (!model || held.current === wanted) return;
    held.current = wanted;
    isSyncing.current = true;
    if (model.getEOL() !== '\n') model.setEOL(monaco.editor.EndOfLineSequence.LF);
    const cursor = instance?.getPosition();
    const offset = cursor ? model.getOffsetAt(cursor) : 0;
    const edits = editsNear(model.getValue(), asMonacoHoldsIt(wanted), offset).map(({ from, to, insert }) => ({
      range: monaco.Range.fromPositions(model.getPositionAt(from), model.getPositionAt(to)),
      text: insert,
    }));
    if (hasOwnUndo) {
      model.pushStackElement();
      model.pushEditOperations(null, edits, () => null);
    } else if (edits.length > 0) model.applyEdits(edits);
    isSyncing.current = false;
  });
  useLayoutEffect(() => show(text), [instance, text]);
  const catchUp = useEffectEvent(() => (isUndelivered.current ? undefined : show(text)));
  useLayoutEffect(() => catchUp(), [version]);

  const takeTyping = useEffectEvent(({ changes }: editor.IModelContentChangedEvent) => {
    const before = held.current;
    if (isSyncing.current || before === undefined) return;
    const lineBreak = lineBreakOf(before);
    held.current = applyEdits(
      before,
      changes.map((change) => replace(spanOf(before, change.range), change.text.replaceAll('\n', lineBreak))),
    );
    const now = performance.now();
    burst.current = {
      gesture: now < burst.current.until ? burst.current.gesture : newGesture(),
      until: now + PAUSE_MS,
    };
    const [typed, { gesture }] = [held.current, burst.current];
    isUndelivered.current = true;
    const deliver = (): void => {
      isUndelivered.current = held.current !== typed;
      if (onChange?.(typed, gesture) !== undefined) queueMicrotask(() => show(text));
    };
    if (typed.length > READ_AT_ONCE) pending.afterPaint(deliver, () => prepare?.(typed));
    else {
      pending.flush();
      deliver();
    }
  });
  const announce = useEffectEvent(() => instance && onReady?.(instance));
  useEffect(() => {
    const typing = instance?.onDidChangeModelContent((event) => takeTyping(event));
    const enter = instance && keepWordsOnEnter(instance);
    const cursor = instance && keepCursorInView(instance);
    announce();
    return () => [typing, enter, cursor].forEach((listener) => listener?.dispose());
  }, [instance]);

  useEffect(() => {
    const model = instance?.getModel();
    if (!model) return;
    const shown = (markers ?? []).map(({ span, severity, message, rule, code, quickFixes = [] }) => ({
      ...rangeOf(held.current ?? '', span),
      severity: SEVERITIES[severity],
      message,
      code: code ?? rule,
      quickFixes,
    }));
    setContext(model, { doc, isSource, reading, file, markers: shown });
    if (markers) monaco.editor.setModelMarkers(model, 'designer', shown);
  }, [doc, instance, isSource, reading, file, markers]);

  const readOnly = !onChange;
  // In a very long text, suggestions wait for Ctrl+Space: working them out at each key would hold up the canvas.
  const isVeryLong = text.length > SUGGESTED_AS_TYPED;
  const allOptions = useMemo(
    (): editor.IStandaloneEditorConstructionOptions => ({
      ...OPTIONS,
      wordWrap: wraps ? 'on' : 'off',
      ...(isVeryLong && { quickSuggestions: false }),
      ariaLabel: label,
      readOnly,
      ...options,
    }),
    [isVeryLong, wraps, label, readOnly, options],
  );
  return (
    <Editor
      className="monaco-host"
      path={path}
      language={language}
      defaultValue={initialText}
      theme={`designer-${theme}`}
      options={allOptions}
      loading={null}
      onMount={setInstance}
    />
  );
}
