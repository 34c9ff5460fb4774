import { create } from 'zustand';
import { applyCommand } from '@core/commands/apply';
import { isRefusal } from '@core/commands/command';
import { mirrorEdit } from '@core/convert/mirror';
import { read } from '@core/formats';
import type { Reading, Source } from '@core/formats/format';
import { changeSource } from '../store/dispatch';
import { newGesture } from '../store/history';
import { designer, useDesigner } from '../store/state';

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
}

export const useSession = create<Session | undefined>(() => undefined);

const PAUSE_MS = 350;
let pause: number | undefined;
let isWriting = false;

export const isWaiting = (session: Session): boolean => session.text !== session.taken.source.text;

export function endSession(): void {
  clearTimeout(pause);
  useSession.setState(undefined, true);
}

function writeToSource(): void {
  clearTimeout(pause);
  const session = useSession.getState();
  if (!session) return;
  const { base, mirror, gesture, text } = session;
  const edited = read({ ...mirror.source, text });
  const result = applyCommand(base, mirrorEdit(mirror, edited));
  isWriting = true;
  const fault = isRefusal(result) ? result.refusal : changeSource(result.reading.source, { gesture });
  isWriting = false;
  const progress = fault === undefined && { taken: edited, written: designer().reading.source };
  useSession.setState({ ...session, edited, fault, ...progress }, true);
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
  const session = useSession.getState();
  if (!session || isWriting || reading.source === session.written) return;
  const isSameDocument = document?.id === old.document?.id && reading.source.format === session.written.format;
  if (!isSameDocument || !isWaiting(session)) return endSession();
  // The document changed under a draft. What the source has not yet taken will be written into it as it is now.
  useSession.setState(
    { ...session, base: reading, mirror: session.taken, written: reading.source, gesture: newGesture() },
    true,
  );
});
