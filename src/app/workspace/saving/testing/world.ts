// A browser and a disk in memory, for tests of saving. Each tab is a workspace, and all tabs share the storage.
import type { DiskFile } from '@core/document/served';
import { MAIN_FILE, textIn, withText } from '@core/document/texts';
import { changeSource } from '../../dispatch';
import { createChannel } from '../../events';
import { shareFiles } from '../../folder/shared-files';
import type { OpenDocument } from '../../open-document';
import { createWorkspace, type Workspace } from '../../workspace';
import type { Disk } from '../disk-document';
import { findKept, recoverJournal } from '../library';
import type { DocumentStorage, Journal, JournalEntry, Snapshot, StoredDocument } from '../needs';
import { openKept, openOnDisk, startSaving } from '../opening';
import { savingOf } from '../state';
import { saveStatusOf, type SaveStatus } from '../status';

export const CONFIG = `{
  "entrypoint": "Draft",
  "steps": [
    { "name": "Draft", "action": { "kind": "Pool", "instructions": { "link": "draft.md" } }, "next": ["Send"] },
    { "name": "Send", "action": { "kind": "Pool", "instructions": { "link": "send.md" } }, "next": [] }
  ]
}
`;

export const FILES = { [MAIN_FILE]: CONFIG, 'draft.md': 'Write a draft.\n', 'send.md': 'Send it.\n' };
const SERVED = { name: 'config.json', path: '/work/config.json', format: 'barnum' } as const;
export const SERVED_ID = `served:${SERVED.path}`;

/** Lets all that is under way finish. Nothing in the world waits for real time. */
export const settled = (): Promise<void> => new Promise((done) => setImmediate(done));

export const statusOf = (doc: OpenDocument): SaveStatus => saveStatusOf(doc.state(), savingOf(doc));
export const textOf = (doc: OpenDocument, path = MAIN_FILE): string => textIn(doc.state().reading.source, path) ?? '';

/** A comment in a config, and prose in an instruction. */
export const withLine = (text: string, words: string): string => `${text}// ${words}\n`;

export function type(doc: OpenDocument, path: string, words: string): void {
  changeSource(doc, withText(doc.state().reading.source, path, withLine(textOf(doc, path), words)));
}

export class World {
  readonly files = new Map<string, string>(Object.entries(FILES));
  readonly unreadable = new Set<string>();
  readonly stored = new Map<string, StoredDocument>();
  readonly snapshots: Snapshot[] = [];
  readonly journalled = new Map<string, JournalEntry>();
  readonly notices: string[] = [];
  readonly downloads: (string | Uint8Array)[] = [];
  isServing = true;
  isDiskFull = false;
  isStorageFull = false;
  private time = 0;
  private readonly sleepers: (() => void)[] = [];
  private readonly deletions = createChannel<string>();

  /** A second passes, in which each open document looks at the disk. */
  async tick(): Promise<void> {
    this.time += 1000;
    for (const wake of this.sleepers.splice(0)) wake();
    await settled();
  }

  addOnDisk(path: string, words: string): void {
    this.files.set(path, withLine(this.files.get(path) ?? '', words));
  }

  private onDisk(path: string): DiskFile {
    if (!this.isServing) throw new Error('The command is no longer running.');
    if (this.unreadable.has(path)) return { path, text: null, version: null, withheld: 'It is not UTF-8 text.' };
    const text = this.files.get(path) ?? null;
    return { path, text, version: text };
  }

  readonly disk: Disk = {
    document: SERVED,
    read: async (known) =>
      known.flatMap(({ path, version }) => {
        const file = this.onDisk(path);
        return file.withheld !== undefined || file.version !== version ? [file] : [];
      }),
    write: async (files) => {
      const conflicts = files.flatMap(({ path, version, text }) => {
        const file = this.onDisk(path);
        return file.version !== version && file.text !== text ? [file] : [];
      });
      if (conflicts.length > 0) return { written: [], conflicts };
      for (const { path, text } of files) {
        // The main file comes last, so a full disk may take the linked files and refuse it.
        if (this.isDiskFull && path === MAIN_FILE) throw new Error('No space left on device.');
        this.files.set(path, text);
      }
      return { written: files.map(({ path, text }) => ({ path, version: text })), conflicts };
    },
    mayRead: async () => true,
    whyNotWritable: async () => undefined,
  };

  private demandRoom(): void {
    if (this.isStorageFull) throw new Error('The quota has been exceeded.');
  }

  private readonly storage: DocumentStorage = {
    summaries: async () => [...this.stored.values()],
    get: async (id) => this.stored.get(id),
    put: async (document, revision) => {
      const other = this.stored.get(document.id);
      if (other && other.revision !== revision) return other;
      this.demandRoom();
      this.stored.set(document.id, structuredClone(document));
      return undefined;
    },
    delete: async (id) => {
      this.stored.delete(id);
      this.deletions.emit(id);
    },
    onDelete: this.deletions.listen,
    addSnapshot: async (snapshot) => {
      this.demandRoom();
      this.snapshots.unshift(snapshot);
    },
    snapshots: async (id) => this.snapshots.filter((snapshot) => snapshot.id === id),
  };

  private readonly journal: Journal = {
    entries: () => [...this.journalled.values()],
    write: (entry) => {
      const { fileName, source, arrangement } = entry.document;
      this.journalled.set(entry.id, { ...entry, document: { fileName, source, arrangement } });
      return true;
    },
    drop: (id) => void this.journalled.delete(id),
  };

  /** After `kill`, the tab's calls to the storage and the clock never return, as if its page had gone. */
  newTab(): Workspace & { readonly kill: () => void } {
    let isAlive = true;
    const whileAlive = <T>(call: () => Promise<T>): Promise<T> => (isAlive ? call() : new Promise(() => undefined));
    const workspace = createWorkspace({
      notify: (message) => this.notices.push(message),
      layoutEngine: async (graph) => ({
        ...graph,
        children: graph.children?.map((child, index) => ({ ...child, x: 0, y: 200 * index })),
      }),
      storage: { ...this.storage, put: (...args) => whileAlive(() => this.storage.put(...args)) },
      journal: this.journal,
      clock: {
        now: () => this.time,
        // A wait of a few frames is over before a test's next step.
        wait: (milliseconds) =>
          milliseconds < 100
            ? whileAlive(async () => undefined)
            : new Promise((wake) => this.sleepers.push(() => isAlive && wake())),
      },
      reachDisk: async ({ servedPath }) => (servedPath !== undefined && this.isServing ? this.disk : undefined),
      download: (_, content) => this.downloads.push(content),
      isInSight: () => true,
    });
    shareFiles(workspace);
    startSaving(workspace);
    return Object.assign(workspace, { kill: () => void (isAlive = false) });
  }

  /** Opens the served file, or a kept document, as a page does when it starts. */
  async open(id = SERVED_ID, workspace: Workspace = this.newTab()): Promise<OpenDocument> {
    await recoverJournal(workspace);
    const kept = await findKept(workspace, id);
    const doc =
      kept && !(id === SERVED_ID && this.isServing)
        ? await openKept(workspace, kept)
        : await openOnDisk(workspace, this.disk, { origin: { servedPath: SERVED.path }, kept, id });
    await settled();
    return doc;
  }
}
