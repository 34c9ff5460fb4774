import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import type { Reading } from '@core/model/reading';
import { LIMIT_MESSAGES, LIMITS } from '@core/base/limits';
import { decodeText, errorCode } from './disk';
import { load, withLinks } from './load';
import { leavesFolder } from './repository/file-tree';
import { gitBytes, gitsOwnWords, whyGitFailed } from './repository/git';
import { Failure, type Terminal } from './terminal';

/** A colon inside braces belongs to the revision, as in `main@{2026-01-01 10:00}`. One before a backslash, to a drive. */
const REVISION_PATH = /^((?:[^:{]|\{[^}]*\})*):(?!\\)(.+)$/s;

const SYMBOLIC_LINK_MODE = '120000';
/** As many as Linux follows before it takes a path for a loop. */
const MOST_SYMBOLIC_LINKS = 40;

const git = async (...args: string[]): Promise<string> =>
  decodeText(await gitBytes('.', args, { maxBuffer: LIMITS.fileBytes }));

const blobAt = (revision: string, path: string): Promise<string> =>
  git('cat-file', 'blob', '--', `${revision}:${path}`);

/** The mode that git has for a path from the top of the repository. The empty revision is the index. */
async function modeAt(revision: string, path: string): Promise<string | undefined> {
  const listing = await (revision === ''
    ? git('ls-files', '--stage', '--full-name', '-z', '--', `:(top,literal)${path}`)
    : git('--literal-pathspecs', 'ls-tree', '--full-tree', '-z', '--', revision, path));
  const entry = listing.split('\0').find((line) => line.endsWith(`\t${path}`));
  return entry?.split(' ')[0];
}

/** Where a path leads in that revision. To git a symbolic link is a file that holds a path, so it follows none itself. */
async function realPathAt(revision: string, path: string, followed = 0): Promise<string> {
  let known = path;
  let mode = await modeAt(revision, known);
  while (mode === undefined && posix.dirname(known) !== '.') {
    known = posix.dirname(known);
    mode = await modeAt(revision, known);
  }
  if (mode !== SYMBOLIC_LINK_MODE) return path;
  if (followed === MOST_SYMBOLIC_LINKS) throw new Failure('Its symbolic links lead round in a circle.');
  const target = await blobAt(revision, known);
  const next = posix.join(posix.dirname(known), target, path.slice(known.length));
  if (posix.isAbsolute(target) || leavesFolder(next))
    throw new Failure(`${known} is a symbolic link to ${target}, which is outside the repository.`);
  return realPathAt(revision, next, followed + 1);
}

async function fileAt(revision: string, given: string): Promise<{ path: string; text: string }> {
  const path = leavesFolder(given) ? given : await realPathAt(revision, posix.normalize(given));
  return { path, text: await blobAt(revision, path) };
}

/** To git a path starts at the top of the repository, unless it starts with a dot. Where that finds nothing, it may start here. */
async function namedFileAt(revision: string, given: string): Promise<{ path: string; text: string }> {
  const here = (await git('rev-parse', '--show-prefix')).replace(/\n$/, '');
  const fromHere = (): ReturnType<typeof fileAt> => fileAt(revision, posix.join(here, given));
  if (/^\.\.?\//.test(given)) return fromHere();
  return fileAt(revision, given).catch((error: unknown) =>
    fromHere().catch((second: unknown) => {
      throw second instanceof Failure ? second : error;
    }),
  );
}

function gitReason(error: unknown): string {
  if (errorCode(error) === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER') return LIMIT_MESSAGES.fileBytes;
  const said = gitsOwnWords(error);
  return said ? `There is no such file, and git says: ${said}` : whyGitFailed(error);
}

/** A file, or if there is none of that name, `REVISION:PATH` with all that it links as of that revision. */
export async function loadVersion(name: string, terminal: Terminal): Promise<Reading> {
  const [, revision, given] = REVISION_PATH.exec(name) ?? [];
  if (revision === undefined || given === undefined || existsSync(name)) return load(name, terminal);
  const { path, text } = await namedFileAt(revision, given).catch((error: unknown) => {
    throw new Failure(`Cannot read ${name}. ${gitReason(error)}`);
  });
  return withLinks(name, text, terminal, async (link) => {
    const linked = posix.join(posix.dirname(path), link);
    if (posix.isAbsolute(link) || leavesFolder(linked)) return null;
    try {
      return (await fileAt(revision, linked)).text;
    } catch (error) {
      // Git's own refusal means that the file is not in that revision, which is reported as a missing link.
      if (error instanceof Failure) throw error;
      return null;
    }
  });
}
