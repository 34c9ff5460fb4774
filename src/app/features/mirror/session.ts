import { create } from 'zustand';
import { applyCommand } from '@core/document/apply-command';
import { isRefusal } from '@core/model/command';
import { mirrorEdit, mirrorOf } from '@core/document/convert/mirror';
import { read } from '@core/document/read';
import type { Reading, Source } from '@core/model/reading';
import { changeSource, designer, useDesigner } from '../../workspace/legacy';
import { newGesture } from '../../workspace/history';
import { keepDraft, keptDraft } from './kept-draft';

/** One spell of typing in the mirror. Each pause writes all of it into `base` anew, so half-typed states leave no trace. */
export interface Session {
  /** The document as it stood when the typing began, and the mirror that stood for it. */
  readonly base: Reading;
  readonly mirror: Reading;
  readonly gesture: string;
  readonly text: string;
  /** The text at the last pause, as read. */
  readonly edited: Reading;
  /** The last text that the source took, and the source that it gave. */
  readonly taken: Reading;
  readonly written: Source;
  /** Why the source has not taken `edited`. */
  readonly fault?: string;
  /** Set when storage had no room for the draft. */
  readonly isUnkept?: boolean;
}

export const useSession = create<Session | undefined>(() => undefined);

const PAUSE_MS = 350;
let pause: number | undefined;
let isWriting = false;

export const isWaiting = (session: Session): boolean => session.text !== session.taken.source.text;

function closeSession(): void {
  clearTimeout(pause);
  useSession.setState(undefined, true);
}

/** Discards a draft too. */
export function endSession(): void {
  if (useSession.getState()) keepDraft(designer().document?.id, undefined);
  closeSession();
}

/** Takes up the draft that the open document was left with. */
function resumeDraft(): void {
  const { document, reading } = designer();
  const draft = keptDraft(document?.id);
  if (!draft || draft.format === reading.source.format) return;
  const { source } = mirrorOf(reading);
  const { text, fault } = draft;
  const taken = read({ ...source, text: draft.taken });
  const start = { base: reading, mirror: taken, taken, written: reading.source, gesture: newGesture() };
  useSession.setState({ ...start, text, edited: read({ ...source, text }), fault }, true);
}

function writeToSource(): void {
  clearTimeout(pause);
  const session = useSession.getState();
  if (!session) return;
  const { base, mirror, gesture, text } = session;
  const edited = read({ ...mirror.source, text }, session.edited);
  const result = applyCommand(base, mirrorEdit(mirror, edited));
  isWriting = true;
  const fault = isRefusal(result) ? result.refusal : changeSource(result.reading.source, { gesture });
  isWriting = false;
  const progress = fault === undefined && { taken: edited, written: designer().reading.source };
  const draft =
    fault === undefined ? undefined : { format: mirror.source.format, text, taken: session.taken.source.text, fault };
  const isUnkept = !keepDraft(designer().document?.id, draft);
  useSession.setState({ ...session, edited, fault, isUnkept, ...progress }, true);
}

/** `mirror` is what the editor showed for the document, before this text was typed into it. */
export function typeInMirror(text: string, mirror: Reading): undefined {
  const { reading } = designer();
  const start = { base: reading, mirror, edited: mirror, taken: mirror, written: reading.source };
  useSession.setState({ ...(useSession.getState() ?? { ...start, gesture: newGesture() }), text }, true);
  clearTimeout(pause);
  pause = window.setTimeout(writeToSource, PAUSE_MS);
}

/** For when the cursor leaves. A draft that the source cannot take stays, until it is mended or discarded. */
export function leaveMirror(): void {
  const session = useSession.getState();
  if (session && session.text !== session.edited.source.text) writeToSource();
  if (useSession.getState()?.fault === undefined) endSession();
}

useDesigner.subscribe(({ document, reading }, old) => {
  if (document?.id !== old.document?.id) {
    closeSession();
    return resumeDraft();
  }
  const session = useSession.getState();
  if (!session || isWriting || reading.source === session.written) return;
  if (reading.source.format !== session.written.format || !isWaiting(session)) return endSession();
  // The document changed under a draft. What the source has not yet taken will be written into it as it is now.
  useSession.setState(
    { ...session, base: reading, mirror: session.taken, written: reading.source, gesture: newGesture() },
    true,
  );
});

window.addEventListener('beforeunload', (event) => {
  const session = useSession.getState();
  if (session?.fault !== undefined && session.isUnkept) event.preventDefault();
});

resumeDraft();
