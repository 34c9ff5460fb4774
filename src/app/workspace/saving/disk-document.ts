import { readWithLinks } from '@core/document/load-links';
import { blankSource, read } from '@core/document/read';
import type { DiskFile, FileToWrite, KnownFile, ServedDocument, WriteAnswer } from '@core/document/served';
import {
  differingPaths,
  isCompanion,
  LAYOUT_FILE,
  MAIN_FILE,
  OWN_FILES,
  REVIEW_FILE,
  textIn,
  withoutUnlinkedFiles,
  withText,
  type Texts,
} from '@core/document/texts';
import type { Reading, Source } from '@core/model/reading';
import { mergeReviews } from '@core/review/file';
import type { FolderDisk } from './folder-disk';

/** The command's server, or what the browser was allowed to reach. A method that fails throws a message for the user. */
export interface Disk {
  readonly document: ServedDocument;
  /** Where the document is in a folder that was opened as a whole. */
  readonly place?: { readonly folder: FolderDisk; readonly path: string };
  /** Those that are not as the page knows them, and those that it cannot have. */
  read(known: readonly KnownFile[]): Promise<readonly DiskFile[]>;
  write(files: readonly FileToWrite[]): Promise<WriteAnswer>;
  /** False while a permission to read has lapsed. */
  mayRead(): Promise<boolean>;
  /** Why these files cannot be written here at all, if so, as a clause. It may ask the user for permission. */
  whyNotWritable(paths: readonly string[]): Promise<string | undefined>;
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

const isWithheld = ({ withheld }: DiskFile): boolean => withheld !== undefined;

/** A document that is saved in place. It knows each file as it was when page and disk last agreed on it. */
export class DiskDocument {
  private seen = new Map<string, DiskFile>();
  /** Outlasts a deletion, since git and some editors remove a file before they write it anew. */
  private lastMainText: string | undefined;
  private texts: Texts | undefined;
  private lastCall: Promise<unknown> = Promise.resolve();

  constructor(readonly disk: Disk) {}

  /** The same object until a file changes. */
  get saved(): Texts {
    this.texts ??= new Map([...this.seen.values()].flatMap(({ path, text }) => (text === null ? [] : [[path, text]])));
    return this.texts;
  }

  /** Goes on from the `saved` of an earlier visit or of another tab, so that what changed on disk since then is noticed. */
  resume(saved: Texts = new Map()): void {
    this.seen = new Map();
    this.texts = undefined;
    for (const [path, text] of saved) this.assume(path, text);
  }

  /** Takes a file to have had this text on disk. The next look tells whether it still has. */
  assume(path: string, text: string | null): void {
    this.settle({ path, text, version: UNKNOWN_VERSION });
  }

  lastSeen(path: string): DiskFile | undefined {
    return this.seen.get(path);
  }

  /** Says that the user has seen this version on disk, so that the next save may replace it. */
  settle(file: DiskFile): void {
    this.seen.set(file.path, file);
    if (file.path === MAIN_FILE) this.lastMainText = file.text ?? this.lastMainText;
    this.texts = undefined;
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
    if (path === MAIN_FILE)
      return this.lastMainText ?? blankSource(this.disk.document.format, this.disk.document.name).text;
    return this.seen.get(path)?.text ?? null;
  }

  /** The document as it is on disk, or a blank one for a new file. A `draft` keeps the changes that it has. */
  async load(draft?: Source): Promise<DiskChanges> {
    const { name, format } = this.disk.document;
    const start = read(draft ?? blankSource(format, name));
    const changes = await this.refresh(() => start);
    const withheld = [...changes.withheld];
    const refusal = withheld.find(({ path }) => path === MAIN_FILE)?.withheld;
    if (refusal !== undefined) throw new Error(`Cannot open ${name}. ${refusal}`);
    const { source } = await readWithLinks(changes.source, async (links) => {
      const files = await this.disk.read(links.map((path) => ({ path, version: null })));
      withheld.push(...files.filter(isWithheld));
      for (const file of files) if (!isWithheld(file)) this.settle(file);
      return new Map(files.flatMap(({ path, text }) => (text === null ? [] : [[path, text]])));
    });
    return { source, conflicts: changes.conflicts, withheld };
  }

  /**
   * Looks at the main file, its side files and its links. `current` is asked again after the answer, so no typing is
   * lost. If `take` throws, the disk's text does not count as seen, so no save can replace it.
   */
  refresh(current: () => Reading, take?: (source: Source, layout: string | undefined) => void): Promise<DiskChanges> {
    return this.inTurn(async () => {
      const asked = current();
      // An undo can take a linked file out of the page, which then needs the disk's text again.
      for (const link of asked.links)
        if (!asked.source.files.has(link) && this.saved.has(link))
          this.settle({ path: link, text: null, version: null });
      // A rename may leave hundreds of companions, and only one that is still to be written can be in conflict.
      const companions = differingPaths(asked.source.files, this.saved).filter(isCompanion);
      const paths = new Set([...OWN_FILES, ...asked.links, ...withoutUnlinkedFiles(asked).files.keys(), ...companions]);
      const changed = await this.disk.read([...paths].map((path) => this.known(path)));
      let { source } = current();
      const [agreed, conflicts]: [DiskFile[], DiskFile[]] = [[], []];
      for (const file of changed.filter((other) => !isWithheld(other))) {
        const mine = textIn(source, file.path) ?? null;
        const base = this.baseOf(file.path);
        const isUntouched = mine === base || (mine === null && file.text !== base);
        if (isUntouched && file.path !== LAYOUT_FILE) source = withText(source, file.path, file.text ?? undefined);
        if (isUntouched || [null, base, mine].includes(file.text)) agreed.push(file);
        else {
          // Comments from both sides are wanted, so they are put together without a question.
          const review = file.path === REVIEW_FILE ? mergeReviews(mine ?? '', file.text ?? '') : undefined;
          if (review !== undefined) source = { ...source, review };
          (review === undefined ? conflicts : agreed).push(file);
        }
      }
      if (agreed.length > 0) take?.(source, agreed.find(({ path }) => path === LAYOUT_FILE)?.text ?? undefined);
      for (const file of agreed) this.settle(file);
      return { source, conflicts, withheld: changed.filter(isWithheld) };
    });
  }

  /** Writes those of the texts that have changed. If one of them changed on disk too, it writes none. */
  save(current: () => Texts): Promise<WriteAnswer> {
    return this.inTurn(async () => {
      const texts = current();
      const files = differingPaths(texts, this.saved).map((path) => ({
        ...this.known(path),
        text: texts.get(path) ?? '',
      }));
      const answer = await this.disk.write(files);
      for (const file of answer.written) this.settle({ ...file, text: texts.get(file.path) ?? null });
      return answer;
    });
  }
}
