// The only place that starts git. Whatever comes from a user or a document reaches it as an argument that cannot be
// taken for an option, and no call here makes git run a hook, a filter or a monitor that the repository names.
import { execFile, type ExecFileException } from 'node:child_process';
import { errorCode, reasonFor } from '../disk';
import { Failure } from '../terminal';

const SAFE_SETTINGS = ['--no-optional-locks', '-c', 'core.fsmonitor=false'];

interface GitOptions {
  readonly input?: string;
  readonly maxBuffer?: number;
}

/** What git prints when it runs in `folder`. A failure has git's exit status as `code`, and its `stdout` and `stderr`. */
export function gitBytes(folder: string, args: readonly string[], options: GitOptions = {}): Promise<Buffer> {
  const { input, maxBuffer = Infinity } = options;
  return new Promise((resolve, reject) => {
    const child = execFile(
      'git',
      [...SAFE_SETTINGS, ...args],
      { cwd: folder, encoding: 'buffer', maxBuffer },
      (error, stdout, stderr) => (error ? reject(Object.assign(error as Error, { stdout, stderr })) : resolve(stdout)),
    );
    // If git ends without reading its input, its exit status says why.
    child.stdin?.on('error', () => undefined).end(input);
  });
}

/** The output as text, without the line break at its end. */
export const git = async (folder: string, ...args: string[]): Promise<string> =>
  (await gitBytes(folder, args)).toString().replace(/\n$/, '');

/** The records of a command that was given `-z`. */
export const gitRecords = async (folder: string, ...args: string[]): Promise<string[]> =>
  (await gitBytes(folder, args)).toString().split('\0').slice(0, -1);

export const gitsOwnWords = (error: unknown): string | undefined =>
  /^(?:fatal|error): (.*)/m.exec(String((error as ExecFileException).stderr))?.[1];

export function whyGitFailed(error: unknown): string {
  if (errorCode(error) === 'ENOENT') return 'That needs git, which is not installed.';
  const said = gitsOwnWords(error);
  return said ? `Git says: ${said}` : reasonFor(error);
}

/** The top folder of the repository that holds `folder`. */
export const topOfRepository = (folder: string): Promise<string> =>
  git(folder, 'rev-parse', '--show-toplevel').catch((error: unknown) => {
    throw new Failure(whyGitFailed(error));
  });

/** The id of the commit that a revision names. Unlike the revision, the id is safe anywhere among git's arguments. */
export async function commitOf(folder: string, revision: string): Promise<string> {
  const id = await git(folder, 'rev-parse', '--verify', '--quiet', '--end-of-options', `${revision}^{commit}`).catch(
    () => '',
  );
  if (!/^[\da-f]+$/.test(id)) throw new Failure(`Git knows no commit "${revision}".`);
  return id;
}

/** The commit at which the present branch left `commit`. A shallow clone may not reach back to it. */
export const forkPoint = (folder: string, commit: string): Promise<string | undefined> =>
  git(folder, 'merge-base', commit, 'HEAD').catch(() => undefined);
