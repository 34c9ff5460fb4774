// Open documents may hold the same file: a fragment that two include, and that has a tab of its own too. They all show
// one text for it, so that no save replaces the work that was done in another tab.
import { differingPaths, isCompanion, pathFromTop, textIn, textsOf, withText, type Texts } from '@core/document/texts';
import type { Source } from '@core/model/reading';
import { messageOf } from '../../ui/notices';
import { changeSource } from '../dispatch';
import type { OpenDocument } from '../open-document';
import { takeOutsideChange } from '../outside-change';
import { changeOrigin, savingOf, savingStore } from '../saving/state';
import { textsToSave } from '../saving/status';
import type { Workspace } from '../workspace';
import { noteSavedFiles, openInFolder, pathInFolder } from './open-folder';

/** One document's hold on a file. `path` is that among its own texts. */
interface Hold {
  readonly doc: OpenDocument;
  readonly path: string;
}

const textOf = ({ doc, path }: Hold): string | undefined => textIn(doc.state().reading.source, path);
const savedOf = ({ doc, path }: Hold): string | undefined => savingOf(doc).file?.saved.get(path);

function holdsOf(doc: OpenDocument, place: string): (Hold & { readonly file: string })[] {
  const { source, links } = doc.state().reading;
  const paths = new Set([...textsOf(source).keys(), ...links]);
  return [...paths].map((path) => ({ doc, path, file: pathFromTop(path, place) }));
}

/** Each hold of `doc` with each other hold on the same file. */
function sharedBy(doc: OpenDocument): [own: Hold, other: Hold][] {
  const place = pathInFolder(doc);
  if (place === undefined) return [];
  const own = new Map(holdsOf(doc, place).map((hold) => [hold.file, hold]));
  return [...openInFolder(doc.workspace)].flatMap(([otherPlace, otherDoc]) =>
    holdsOf(otherDoc, otherPlace).flatMap((other): [Hold, Hold][] => {
      const mine = own.get(other.file);
      return mine && (otherDoc !== doc || isCompanion(other.path) !== isCompanion(mine.path)) ? [[mine, other]] : [];
    }),
  );
}

/** Gives each document its new texts in one change. Its own undo does not take them back. */
function give(gifts: readonly (readonly [Hold, string | undefined])[]): void {
  const sources = new Map<OpenDocument, Source>();
  for (const [{ doc, path }, text] of gifts)
    sources.set(doc, withText(sources.get(doc) ?? doc.state().reading.source, path, text));
  for (const [doc, source] of sources) {
    const [{ fileName }, { notify }] = [doc.state(), doc.workspace.needs];
    try {
      if (takeOutsideChange(doc, { source, moves: [] }).hasShortenedUndo)
        notify(`This touches your earlier edits in the tab of ${fileName}, so those can no longer be undone there.`);
    } catch (error) {
      notify(`${fileName} could not follow this change. ${messageOf(error)}`, 'error');
    }
  }
}

/** Those that had the text from before the change take the new one. */
function passOnEdits(doc: OpenDocument, before: Source): void {
  give(
    sharedBy(doc).flatMap(([own, other]) => {
      const [old, text] = [textIn(before, own.path), textOf(own)];
      return text !== undefined && text !== old && textOf(other) === old ? [[other, text] as const] : [];
    }),
  );
}

/** What one has saved or seen on disk, so has each other with the same text. Else it would take that save for a conflict. */
function passOnSaves(doc: OpenDocument, before: Texts | undefined): void {
  for (const [own, other] of sharedBy(doc)) {
    const [old, seen, { file }] = [before?.get(own.path), savingOf(doc).file?.lastSeen(own.path), savingOf(other.doc)];
    const isNews = typeof seen?.text === 'string' && seen.text !== old;
    if (!file || !isNews || savedOf(other) !== old || textOf(other) !== textOf(own)) continue;
    file.settle({ ...seen, path: other.path });
    changeOrigin(other.doc, { saved: file.saved });
  }
}

/**
 * Where a document has only just come to a file, the one without changes takes those of the other. If both have changes
 * of their own, as from two earlier visits, each keeps them, and the second to be saved gets a conflict.
 */
function catchUp(doc: OpenDocument): void {
  const takes = (taker: Hold, giver: Hold): [Hold, string][] => {
    const [text, saved] = [textOf(giver), savedOf(giver)];
    const isBehind = text !== saved && savedOf(taker) === saved && textOf(taker) === saved;
    return text !== undefined && isBehind ? [[taker, text]] : [];
  };
  give(sharedBy(doc).flatMap(([own, other]) => takes(own, other)));
  give(sharedBy(doc).flatMap(([own, other]) => takes(other, own)));
}

function unsavedPathsOf(doc: OpenDocument): string[] {
  const saved = savingOf(doc).file?.saved;
  return differingPaths(textsToSave(doc.state().reading, saved), saved);
}

/** A document whose unsaved changes all stay in other tabs keeps no copy of them, which would only grow stale. */
function handOver(doc: OpenDocument): void {
  const staying = sharedBy(doc).filter(
    ([own, other]) =>
      other.doc !== doc && textOf(own) === textOf(other) && unsavedPathsOf(other.doc).includes(other.path),
  );
  const unsaved = unsavedPathsOf(doc);
  if (!unsaved.every((path) => staying.some(([own]) => own.path === path))) return;
  const asSaved = (source: Source, path: string): Source => withText(source, path, savedOf({ doc, path }));
  changeSource(doc, unsaved.reduce(asSaved, doc.state().reading.source), { undoable: false, quiet: true });
}

/** Call it before `startSaving`, so that the autosave is still running when a document hands over. */
export function shareFiles(workspace: Workspace): void {
  let isSharing = false;
  /** What is passed on is not passed on again: each document gets it from the one that changed. */
  function share(work: () => void): void {
    if (isSharing) return;
    isSharing = true;
    try {
      work();
    } finally {
      isSharing = false;
    }
  }

  function join(doc: OpenDocument): void {
    let saved = savingOf(doc).origin.saved;
    const stops = [
      doc.store.subscribe(({ reading }, old) => {
        if (reading === old.reading) return;
        share(() => {
          passOnEdits(doc, old.reading.source);
          catchUp(doc);
        });
      }),
      savingStore(doc).subscribe(({ origin }) => {
        const before = saved;
        saved = origin.saved;
        if (!saved || saved === before) return;
        noteSavedFiles(doc, differingPaths(saved, before));
        share(() => {
          passOnSaves(doc, before);
          catchUp(doc);
        });
      }),
    ];
    doc.events.closing.listen(() => stops.forEach((stop) => stop()));
    share(() => catchUp(doc));
  }

  workspace.opening.listen((doc) => doc.events.closing.listen(() => share(() => handOver(doc))));
  workspace.store.subscribe(({ documents }, old) => {
    for (const doc of documents) if (!old.documents.includes(doc) && pathInFolder(doc) !== undefined) join(doc);
  });
}
