import { LIMIT_MESSAGES, LIMITS } from '@core/base/limits';
import { decodeText } from '../disk';
import { Failure } from '../terminal';
import { isForeign, leavesFolder, type FileTree } from './file-tree';
import { git, gitBytes, gitRecords } from './git';

/** The size of each plain file below the folder. */
async function sizesIn(folder: string, commit: string): Promise<Map<string, number>> {
  const records = await gitRecords(folder, 'ls-tree', '-r', '-z', '--long', commit);
  return new Map(
    records.flatMap((record) => {
      const [, size, path] = /^100\d+ blob \w+ +(\d+)\t(.*)$/s.exec(record) ?? [];
      return path === undefined ? [] : [[path, Number(size)]];
    }),
  );
}

function textFrom(kind: string, content: Buffer): string | Error | undefined {
  if (kind === 'dangling' || kind === 'notdir') return undefined;
  if (kind === 'symlink') return new Failure('It is a symbolic link that leads out of the repository.');
  if (kind === 'loop') return new Failure('Its symbolic links lead round in a circle.');
  if (kind !== 'blob') return new Failure('It is not a plain file.');
  if (content.length > LIMITS.fileBytes) return new Failure(LIMIT_MESSAGES.fileBytes);
  try {
    return decodeText(content);
  } catch (error) {
    return error as Error;
  }
}

/** One answer for each name, in the format that git-cat-file(1) gives under "Batch output". */
async function textsOf(folder: string, names: readonly string[]): Promise<(string | Error | undefined)[]> {
  if (names.length === 0) return [];
  const input = names.map((name) => `${name}\n`).join('');
  const output = await gitBytes(folder, ['cat-file', '--batch', '--follow-symlinks'], { input });
  let at = 0;
  return names.map(() => {
    const start = output.indexOf('\n', at) + 1;
    const [, kind, size] = /^(?:[\da-f]+ )?([a-z]+) (\d+)\n$/.exec(output.toString('utf8', at, start)) ?? [];
    at = kind === undefined ? start : start + Number(size) + 1;
    return kind === undefined ? undefined : textFrom(kind, output.subarray(start, at - 1));
  });
}

/** The files of a folder as a commit has them. `commit` is an id from `commitOf`. */
export async function commitTree(folder: string, commit: string): Promise<FileTree> {
  const [sizes, prefix] = await Promise.all([sizesIn(folder, commit), git(folder, 'rev-parse', '--show-prefix')]);
  function refusalOf(path: string): Failure | undefined {
    if (leavesFolder(path)) return new Failure(`It is outside the folder ${folder}.`);
    if (/[\r\n\0]/.test(path)) return new Failure('Its name holds a line break.');
    return (sizes.get(path) ?? 0) > LIMITS.fileBytes ? new Failure(LIMIT_MESSAGES.fileBytes) : undefined;
  }
  return {
    list: () => Promise.resolve([...sizes.keys()].filter((path) => !isForeign(path)).toSorted()),
    async read(paths) {
      const asked = paths.filter((path) => !refusalOf(path));
      const texts = await textsOf(
        folder,
        asked.map((path) => `${commit}:${prefix}${path}`),
      );
      const answers = new Map(asked.map((path, index) => [path, texts[index]]));
      return new Map(
        paths.flatMap((path) => {
          const answer = refusalOf(path) ?? answers.get(path);
          return answer === undefined ? [] : [[path, answer]];
        }),
      );
    },
  };
}
