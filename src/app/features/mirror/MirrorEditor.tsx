import { CircleAlert, Lock } from 'lucide-react';
import type { editor } from 'monaco-editor/editor';
import { useDeferredValue, useEffect, useMemo, useState, type FocusEvent, type ReactElement } from 'react';
import { hasComments, mirrorKeys, mirrorOf } from '@core/document/convert/mirror';
import { hasSyntaxError, type Reading } from '@core/model/reading';
import type { ElementKey } from '@core/model/model';
import { CodeEditor } from '../editor/CodeEditor';
import { followSelection, type TextView } from '../editor/follow-selection';
import type { Marker } from '../editor/MonacoEditor';
import type { Report } from '../../workspace/state';
import { designer, useDesigner } from '../../workspace/legacy';
import { Button } from '../../ui/Button';
import { endSession, isWaiting, leaveMirror, typeInMirror, useSession } from './session';
import './mirror.css';

const mirrors = new WeakMap<Reading, Reading>();
let lastMirror: Reading | undefined;

/** While the text cannot be read, the mirror shows the last topology that could. */
function mirrorFor(reading: Reading): Reading {
  const readable = reading.unreadable ? { ...reading, topology: designer().topology } : reading;
  lastMirror = mirrors.get(reading) ?? mirrorOf(readable, lastMirror);
  mirrors.set(reading, lastMirror);
  return lastMirror;
}

/** From the document's keys to the mirror's. */
type Keys = ReadonlyMap<ElementKey, ElementKey>;

function viewOf(shown: Reading, keys: Keys): TextView {
  const ownKeys = new Map([...keys].map(([key, twin]) => [twin, key]));
  const spanOf = (key: ElementKey): ReturnType<TextView['spanOf']> => {
    const twin = keys.get(key);
    return twin === undefined ? undefined : shown.locate({ key: twin, part: 'whole' });
  };
  return { reading: shown, spanOf, keyAt: (offset) => ownKeys.get(shown.elementAt(offset) ?? '') };
}

/** The mirror's own faults, and each of the document's problems at the element that it is about. */
function markersIn(shown: Reading, keys: Keys, { byKey }: Report): Marker[] {
  const problems = [...keys].flatMap(([key, twin]) =>
    (byKey.get(key) ?? []).map((problem) => ({ ...problem, span: shown.locate({ key: twin }) })),
  );
  return [...shown.findings, ...problems];
}

function onBlur({ currentTarget, relatedTarget }: FocusEvent): void {
  // The cursor is still here when only the window has lost the focus.
  if (!currentTarget.contains(relatedTarget ?? document.activeElement)) leaveMirror();
}

/** The document in the other format. What is typed here is written into the source at each pause. */
export default function MirrorEditor(): ReactElement {
  const latest = useDesigner((state) => state.reading);
  const deferred = useDeferredValue(latest);
  const session = useSession();
  // After a session the mirror is generated at once: an older one would flash back.
  const [settled, setSettled] = useState(latest);
  if (session && settled !== latest) setSettled(latest);
  const reading = settled === latest || deferred.source.format !== latest.source.format ? latest : deferred;
  const shown = session?.edited ?? mirrorFor(reading);
  const own = useDesigner((state) => state.topology);
  const report = useDesigner((state) => state.report);
  const text = session?.text ?? shown.source.text;
  const keys = useMemo(() => mirrorKeys(own, shown.topology), [own, shown]);
  const markers = useMemo(() => markersIn(shown, keys, report), [shown, keys, report]);

  const [instance, setInstance] = useState<editor.IStandaloneCodeEditor>();
  const view = useMemo(() => viewOf(shown, keys), [shown, keys]);
  const isCurrent = text === shown.source.text;
  useEffect(
    () => (instance && isCurrent ? followSelection(instance, () => view) : undefined),
    [instance, view, isCurrent],
  );
  useEffect(() => leaveMirror, []);

  const edited = session?.edited;
  const isCommented = useMemo(() => edited !== undefined && hasComments(edited), [edited]);
  const isBroken = latest.unreadable || hasSyntaxError(latest);
  const limit = session ? undefined : shown.findings.find(({ rule }) => rule === 'limit');
  const lock = isBroken ? 'Read-only until the source has no syntax error.' : limit && `Read-only. ${limit.message}`;
  const { format } = shown.source;
  return (
    <div className="mirror" onBlur={onBlur} data-own-undo={(session && isWaiting(session)) || undefined}>
      <CodeEditor
        path={`mirror.${format}`}
        language={format}
        label="Converted text"
        text={text}
        markers={isCurrent ? markers : undefined}
        onChange={
          lock
            ? undefined
            : (typed) =>
                session || reading === designer().reading
                  ? typeInMirror(typed, shown)
                  : 'The mirror is being generated.'
        }
        onReady={setInstance}
      />
      {lock && (
        <p className="callout mirror-note" role="status" data-severity="info">
          <Lock /> {lock}
        </p>
      )}
      {isCommented && session?.fault === undefined && (
        <p className="callout mirror-note" role="status" data-severity="warning">
          <CircleAlert /> Comments typed here are not kept. Write them in the source.
        </p>
      )}
      {!lock && session?.fault !== undefined && (
        <div className="callout mirror-note" role="status" data-severity="warning">
          <CircleAlert />
          <span>
            <strong>Draft: the source waits.</strong> {session.fault}
            {session.isUnkept && ' Storage is full or blocked, so the draft goes when this page is closed.'}
          </span>
          <Button onClick={endSession}>Discard</Button>
        </div>
      )}
    </div>
  );
}
