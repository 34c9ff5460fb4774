import { createHash } from 'node:crypto';
import { access, constants, mkdir } from 'node:fs/promises';
import { basename, dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { LIMIT_MESSAGES, LIMITS } from '@core/base/limits';
import type { DiskFile, FileToWrite, KnownFile, WriteAnswer } from '@core/document/served';
import { nameOnDisk } from '@core/document/texts';
import { explained, readPlainFile, realTarget, reasonFor } from '../disk';
import { Failure } from '../terminal';
import { writeWhole } from '../write-whole';

const versionOf = (text: string | null): string | null =>
  text === null ? null : createHash('sha256').update(text).digest('hex');

function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** The folder of the served file: all that the page can reach on disk. */
export class ServedFolder {
  private readonly folder: string;
  private lastWrite: Promise<unknown> = Promise.resolve();

  /** Both hold real paths. `alsoReadable` are the other folders that links may be read from. */
  constructor(
    private readonly file: string,
    private readonly alsoReadable: readonly string[],
  ) {
    this.folder = dirname(file);
  }

  private nameOf(path: string): string {
    return nameOnDisk(path, basename(this.file));
  }

  private locate(path: string): Promise<string> {
    return realTarget(resolve(this.folder, this.nameOf(path)));
  }

  async read(path: string): Promise<DiskFile> {
    try {
      const target = await this.locate(path);
      if (![this.folder, ...this.alsoReadable].some((folder) => isInside(folder, target))) {
        throw new Failure("It is outside the file's folder. To read it, start the command with --allow-read FOLDER.");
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

  /** One save at a time, so that of two tabs with the same version only the first gets through. */
  write(files: readonly FileToWrite[]): Promise<WriteAnswer> {
    const answer = this.lastWrite.then(() => this.writeNow(files));
    this.lastWrite = answer.catch(() => undefined);
    return answer;
  }

  private saving<T>({ path }: FileToWrite, step: () => Promise<T>): Promise<T> {
    return explained(`Cannot save ${this.nameOf(path)}`, step());
  }

  private async prepare(file: FileToWrite): Promise<{ file: FileToWrite; target: string; onDisk: DiskFile }> {
    if (Buffer.byteLength(file.text) > LIMITS.fileBytes) throw new Failure(LIMIT_MESSAGES.fileBytes);
    const target = await this.locate(file.path);
    if (!isInside(this.folder, target)) throw new Failure("It is outside the file's folder, where nothing is written.");
    const text = await readPlainFile(target);
    // Asked now, so that a read-only file stops the save before any other file is written.
    if (text !== null) await access(target, constants.W_OK);
    return { file, target, onDisk: { path: file.path, text, version: versionOf(text) } };
  }

  private async writeNow(files: readonly FileToWrite[]): Promise<WriteAnswer> {
    const plans = [];
    for (const file of files) plans.push(await this.saving(file, () => this.prepare(file)));
    const needed = plans.filter(({ file, onDisk }) => onDisk.text !== file.text);
    const conflicts = needed.filter(({ file, onDisk }) => onDisk.version !== file.version).map(({ onDisk }) => onDisk);
    if (conflicts.length > 0) return { written: [], conflicts };
    for (const { file, target } of needed) {
      await this.saving(file, async () => {
        await mkdir(dirname(target), { recursive: true });
        await writeWhole(target, file.text);
      });
    }
    return { written: files.map(({ path, text }) => ({ path, version: versionOf(text) })), conflicts };
  }
}
