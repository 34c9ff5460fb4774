import { ChevronDown, ChevronUp, GitMerge } from 'lucide-react';
import type { editor } from 'monaco-editor/editor';
import { useEffect, useState, type ReactElement } from 'react';
import type { Choice, Conflict } from '@core/base/text/conflicts';
import { applyEdits, type Span } from '@core/base/text/edit';
import { CHOICES } from '@core/document/conflicts';
import { Button, IconButton } from '../../ui/Button';
import { notify } from '../../ui/notices';
import { changeSource } from '../../workspace/dispatch';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { offsetAt, rangeOf } from './coordinates';
import { createPendingTyping } from './pending-typing';
import './conflicts.css';

function linesOf(
  text: string,
  { from, to, ours, theirs }: Conflict,
  isCurrent: boolean,
): editor.IModelDeltaDecoration[] {
  // A span ends with a line break, which to Monaco is on the line below.
  const mark = (span: Span, options: editor.IModelDecorationOptions): editor.IModelDeltaDecoration[] =>
    span.to > span.from
      ? [{ range: rangeOf(text, { from: span.from, to: span.to - 1 }), options: { isWholeLine: true, ...options } }]
      : [];
  return [
    ...mark({ from, to: ours.to }, { className: 'conflict-ours' }),
    ...mark({ from: theirs.from, to }, { className: 'conflict-theirs' }),
    ...(isCurrent ? mark({ from, to }, { linesDecorationsClassName: 'conflict-margin' }) : []),
  ];
}

interface ConflictBarProps {
  readonly instance: editor.IStandaloneCodeEditor;
  readonly conflicts: readonly Conflict[];
}

/** Goes through the conflicts of the main text. The one under the cursor is the current one. */
export function ConflictBar({ instance, conflicts }: ConflictBarProps): ReactElement {
  const doc = useDocument();
  const { text } = useDocumentState((state) => state.reading.source);
  const isReadOnly = useDocumentState((state) => state.isReadOnly);
  const [wanted, setWanted] = useState(0);
  const current = Math.min(wanted, conflicts.length - 1);

  useEffect(() => {
    const marks = instance.createDecorationsCollection(
      conflicts.flatMap((conflict, index) => linesOf(text, conflict, index === current)),
    );
    const cursor = instance.onDidChangeCursorPosition(({ position, source }) => {
      const offset = offsetAt(text, position);
      const index = conflicts.findIndex(({ from, to }) => from <= offset && offset < to);
      if (index >= 0 && (source === 'mouse' || source === 'keyboard')) setWanted(index);
    });
    return () => {
      marks.clear();
      cursor.dispose();
    };
  }, [instance, text, conflicts, current]);

  // Only when another conflict becomes the current one, and not at each key.
  const count = conflicts.length;
  useEffect(() => {
    const { source, conflicts: present = [] } = doc.state().reading;
    const conflict = present.length === count ? present[current] : undefined;
    if (conflict) instance.revealRangeInCenterIfOutsideViewport(rangeOf(source.text, conflict));
  }, [doc, instance, current, count]);

  function choose(choice: Choice): void {
    doc.part(createPendingTyping).flush();
    const { source, findings } = doc.state().reading;
    const fix = findings[current]?.fixes?.find(({ title }) => title === CHOICES[choice]);
    if (!fix || !('edits' in fix) || fix.file !== undefined) return;
    changeSource(doc, { ...source, text: applyEdits(source.text, fix.edits) });
    if (count > 1) return;
    instance.focus();
    notify('No conflict is left in this file.');
  }

  const go = (by: number): void => setWanted((current + by + count) % count);
  return (
    <div className="conflict-bar" role="group" aria-label="Merge conflicts">
      <div>
        <GitMerge />
        <strong role="status">{`Conflict ${current + 1} of ${count}`}</strong>
        <span>The canvas shows ours.</span>
        <IconButton
          icon={ChevronUp}
          label="Previous conflict"
          data-repeatable
          disabled={count < 2}
          onClick={() => go(-1)}
        />
        <IconButton
          icon={ChevronDown}
          label="Next conflict"
          data-repeatable
          disabled={count < 2}
          onClick={() => go(1)}
        />
      </div>
      <div>
        {(Object.keys(CHOICES) as Choice[]).map((choice) => (
          <Button key={choice} data-side={choice} disabled={isReadOnly} onClick={() => choose(choice)}>
            {CHOICES[choice]}
          </Button>
        ))}
      </div>
    </div>
  );
}
