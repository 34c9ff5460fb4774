import { SCENARIOS_FILE } from '@core/dry-run/scenario';
import { blankSource, read } from '@core/document/read';
import type { Source } from '@core/model/reading';
import {
  LAYOUT_FILE,
  MAIN_FILE,
  type DiskFile,
  type FileToWrite,
  type KnownFile,
  type ServedDocument,
  type WriteAnswer,
} from '@core/document/served';
import { textIn, unsavedPaths, type Texts } from './texts';

/** The command's server, or what the browser was allowed to reach. A method that fails throws a message for the user. */
export interface Disk {
  /** Those that are not as the page knows them, and those that it cannot have. */
  read(known: readonly KnownFile[]): Promise<readonly DiskFile[]>;
  write(files: readonly FileToWrite[]): Promise<WriteAnswer>;
}

/** What the disk holds that the page has not seen. */
export interface DiskChanges {
  /** The page's source with each file that only the disk changed. It is the same object when there was none. */
  readonly source: Source;
  /** The disk's side of each file that both changed. Saving is refused until each has been settled. */
  readonly conflicts: readonly DiskFile[];
  /** Files that cannot be read, each with the reason. */
  readonly withheld: readonly DiskFile[];
}

/** No file has it, so the disk answers with the text. */
const UNKNOWN_VERSION = '';

/** `source` with the disk's text for one file. A main file that is gone from the disk stays in the page. */
export function withDiskFile(source: Source, { path, text }: DiskFile): Source {
  if (text === textIn(source, path)) return source;
  if (path === MAIN_FILE) return text === null ? source : { ...source, text };
  const files = new Map(source.files);
  if (text === null) files.delete(path);
  else files.set(path, text);
  return { ...source, files };
}

/** A document that is saved in place. It knows each file as it was when page and disk last agreed on it. */
export class DiskDocument {
  private readonly seen = new Map<string, DiskFile>();
  /** Outlasts a deletion, since git and some editors remove a file before they write it anew. */
  private lastMainText: string | undefined;
  private texts: Texts | undefined;
  private lastCall: Promise<unknown> = Promise.resolve();

  constructor(
    readonly document: ServedDocument,
    private readonly disk: Disk,
  ) {}

  /** The same object until a file changes. */
  get saved(): Texts {
    this.texts ??= new Map([...this.seen.values()].flatMap(({ path, text }) => (text === null ? [] : [[path, text]])));
    return this.texts;
  }

  /** Goes on from the `saved` of an earlier visit, so that what changed on disk since then is noticed. */
  resume(saved: Texts): void {
    for (const [path, text] of saved) this.settle({ path, text, version: UNKNOWN_VERSION });
  }

  /** Says that the user has seen this version on disk, so that the next save may replace it. */
  settle(file: DiskFile): void {
    this.seen.set(file.path, file);
    if (file.path === MAIN_FILE) this.lastMainText = file.text ?? this.lastMainText;
    this.texts = undefined;
  }

  private forget(paths: readonly string[]): void {
    for (const path of paths) if (this.seen.delete(path)) this.texts = undefined;
  }

  /** One at a time, or a look at the disk could take our own save for someone else's change. */
  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.lastCall.then(work);
    this.lastCall = result.catch(() => undefined);
    return result;
  }

  private known(path: string): KnownFile {
    return { path, version: this.seen.get(path)?.version ?? null };
  }

  /** What the page has for a file as long as the user leaves it alone. */
  private baseOf(path: string): string | null {
    if (path === MAIN_FILE) return this.lastMainText ?? blankSource(this.document.format).text;
    return this.seen.get(path)?.text ?? null;
  }

  /** The document as it is on disk, or a blank one for a new file. A `draft` keeps the changes that it has. */
  async load(draft?: Source): Promise<DiskChanges> {
    if (!draft) this.forget([...this.seen.keys()]);
    // An included file may include others.
    for (let source = draft ?? blankSource(this.document.format); ;) {
      const before = source;
      const changes = await this.refresh(() => before, read(before).links);
      const refusal = changes.withheld.find(({ path }) => path === MAIN_FILE)?.withheld;
      if (refusal !== undefined) throw new Error(`Cannot open ${this.document.name}. ${refusal}`);
      if (changes.source === before) return changes;
      source = changes.source;
    }
  }

  /** Looks at the main file, its side files and `links`. `current` is asked after the answer, so no typing is lost. */
  refresh(current: () => Source, links: readonly string[]): Promise<DiskChanges> {
    return this.inTurn(async () => {
      // An undo can take a file out of the page, which needs it again when it is linked again.
      const { files } = current();
      this.forget(links.filter((link) => !files.has(link) && this.saved.has(link)));
      const paths = new Set([MAIN_FILE, SCENARIOS_FILE, LAYOUT_FILE, ...links, ...files.keys()]);
      const changed = await this.disk.read([...paths].map((path) => this.known(path)));
      let source = current();
      const conflicts: DiskFile[] = [];
      for (const file of changed.filter(({ withheld }) => !withheld)) {
        const mine = textIn(source, file.path);
        const base = this.baseOf(file.path);
        const isUntouched = mine === null || mine === base;
        if (isUntouched && file.path !== LAYOUT_FILE) source = withDiskFile(source, file);
        if (isUntouched || [null, base, mine].includes(file.text)) this.settle(file);
        else conflicts.push(file);
      }
      return { source, conflicts, withheld: changed.filter(({ withheld }) => withheld) };
    });
  }

  unsaved(source: Source): string[] {
    return unsavedPaths(source, this.saved);
  }

  /** Writes the changed files. If one of them changed on disk too, it writes none and gives the conflicts. */
  save(source: Source, layout?: string): Promise<readonly DiskFile[]> {
    return this.inTurn(async () => {
      const all =
        layout === undefined ? source : { ...source, files: new Map([...source.files, [LAYOUT_FILE, layout]]) };
      const files = this.unsaved(all).map((path) => ({ ...this.known(path), text: textIn(all, path) ?? '' }));
      const { written, conflicts } = await this.disk.write(files);
      for (const file of written) this.settle({ ...file, text: textIn(all, file.path) });
      return conflicts;
    });
  }
}
