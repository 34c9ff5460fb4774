// The earlier versions of a served document. Git hands out nothing here that the page could not read on disk.
import { basename, dirname, join, relative, sep } from 'node:path';
import {
  HISTORY_ROUTE,
  VERSION_ROUTE,
  type Commit,
  type CommittedVersion,
  type DocumentHistory,
} from '@core/document/history';
import { MAIN_FILE } from '@core/document/texts';
import { linkPath } from '@core/model/reading';
import { commitTree } from '../repository/commit-tree';
import { readDocument } from '../repository/documents';
import type { FileTree } from '../repository/file-tree';
import { commitOf, forkPoint, topOfRepository, whyGitFailed } from '../repository/git';
import { branchesIn, commitsOfFile, commitsOfFiles, type FileCommit } from '../repository/history';
import { Failure } from '../terminal';
import type { ServedFolder } from './folder';

type Reach = Pick<ServedFolder, 'locate' | 'mayRead'>;

interface Tracked {
  readonly top: string;
  readonly path: string;
  readonly commits: readonly FileCommit[];
}

async function track(file: string, top: string, reach: Reach): Promise<Tracked> {
  const path = relative(top, file).split(sep).join('/');
  const hasCommits = await commitOf(top, 'HEAD').then(Boolean, () => false);
  const commits = hasCommits ? await commitsOfFile(top, path) : [];
  return { top, path, commits: commits.filter((commit) => reach.mayRead(join(top, commit.path))) };
}

/** With the commits that changed only a file that the document now links or includes, back to the document's first. */
async function commitsOfDocument({ top, path, commits }: Tracked, reach: Reach): Promise<readonly Commit[]> {
  if (commits.length === 0) return commits;
  const tree = await reachableTree(top, await commitOf(top, 'HEAD'), reach);
  const text = (await tree.read([path])).get(path);
  if (typeof text !== 'string') return commits;
  const { source } = await readDocument(tree, path, text, () => undefined);
  if (source.files.size === 0) return commits;
  const linked = [...source.files.keys()].map((link) => linkPath(link, path));
  const all = await commitsOfFiles(top, [...new Set(commits.map((commit) => commit.path)), ...linked]);
  const first = all.findIndex(({ id }) => id === commits.at(-1)?.id);
  return first < 0 ? all : all.slice(0, first + 1);
}

async function historyOf(file: string, reach: Reach): Promise<DocumentHistory> {
  const top = await topOfRepository(dirname(file)).catch(() => undefined);
  if (top === undefined) return { branches: [], commits: [] };
  const [branches, tracked] = await Promise.all([branchesIn(top), track(file, top, reach)]);
  const commits = await commitsOfDocument(tracked, reach);
  return { branches, commits: commits.map(({ id, subject, author, time }) => ({ id, subject, author, time })) };
}

/** Only plain files, since a symbolic link may lead to a part of the repository that is not served. */
async function reachableTree(top: string, commit: string, reach: Reach): Promise<FileTree> {
  const tree = await commitTree(top, commit);
  const reachable = new Set((await tree.list()).filter((path) => reach.mayRead(join(top, path))));
  return {
    list: () => Promise.resolve([...reachable]),
    read: (paths) => tree.read(paths.filter((path) => reachable.has(path))),
  };
}

async function versionOf(file: string, revision: string, reach: Reach): Promise<CommittedVersion> {
  const top = await topOfRepository(dirname(file));
  const commit = await commitOf(top, revision);
  const [tree, { path, commits }] = await Promise.all([reachableTree(top, commit, reach), track(file, top, reach)]);
  // A branch may have the file under a name that it had earlier.
  const ownCommit = commits.filter(({ id }) => id === commit);
  const names = [...new Set([...ownCommit, { path }, ...commits].map((one) => one.path))];
  const [found] = await tree.read(names);
  if (!found) throw new Failure(`It has no ${basename(file)}.`);
  const [name, text] = found;
  if (typeof text !== 'string') throw new Failure(text.message);
  // A linked file that cannot be had is named by the comparison, as missing.
  const { source } = await readDocument(tree, name, text, () => undefined);
  const [fork, head] = await Promise.all([forkPoint(top, commit), commitOf(top, 'HEAD').catch(() => undefined)]);
  return { text, files: [...source.files], ...(fork !== commit && fork !== head && { forkPoint: fork }) };
}

export const isHistoryCall = (call: string): boolean =>
  [HISTORY_ROUTE, VERSION_ROUTE].some((route) => call.split('?')[0] === `GET ${route}`);

/** The body of the answer. Throws a `Failure` with the reason if there is none. */
export async function answerHistory(call: string, reach: Reach): Promise<DocumentHistory | CommittedVersion> {
  const query = new URLSearchParams(/\?.*/s.exec(call)?.[0]);
  const file = await reach.locate(query.get('path') ?? MAIN_FILE);
  if (!reach.mayRead(dirname(file))) throw new Failure('It is outside the served folder.');
  const answer = call.startsWith(`GET ${HISTORY_ROUTE}`)
    ? historyOf(file, reach)
    : versionOf(file, query.get('commit') ?? '', reach);
  return answer.catch((error: unknown) => {
    throw error instanceof Failure ? error : new Failure(whyGitFailed(error));
  });
}
