import { SCENARIOS_FILE } from '@core/dry-run/scenario';
import { blankSource, read } from '@core/formats';
import { NO_FILES, type Source } from '@core/formats/format';
import {
  API,
  MAIN_FILE,
  TOKEN_PARAMETER,
  type DiskFile,
  type KnownFile,
  type ServedDocument,
  type WriteAnswer,
} from '@core/served';

/** What the disk holds that the page has not seen. */
export interface DiskChanges {
  /** The page's source with each file that only the disk changed. It is the same object when there was none. */
  readonly source: Source;
  /** The disk's side of each file that both changed. Saving is refused until each has been settled. */
  readonly conflicts: readonly DiskFile[];
  /** Linked files that the command will not hand over, each with the reason. */
  readonly withheld: readonly DiskFile[];
}

type Call = <T>(route: string, body?: unknown) => Promise<T>;

const STOPPED = 'The topology-designer command is no longer running, so the file cannot be reached.';

export const textIn = (source: Source, path: string): string | null =>
  path === MAIN_FILE ? source.text : (source.files.get(path) ?? null);

/** `source` with the disk's text for one file. A main file that is gone from the disk stays in the page. */
export function withDiskFile(source: Source, { path, text }: DiskFile): Source {
  if (text === textIn(source, path)) return source;
  if (path === MAIN_FILE) return text === null ? source : { ...source, text };
  const files = new Map(source.files);
  if (text === null) files.delete(path);
  else files.set(path, text);
  return { ...source, files };
}

/** The file that the command was started with. A method that cannot reach it throws an error to show to the user. */
export class ServedFile {
  /** Each file as it was on disk when the page last agreed with it. */
  private readonly seen = new Map<string, DiskFile>();
  private lastCall: Promise<unknown> = Promise.resolve();

  constructor(
    readonly document: ServedDocument,
    private readonly call: Call,
  ) {}

  /** One at a time, or a look at the disk could take our own save for someone else's change. */
  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.lastCall.then(work);
    this.lastCall = result.catch(() => undefined);
    return result;
  }

  private known(path: string): KnownFile {
    return { path, version: this.seen.get(path)?.version ?? null };
  }

  lastSeen(path: string): DiskFile | undefined {
    return this.seen.get(path);
  }

  private seenText(path: string): string | null {
    return this.seen.get(path)?.text ?? null;
  }

  /** The document as it is on disk, or a blank one for a new file. */
  async load(): Promise<DiskChanges> {
    this.seen.clear();
    const { format, name } = this.document;
    const [main] = await this.call<DiskFile[]>('read', [this.known(MAIN_FILE)]);
    if (main?.withheld) throw new Error(`Cannot open ${name}. ${main.withheld}`);
    if (main) this.settle(main);
    let source: Source = { format, text: main?.text ?? blankSource(format).text, files: NO_FILES };
    // An included file may include others.
    for (;;) {
      const before = source;
      const changes = await this.refresh(() => before, read(before).links);
      if (changes.source === before) return changes;
      source = changes.source;
    }
  }

  /** Looks at the main file, its scenarios and `links` on disk. `current` is asked after the answer, so no typing is lost. */
  refresh(current: () => Source, links: readonly string[]): Promise<DiskChanges> {
    return this.inTurn(async () => {
      const known = [MAIN_FILE, SCENARIOS_FILE, ...links].map((path) => this.known(path));
      const changed = await this.call<DiskFile[]>('read', known);
      let source = current();
      const conflicts: DiskFile[] = [];
      for (const file of changed.filter(({ withheld }) => !withheld)) {
        const mine = textIn(source, file.path);
        const isUntouched = mine === null || mine === file.text || mine === this.seenText(file.path);
        if (isUntouched) source = withDiskFile(source, file);
        if (isUntouched || file.text === null) this.settle(file);
        else conflicts.push(file);
      }
      return { source, conflicts, withheld: changed.filter(({ withheld }) => withheld) };
    });
  }

  /** Says that the user has seen this version on disk, so that the next save may replace it. */
  settle(file: DiskFile): void {
    this.seen.set(file.path, file);
  }

  /** The paths whose text is not what the disk had; `MAIN_FILE` comes last, after the files that it needs. */
  unsaved(source: Source): string[] {
    return [...source.files.keys(), MAIN_FILE].filter((path) => textIn(source, path) !== this.seenText(path));
  }

  /** Writes the changed files. If one of them changed on disk too, it writes none and gives the conflicts. */
  save(source: Source): Promise<readonly DiskFile[]> {
    return this.inTurn(async () => {
      const files = this.unsaved(source).map((path) => ({ ...this.known(path), text: textIn(source, path) }));
      const { written, conflicts } = await this.call<WriteAnswer>('write', files);
      for (const file of written) this.settle({ ...file, text: textIn(source, file.path) });
      return conflicts;
    });
  }
}

const tokenIn = (address: string): string | null =>
  new URLSearchParams(new URL(address).hash.slice(1)).get(TOKEN_PARAMETER);

/** Whether the command opened this page on a file. The token stays in the address, so that a reload works. */
export const isServed = (address = location.href): boolean => tokenIn(address) !== null;

export async function connectToCommand(address = location.href): Promise<ServedFile> {
  const call: Call = async (route, body) => {
    const response = await fetch(new URL(API + route, address), {
      headers: { Authorization: `Bearer ${tokenIn(address)}` },
      ...(body !== undefined && { method: 'POST', body: JSON.stringify(body) }),
    }).catch(() => undefined);
    const answer = await response?.json().catch(() => undefined);
    if (!response?.ok || answer === undefined) throw new Error(answer?.error ?? STOPPED);
    return answer;
  };
  return new ServedFile(await call('document'), call);
}
