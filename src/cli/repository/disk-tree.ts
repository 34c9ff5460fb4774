import { existsSync, lstatSync } from 'node:fs';
import { readdir, realpath } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { isInside, readPlainFile, realTarget } from '../disk';
import { Failure } from '../terminal';
import { isForeign, type FileTree } from './file-tree';
import { git, gitRecords } from './git';

const READ_AT_ONCE = 32;

/** Undefined outside a repository, and in a folder that git ignores as a whole: whoever names that one means its files. */
async function pathsKnownToGit(folder: string): Promise<string[] | undefined> {
  const paths = await gitRecords(folder, 'ls-files', '-z', '--cached', '--others', '--exclude-standard').catch(
    () => undefined,
  );
  if (paths?.length === 0 && (await git(folder, 'check-ignore', '.').catch(() => '')) !== '') return undefined;
  // A file with a conflict is listed once for each side, and a repository inside this one with a slash at its end.
  return paths && [...new Set(paths)].map((path) => path.replace(/\/$/, '')).filter((path) => path !== '.');
}

async function filesBelow(folder: string, asksGit: boolean): Promise<string[]> {
  const paths = (asksGit ? await pathsKnownToGit(folder) : undefined) ?? (await readdir(folder));
  const files: string[] = [];
  for (const path of paths.filter((one) => !isForeign(one))) {
    const full = join(folder, path);
    const stats = lstatSync(full, { throwIfNoEntry: false });
    if (stats?.isFile()) files.push(path);
    if (!stats?.isDirectory()) continue;
    for (const inner of await filesBelow(full, existsSync(join(full, '.git')))) files.push(`${path}/${inner}`);
  }
  return files;
}

/** The files of a folder as they are now. What git ignores is not listed, but can be read when a document links it. */
export function diskTree(folder: string): FileTree {
  async function readInside(realFolder: string, path: string): Promise<string | null> {
    const target = await realTarget(resolve(realFolder, path));
    if (!isInside(realFolder, target)) throw new Failure(`It is outside the folder ${realFolder}.`);
    return readPlainFile(target);
  }
  return {
    list: async () => (await filesBelow(folder, true)).toSorted(),
    async read(paths) {
      const realFolder = await realpath(folder);
      const found = new Map<string, string | Error>();
      for (let start = 0; start < paths.length; start += READ_AT_ONCE) {
        const batch = paths.slice(start, start + READ_AT_ONCE);
        const texts = await Promise.all(
          batch.map((path) => readInside(realFolder, path).catch((error: Error) => error)),
        );
        for (const [index, path] of batch.entries()) {
          const text = texts[index];
          if (text !== null && text !== undefined) found.set(path, text);
        }
      }
      return found;
    },
  };
}
