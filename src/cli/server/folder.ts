import { createHash } from 'node:crypto';
import { access, constants, mkdir } from 'node:fs/promises';
import { dirname, relative, resolve, sep } from 'node:path';
import { LIMIT_MESSAGES, LIMITS } from '@core/base/limits';
import type { DiskFile, FileToWrite, KnownFile, WriteAnswer } from '@core/document/served';
import { nameOnDisk } from '@core/document/texts';
import { explained, isInside, readPlainFile, realTarget, reasonFor } from '../disk';
import { Failure } from '../terminal';
import { writeWhole } from '../write-whole';
import { withFoldersLocked } from './lock';

const versionOf = (text: string | null): string | null =>
  text === null ? null : createHash('sha256').update(text).digest('hex');

/** A file to write, with where it goes and what is there now. */
interface PlannedWrite {
  readonly file: FileToWrite;
  readonly target: string;
  readonly onDisk: DiskFile;
}

const conflictsIn = (plans: readonly PlannedWrite[]): DiskFile[] =>
  plans.filter(({ file, onDisk }) => onDisk.version !== file.version).map(({ onDisk }) => onDisk);

/** The folder that is served, or that of the served file: all that the page can reach on disk. */
export class ServedFolder {
  private lastWrite: Promise<unknown> = Promise.resolve();

  /**
   * The folders are real paths. `alsoReadable` are the others that links may be read from. `fileName` is that of the
   * served file, if one file is served.
   */
  constructor(
    private readonly folder: string,
    private readonly alsoReadable: readonly string[],
    private readonly fileName?: string,
  ) {}

  private get outside(): string {
    return `It is outside ${this.fileName === undefined ? 'the served folder' : "the file's folder"}`;
  }

  private nameOf(path: string): string {
    return this.fileName === undefined ? path : nameOnDisk(path, this.fileName);
  }

  async locate(path: string): Promise<string> {
    const target = await realTarget(resolve(this.folder, this.nameOf(path)));
    // Any document of a repository could link git's own files, which hold credentials and name programs to run.
    if (this.fileName === undefined && relative(this.folder, target).toLowerCase().split(sep).includes('.git'))
      throw new Failure("It is one of git's own files.");
    return target;
  }

  mayRead(target: string): boolean {
    return [this.folder, ...this.alsoReadable].some((folder) => isInside(folder, target));
  }

  async read(path: string): Promise<DiskFile> {
    try {
      const target = await this.locate(path);
      if (!this.mayRead(target)) {
        throw new Failure(`${this.outside}. To read it, start the command with --allow-read FOLDER.`);
      }
      const text = await readPlainFile(target);
      return { path, text, version: versionOf(text) };
    } catch (error) {
      return { path, text: null, version: null, withheld: reasonFor(error) };
    }
  }

  /** Those that are not as the page knows them, and those that it cannot have. */
  async readChanged(known: readonly KnownFile[]): Promise<DiskFile[]> {
    const changed: DiskFile[] = [];
    for (const { path, version } of known) {
      const file = await this.read(path);
      if (file.version !== version || file.withheld) changed.push(file);
    }
    return changed;
  }

  /** One save at a time, also across runs of the command, so that of two with the same version only one gets through. */
  write(files: readonly FileToWrite[]): Promise<WriteAnswer> {
    const answer = this.lastWrite.then(() => this.writeNow(files));
    this.lastWrite = answer.catch(() => undefined);
    return answer;
  }

  private saving<T>({ path }: FileToWrite, step: () => Promise<T>): Promise<T> {
    return explained(`Cannot save ${this.nameOf(path)}`, step());
  }

  private async prepare(file: FileToWrite): Promise<PlannedWrite> {
    if (Buffer.byteLength(file.text) > LIMITS.fileBytes) throw new Failure(LIMIT_MESSAGES.fileBytes);
    const target = await this.locate(file.path);
    if (!isInside(this.folder, target)) throw new Failure(`${this.outside}, where nothing is written.`);
    const text = await readPlainFile(target);
    // Asked now, so that a read-only file stops the save before any other file is written.
    if (text !== null) await access(target, constants.W_OK);
    return { file, target, onDisk: { path: file.path, text, version: versionOf(text) } };
  }

  /** The files that the disk does not have already. */
  private async plan(files: readonly FileToWrite[]): Promise<PlannedWrite[]> {
    const byTarget = new Map<string, PlannedWrite>();
    for (const file of files) {
      const plan = await this.saving(file, () => this.prepare(file));
      const other = byTarget.get(plan.target)?.file;
      if (other && other.text !== file.text)
        throw new Failure(`Cannot save ${this.nameOf(file.path)}. It is the same file as ${this.nameOf(other.path)}.`);
      byTarget.set(plan.target, plan);
    }
    return [...byTarget.values()].filter(({ file, onDisk }) => onDisk.text !== file.text);
  }

  /** Gives the conflicts, and writes only if there is none. */
  private async writeUnlessChanged(files: readonly FileToWrite[]): Promise<DiskFile[]> {
    const plans = await this.plan(files);
    const conflicts = conflictsIn(plans);
    if (conflicts.length > 0) return conflicts;
    const written: string[] = [];
    for (const { file, target } of plans) {
      await this.saving(file, () => writeWhole(target, file.text)).catch((error: Failure) => {
        throw written.length > 0 ? new Failure(`${error.message} Already written: ${written.join(', ')}.`) : error;
      });
      written.push(this.nameOf(file.path));
    }
    return [];
  }

  private async writeNow(files: readonly FileToWrite[]): Promise<WriteAnswer> {
    // A first look, so that a save that is refused makes no folder. The look that counts is the one under the lock.
    const plans = await this.plan(files);
    let conflicts = conflictsIn(plans);
    if (conflicts.length === 0) {
      for (const { file, target } of plans) await this.saving(file, () => mkdir(dirname(target), { recursive: true }));
      const folders = plans.map(({ target }) => dirname(target));
      conflicts = await withFoldersLocked(folders, () => this.writeUnlessChanged(files));
    }
    const written = conflicts.length > 0 ? [] : files.map(({ path, text }) => ({ path, version: versionOf(text) }));
    return { written, conflicts };
  }
}
