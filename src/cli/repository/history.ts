import type { Branch, Commit } from '@core/document/history';
import { git, gitRecords } from './git';

const MOST_LISTED = 200;

/** Local and remote ones, without the names that only stand for another. */
export async function branchesIn(folder: string): Promise<Branch[]> {
  const fields = ['symref', 'HEAD', 'refname:lstrip=2', 'objectname', 'committerdate:unix', 'authorname', 'subject'];
  const format = `--format=${fields.map((field) => `%(${field})`).join('%00')}`;
  const options = [format, '--sort=-committerdate', `--count=${MOST_LISTED}`];
  const lines = await git(folder, 'for-each-ref', ...options, 'refs/heads', 'refs/remotes');
  return lines.split('\n').flatMap((line) => {
    const [target, head, name = '', id = '', seconds, author = '', subject = ''] = line.split('\0');
    return target === '' && id !== ''
      ? [{ name, isCurrent: head === '*', id, subject, author, time: Number(seconds) * 1000 }]
      : [];
  });
}

export interface FileCommit extends Commit {
  /** What the file was called then, from the top of the repository. */
  readonly path: string;
}

// These keep git from running a program that the repository's settings name.
const RUN_NOTHING = ['--no-show-signature', '--no-ext-diff', '--no-textconv'];

async function logged(top: string, selection: readonly string[]): Promise<FileCommit[]> {
  const listing = ['-z', '--name-only', '--diff-filter=d', '--encoding=UTF-8', `-n${MOST_LISTED}`];
  const format = '--format=%H%n%ct%n%an%n%s';
  const records = await gitRecords(top, '--literal-pathspecs', 'log', ...RUN_NOTHING, ...listing, format, ...selection);
  // A commit is followed by its files' names, the first of which begins with a line break.
  return records.flatMap((record, index) => {
    const [id = '', seconds, author = '', subject = ''] = record.split('\n');
    const name = records[index + 1];
    return id !== '' && name?.startsWith('\n')
      ? [{ id, subject, author, time: Number(seconds) * 1000, path: name.slice(1) }]
      : [];
  });
}

/** The commits of the present branch that made or changed a file, through its renames. `top` is the repository's. */
export const commitsOfFile = (top: string, path: string): Promise<FileCommit[]> =>
  logged(top, ['--follow', '--', path]);

/** The commits that made or changed any of these files. Git can follow the renames of only one. */
export const commitsOfFiles = (top: string, paths: readonly string[]): Promise<Commit[]> =>
  logged(top, ['--', ...paths]);
