import { CircleAlert, Lock } from 'lucide-react';
import type { editor } from 'monaco-editor/editor';
import { useEffect, useMemo, useState, type FocusEvent, type ReactElement } from 'react';
import { useStore } from 'zustand';
import { memoizeWeak } from '@core/base/memoize';
import { generatedIn, mirrorKeys, unkeptEdits } from '@core/document/convert/mirror';
import { hasSyntaxError, type Reading } from '@core/model/reading';
import type { ElementKey, Topology } from '@core/model/model';
import { CodeEditor } from '../editor/CodeEditor';
import { followSelection, type TextView } from '../editor/follow-selection';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { Button } from '../../ui/Button';
import { mirrorMarkers } from './markers';
import { createMirrorTyping, isWaiting } from './typing';
import { createMirrorCache, useMirroredReading } from './use-mirror';
import { rangeOf } from '../editor/coordinates';
import './mirror.css';

/** From the document's keys to the mirror's. */
type Keys = ReadonlyMap<ElementKey, ElementKey>;

/** For each reading of the mirror, from the document's topology that it stands for. */
const keysIn = memoizeWeak((shown: Reading) => memoizeWeak((own: Topology): Keys => mirrorKeys(own, shown.topology)));

function viewOf(shown: Reading, keys: Keys): TextView {
  const ownKeys = new Map([...keys].map(([key, twin]) => [twin, key]));
  const spanOf = (key: ElementKey): ReturnType<TextView['spanOf']> => {
    const twin = keys.get(key);
    return twin === undefined ? undefined : shown.locate({ key: twin, part: 'whole' });
  };
  return { reading: shown, spanOf, keyAt: (offset) => ownKeys.get(shown.elementAt(offset) ?? '') };
}

/** Monaco's `TrackedRangeStickiness.NeverGrowsWhenTypingAtEdges`. Importing that would load Monaco with the page. */
const NEVER_GROWS = 1;

function generatedMarks(mirror: Reading): editor.IModelDeltaDecoration[] {
  return generatedIn(mirror).map(({ span, origin }) => ({
    range: rangeOf(mirror.source.text, span),
    options: { inlineClassName: 'generated-text', hoverMessage: { value: origin }, stickiness: NEVER_GROWS },
  }));
}

/** The document in the other format. What is typed here is written into the source as it is typed. */
export function MirrorEditor(): ReactElement {
  const doc = useDocument();
  const typing = doc.part(createMirrorTyping);
  const latest = useDocumentState((state) => state.reading);
  const spell = useStore(typing.store);
  const [hasFocus, setHasFocus] = useState(false);
  // Only the present mirror can be typed in, and after a spell an older one would flash back.
  const reading = useMirroredReading(hasFocus || spell !== undefined);
  const shown = spell?.edited ?? doc.part(createMirrorCache)(reading);
  const lastReadable = useDocumentState((state) => (reading.unreadable ? state.topology : undefined));
  const own = lastReadable ?? reading.topology;
  const report = useDocumentState((state) => state.report);
  const text = spell?.text ?? shown.source.text;
  const keys = keysIn(shown)(own);
  const markers = useMemo(() => mirrorMarkers(doc, shown, keys, report), [doc, shown, keys, report]);

  const [instance, setInstance] = useState<editor.IStandaloneCodeEditor>();
  const view = useMemo(() => viewOf(shown, keys), [shown, keys]);
  const isCurrent = text === shown.source.text;
  useEffect(() => {
    // The cursor moves right after the key that the source has just taken, and so before this is drawn again.
    function viewNow(): TextView {
      const typed = typing.store.getState()?.edited ?? view.reading;
      return typed === view.reading ? view : viewOf(typed, keysIn(typed)(doc.state().topology));
    }
    return instance && isCurrent ? followSelection(doc, instance, viewNow) : undefined;
  }, [doc, typing, instance, view, isCurrent]);
  useEffect(() => typing.leave, [typing]);
  // During a spell the marks stay, and move along with the typing.
  const marks = useMemo(() => instance?.createDecorationsCollection(), [instance]);
  const generated = spell ? undefined : shown;
  useEffect(() => {
    if (generated) marks?.set(generatedMarks(generated));
  }, [marks, generated]);

  function onBlur({ currentTarget, relatedTarget }: FocusEvent): void {
    // The cursor is still here when only the window has lost the focus.
    if (currentTarget.contains(relatedTarget ?? document.activeElement)) return;
    setHasFocus(false);
    typing.leave();
  }

  const { mirror, edited } = spell ?? {};
  const unkept = useMemo(() => (mirror && edited ? unkeptEdits(mirror, edited) : []), [mirror, edited]);
  const isBroken = latest.unreadable || hasSyntaxError(latest);
  const limit = spell ? undefined : shown.findings.find(({ rule }) => rule === 'limit');
  const lock = isBroken ? 'Read-only until the source has no syntax error.' : limit && `Read-only. ${limit.message}`;
  const { format } = shown.source;
  return (
    <div
      className="mirror"
      aria-busy={reading !== latest}
      onFocus={() => setHasFocus(true)}
      onBlur={onBlur}
      data-own-undo={(spell && isWaiting(spell)) || undefined}
    >
      <CodeEditor
        path={`mirror.${format}`}
        language={format}
        label="Converted text"
        text={text}
        reading={shown}
        markers={isCurrent ? markers : undefined}
        onChange={
          lock
            ? undefined
            : (typed) =>
                spell || reading === doc.state().reading ? typing.type(typed, shown) : 'The mirror is being generated.'
        }
        onReady={setInstance}
      />
      {lock && (
        <p className="callout mirror-note" role="status" data-severity="info">
          <Lock /> {lock}
        </p>
      )}
      {unkept.length > 0 && spell?.fault === undefined && (
        <p className="callout mirror-note" role="status" data-severity="warning">
          <CircleAlert /> {unkept.join(' ')}
        </p>
      )}
      {!lock && spell?.fault !== undefined && (
        <div className="callout mirror-note" role="status" data-severity="warning">
          <CircleAlert />
          <span>
            <strong>Draft: the source waits.</strong> {spell.fault}
            {spell.isUnkept && ' Storage is full or blocked, so the draft goes when this page is closed.'}
          </span>
          {spell.hasClash && <Button onClick={typing.insist}>Apply anyway</Button>}
          <Button onClick={typing.discard}>Discard</Button>
        </div>
      )}
    </div>
  );
}
