import { createStore, type StoreApi } from 'zustand';
import { applyCommand } from '@core/document/apply-command';
import { mirrorClashes, mirrorEdit, mirrorOf, unkeptEdits } from '@core/document/convert/mirror';
import { read } from '@core/document/read';
import { isRefusal, refuse } from '@core/model/command';
import type { Reading, Source } from '@core/model/reading';
import { changeSource, type TextOptions } from '../../workspace/dispatch';
import { newGesture } from '../../workspace/history';
import { keepMirrorDraft, keptMirrorDraft } from '../../workspace/kept-drafts';
import type { OpenDocument } from '../../workspace/open-document';
import { listed } from '@core/base/text/wording';
import { memoizeWeak } from '@core/base/memoize';

/** One spell of typing in the mirror. Each key writes all of it into `base` anew, so half-typed states leave no trace. */
export interface Spell {
  /** The document as it stood when the typing began, and the mirror that stood for it. */
  readonly base: Reading;
  readonly mirror: Reading;
  readonly gesture: string;
  readonly text: string;
  /** The last text that was taken or refused, as read. */
  readonly edited: Reading;
  /** The last text that the source took, and the source that it gave. */
  readonly taken: Reading;
  readonly written: Source;
  /** Those two as they were at the last pause. The source goes back to that if the keys since then end in a draft. */
  readonly atPause: Pick<Spell, 'taken' | 'written'>;
  /** Why the source has not taken `edited`. */
  readonly fault?: string;
  /** Whether the document has changed under the draft, so that `mirror` no longer stands for `base`. */
  readonly isBehind?: boolean;
  /** Set when the fault is that the draft would replace a newer change. */
  readonly hasClash?: boolean;
  /** The newer changes that the user has chosen to replace. */
  readonly overruled?: readonly string[];
  /** Set when storage had no room for the draft. */
  readonly isUnkept?: boolean;
}

export interface MirrorTyping {
  readonly store: StoreApi<Spell | undefined>;
  /** `mirror` is what the editor showed for the document, before this text was typed into it. */
  readonly type: (text: string, mirror: Reading) => undefined;
  /** For when the cursor leaves. A draft that the source cannot take stays, until it is mended or discarded. */
  readonly leave: () => void;
  /** Writes the draft also where it replaces a newer change. */
  readonly insist: () => void;
  /** Ends the spell, and with it any draft. */
  readonly discard: () => void;
}

/** Most half-typed texts have a fault, so one is told only after a pause this long. */
const PAUSE_MS = 350;

export const isWaiting = (spell: Spell): boolean => spell.text !== spell.taken.source.text;

function spellFrom(base: Reading, mirror: Reading): Spell {
  const { text } = mirror.source;
  const atPause = { taken: mirror, written: base.source };
  return { base, mirror, text, edited: mirror, ...atPause, atPause, gesture: newGesture() };
}

/** Takes up the draft that the document was left with. */
function resumedSpell(doc: OpenDocument): Spell | undefined {
  const { id, reading } = doc.state();
  const draft = keptMirrorDraft(id);
  if (!draft || draft.format === reading.source.format) return undefined;
  const { source } = mirrorOf(reading);
  const { text, fault } = draft;
  const taken = read({ ...source, text: draft.taken });
  return { ...spellFrom(reading, taken), text, edited: read({ ...source, text }), fault, isBehind: true };
}

export function createMirrorTyping(doc: OpenDocument): MirrorTyping {
  const store = createStore(() => resumedSpell(doc));
  let pause: number | undefined;
  let isWriting = false;
  const mirrorOfBase = memoizeWeak((base: Reading) => mirrorOf(base));

  function discard(): void {
    clearTimeout(pause);
    if (store.getState()) keepMirrorDraft(doc.state().id, undefined);
    store.setState(undefined, true);
  }

  /** Goes on with this spell, and has the browser keep its draft if it has one. */
  function keep(spell: Spell): void {
    const { mirror, text, taken, fault } = spell;
    const draft =
      fault === undefined ? undefined : { format: mirror.source.format, text, taken: taken.source.text, fault };
    store.setState({ ...spell, isUnkept: !keepMirrorDraft(doc.state().id, draft) }, true);
  }

  /** Returns the reason if the document refused it. */
  function putInDocument(source: Source, options: TextOptions): string | undefined {
    isWriting = true;
    const fault = changeSource(doc, source, options);
    isWriting = false;
    return fault;
  }

  function writeToSource({ insist = false, isTyping = false } = {}): void {
    const spell = store.getState();
    if (!spell) return;
    const { base, mirror, gesture, text, isBehind } = spell;
    const edited = read({ ...mirror.source, text }, spell.edited);
    const newer = isBehind ? mirrorOfBase(base) : undefined;
    const all = newer ? mirrorClashes(base.topology, mirror, edited, newer) : [];
    const overruled = insist ? all : spell.overruled;
    const clashes = all.filter((part) => !overruled?.includes(part));
    const result =
      clashes.length > 0
        ? refuse(`It would replace a newer change to ${listed(clashes)}.`)
        : applyCommand(base, mirrorEdit(mirror, edited, newer), {
            takesComments: base.topology.language.files.takesComments(doc.state().fileName),
          });
    const fault = isRefusal(result)
      ? result.refusal
      : putInDocument(result.reading.source, { gesture, quiet: isTyping, reading: result.reading });
    if (isTyping && fault !== undefined) return;
    const progress = fault === undefined && { taken: edited, written: doc.state().reading.source };
    const atPause = progress && !isTyping ? progress : spell.atPause;
    keep({ ...spell, edited, fault, hasClash: clashes.length > 0, overruled, ...progress, atPause });
  }

  function flush(): void {
    const spell = store.getState();
    if (spell && spell.text !== spell.edited.source.text) writeToSource();
  }

  /** The texts on the way to a draft, such as a name with its last letter left, were never meant. */
  function settle(): void {
    clearTimeout(pause);
    flush();
    const spell = store.getState();
    if (!spell || spell.taken === spell.atPause.taken) return;
    const { taken, written, atPause, gesture, fault } = spell;
    if (fault === undefined) return store.setState({ ...spell, atPause: { taken, written } }, true);
    putInDocument(atPause.written, { gesture });
    keep({ ...spell, taken: atPause.taken, written: doc.state().reading.source });
  }

  doc.store.subscribe(({ reading }) => {
    const spell = store.getState();
    if (!spell || isWriting || reading.source === spell.written) return;
    if (reading.source.format !== spell.written.format || !isWaiting(spell)) return discard();
    // The document changed under a draft. What the source has not yet taken will be written into it as it is now.
    const atPause = { taken: spell.taken, written: reading.source };
    const rebased = { base: reading, mirror: spell.taken, ...atPause, atPause, gesture: newGesture() };
    store.setState({ ...spell, ...rebased, isBehind: true, overruled: undefined }, true);
  });

  // A conflict with another tab gives the document a new id, under which a reload looks for its draft.
  doc.store.subscribe(({ id }, before) => {
    const spell = store.getState();
    if (spell && id !== before.id) keep(spell);
  });

  function warnOfUnkeptDraft(event: BeforeUnloadEvent): void {
    flush();
    const spell = store.getState();
    if (spell?.fault !== undefined && spell.isUnkept) event.preventDefault();
  }
  window.addEventListener('beforeunload', warnOfUnkeptDraft);
  doc.events.closing.listen(() => window.removeEventListener('beforeunload', warnOfUnkeptDraft));
  doc.events.flushTyping.listen(flush);
  doc.events.closing.listen(() => clearTimeout(pause));
  // A kept draft is judged anew, since the document may have changed while it was closed.
  if (store.getState()) pause = window.setTimeout(() => writeToSource());

  return {
    store,
    discard,
    insist: () => writeToSource({ insist: true }),
    type(text, mirror) {
      store.setState({ ...(store.getState() ?? spellFrom(doc.state().reading, mirror)), text }, true);
      writeToSource({ isTyping: true });
      clearTimeout(pause);
      pause = window.setTimeout(settle, PAUSE_MS);
    },
    leave() {
      settle();
      const spell = store.getState();
      if (spell?.fault !== undefined) return;
      // The note under the editor goes with the spell, perhaps before it was read.
      for (const sentence of spell ? unkeptEdits(spell.mirror, spell.edited) : [])
        doc.workspace.needs.notify(sentence, 'error');
      discard();
    },
  };
}
