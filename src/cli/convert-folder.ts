import { mkdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { printReport, type ConvertOptions } from '@core/document/convert';
import { exportFolder } from '@core/document/folder';
import { allFiles, conflictInWords, keptInWords, writeFolder, type Folder } from '@core/document/folder/overwrite';
import type { Reading } from '@core/model/reading';
import { explained, readPlainFile } from './disk';
import { asLines, Failure, type Terminal } from './terminal';
import { writeWhole } from './write-whole';

function folderOnDisk(root: string): Folder {
  async function write(path: string, text: string): Promise<void> {
    await mkdir(dirname(path), { recursive: true });
    await writeWhole(path, text);
  }
  return {
    read: (path) => explained(`Cannot read ${join(root, path)}`, readPlainFile(join(root, path))),
    write: (path, text) => explained(`Cannot write ${join(root, path)}`, write(join(root, path), text)),
    remove: (path) => explained(`Cannot remove ${join(root, path)}`, rm(join(root, path))),
  };
}

export async function convertToFolder(
  reading: Reading,
  root: string,
  options: ConvertOptions,
  terminal: Terminal,
): Promise<void> {
  const { source, report } = exportFolder(reading, options);
  const { conflicts, kept } = await writeFolder(allFiles(source), folderOnDisk(root));
  if (conflicts.length > 0) throw new Failure(conflictInWords(conflicts));
  terminal.err(printReport(report));
  terminal.err(
    asLines([
      ...(kept.length > 0 ? [`warning: ${keptInWords(kept)}`] : []),
      `Exported to ${root}. Its README.md says how to run it.`,
    ]),
  );
}
