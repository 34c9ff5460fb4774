import { execFile, type ExecFileException } from 'node:child_process';
import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { promisify } from 'node:util';
import type { Reading } from '@core/model/reading';
import { LIMIT_MESSAGES, LIMITS } from '@core/base/limits';
import { decodeText, errorCode, reasonFor } from './disk';
import { load, withLinks } from './load';
import { Failure, type Terminal } from './terminal';

/** A colon inside braces belongs to the revision, as in `main@{2026-01-01 10:00}`. One before a backslash, to a drive. */
const REVISION_PATH = /^((?:[^:{]|\{[^}]*\})*):(?!\\)(.+)$/s;

async function blobAt(revision: string, path: string): Promise<string> {
  const args = ['cat-file', 'blob', '--', `${revision}:${path}`];
  const { stdout } = await promisify(execFile)('git', args, { encoding: 'buffer', maxBuffer: LIMITS.fileBytes });
  return decodeText(stdout);
}

function gitReason(error: unknown): string {
  if (errorCode(error) === 'ENOENT') return 'That needs git, which is not installed.';
  if (errorCode(error) === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER') return LIMIT_MESSAGES.fileBytes;
  const said = /^fatal: (.*)/m.exec(String((error as ExecFileException).stderr))?.[1];
  return said ? `There is no such file, and git says: ${said}` : reasonFor(error);
}

/** A file, or if there is none of that name, `REVISION:PATH` with all that it links as of that revision. */
export async function loadVersion(name: string, terminal: Terminal): Promise<Reading> {
  const [, revision, given] = REVISION_PATH.exec(name) ?? [];
  if (revision === undefined || given === undefined || existsSync(name)) return load(name, terminal);
  const open = async (path: string): Promise<{ path: string; text: string }> => ({
    path,
    text: await blobAt(revision, path),
  });
  // To git a path starts at the top of the repository. Where that finds nothing, it may start here.
  const { path, text } = await open(given).catch((error: unknown) =>
    open(`./${given}`).catch(() => {
      throw new Failure(`Cannot read ${name}. ${gitReason(error)}`);
    }),
  );
  const prefix = /^\.\.?\//.test(path) ? './' : '';
  return withLinks(name, text, terminal, async (link) =>
    posix.isAbsolute(link) ? null : blobAt(revision, prefix + posix.join(posix.dirname(path), link)).catch(() => null),
  );
}
