import type { editor } from 'monaco-editor/editor';
import { useEffect, useMemo, useRef, useState, type ReactElement } from 'react';
import type { Comparison } from '@core/diff';
import { asMonacoHoldsIt, rangeOf } from '../editor/coordinates';
import { monaco, setUpMonaco } from '../editor/monaco';
import { OPTIONS } from '../editor/MonacoEditor';
import { useTheme } from '../../ui/preferences';
import { spotOf, textPairOf, type Subject } from './text-pair';

const DIFF_OPTIONS: editor.IStandaloneDiffEditorConstructionOptions = {
  ...OPTIONS,
  wordWrap: 'on',
  readOnly: true,
  automaticLayout: true,
  renderOverviewRuler: false,
  renderMarginRevertIcon: false,
  renderGutterMenu: false,
  glyphMargin: false,
  folding: false,
  lineDecorationsWidth: 18,
  renderSideBySideInlineBreakpoint: 720,
};

const MAIN_TEXT = '';

interface Props {
  readonly comparison: Comparison;
  readonly subject: Subject | undefined;
}

export default function TextDiff({ comparison, subject }: Props): ReactElement {
  setUpMonaco();
  const theme = useTheme();
  const pair = useMemo(() => textPairOf(comparison), [comparison]);
  const spot = useMemo(() => subject && spotOf(pair, subject), [pair, subject]);
  // A file that was picked by hand is shown until the next step.
  const [picked, setPicked] = useState<{ file: string; subject: Subject | undefined }>();
  const file = picked && picked.subject === subject ? picked.file : (spot?.file ?? MAIN_TEXT);
  const host = useRef<HTMLDivElement>(null);
  const instance = useRef<editor.IStandaloneDiffEditor>(undefined);

  useEffect(() => monaco.editor.setTheme(`designer-${theme}`), [theme]);
  useEffect(() => {
    if (!host.current) return undefined;
    const modelOf = ({ source }: typeof pair.old): editor.ITextModel =>
      monaco.editor.createModel(
        asMonacoHoldsIt(file === MAIN_TEXT ? source.text : (source.files.get(file) ?? '')),
        file === MAIN_TEXT || /\.at$/i.test(file) ? source.format : /\.json$/i.test(file) ? 'barnum' : 'plaintext',
      );
    const models = { original: modelOf(pair.old), modified: modelOf(pair.now) };
    const digits = String(Math.max(models.original.getLineCount(), models.modified.getLineCount())).length;
    // Old and new numbers stand side by side, with the mark of the current change between them.
    const options = { ...DIFF_OPTIONS, lineNumbersMinChars: digits + 2 };
    const created = (instance.current = monaco.editor.createDiffEditor(host.current, options));
    const viewModel = created.createViewModel(models);
    created.setModel(viewModel);
    // The diff editor's own options for these labels do not reach its two sides.
    created.getOriginalEditor().updateOptions({ ariaLabel: 'Old text' });
    created.getModifiedEditor().updateOptions({ ariaLabel: 'New text' });
    return () => {
      created.dispose();
      // Monaco throws if a text is taken away while its worker is still comparing it.
      void viewModel.waitForDiff().then(() => {
        for (const part of [viewModel, models.original, models.modified]) part.dispose();
      });
    };
  }, [pair, file]);

  useEffect(() => {
    const diff = instance.current;
    if (!diff) return undefined;
    const span = file === MAIN_TEXT ? spot?.span : undefined;
    const side = span && spot?.side === 'old' ? diff.getOriginalEditor() : diff.getModifiedEditor();
    const range = span && spot && rangeOf(pair[spot.side].source.text, span);
    const options = { isWholeLine: true, marginClassName: 'review-line' };
    const mark = side.createDecorationsCollection(range ? [{ range, options }] : []);
    // Monaco's own `revealFirstDiff` waits for the diff and cannot be called off, so it would undo a later step.
    function reveal(): void {
      const line = range?.startLineNumber ?? diff?.getLineChanges()?.[0]?.modifiedStartLineNumber ?? 1;
      side.revealRangeInCenter(range ?? new monaco.Range(line, 1, line, 1), monaco.editor.ScrollType.Immediate);
    }
    reveal();
    // The lines of the other text come in later, and lines wrap anew once the editor has its size and font.
    let frame = 0;
    const revealSoon = (): void => {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(reveal);
    };
    const listening = [
      diff.onDidUpdateDiff(revealSoon),
      side.onDidLayoutChange(revealSoon),
      side.onDidContentSizeChange(({ contentHeightChanged }) => contentHeightChanged && revealSoon()),
    ];
    return () => {
      cancelAnimationFrame(frame);
      for (const listener of listening) listener.dispose();
      mark.clear();
    };
  }, [pair, file, spot]);

  return (
    <section className="pane" aria-label="Texts">
      <div className="pane-bar">
        <h3>Text</h3>
        <span className="hint ellipsis spacer">
          {pair.isConverted && `${comparison.old.label} is shown as ${pair.now.topology.language.labels.text}`}
        </span>
        {pair.files.length > 0 && (
          <select
            className="input review-file"
            aria-label="File"
            value={file}
            onChange={({ target }) => setPicked({ file: target.value, subject })}
          >
            <option value={MAIN_TEXT}>Main file</option>
            {pair.files.map((path) => (
              <option key={path}>{path}</option>
            ))}
          </select>
        )}
      </div>
      <div ref={host} className="code-editor nokey" />
    </section>
  );
}
