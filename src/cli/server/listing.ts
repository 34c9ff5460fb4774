import { isDocument } from '@core/document/file-names';
import type { ListedDocument } from '@core/document/served';
import { sideFilesAmong } from '@core/model/side-files';
import { reasonFor } from '../disk';
import { commitTree } from '../repository/commit-tree';
import { diskTree } from '../repository/disk-tree';
import { documentsIn } from '../repository/documents';
import { commitOf, gitRecords } from '../repository/git';

/** Git may convert line ends between the work tree and a commit. */
const withLineFeeds = (text: string): string => text.replaceAll('\r\n', '\n');

/** Empty outside a repository, and for the files of another repository inside this one. */
async function changesAmong(
  folder: string,
  texts: ReadonlyMap<string, string>,
): Promise<Map<string, ListedDocument['change']>> {
  const [known, head] = await Promise.all([
    gitRecords(folder, 'ls-files', '-z', '--cached', '--others', '--exclude-standard').catch(() => []),
    commitOf(folder, 'HEAD').catch(() => undefined),
  ]);
  const paths = known.filter((path) => texts.has(path));
  const committed = head === undefined ? undefined : await (await commitTree(folder, head)).read(paths);
  return new Map(
    paths.map((path) => {
      const old = committed?.get(path);
      const isSame = typeof old === 'string' && withLineFeeds(old) === withLineFeeds(texts.get(path) ?? '');
      return [path, old === undefined ? 'added' : isSame ? undefined : 'changed'];
    }),
  );
}

/** The topologies, fragments and configs below a folder, in the order of their paths. */
export async function listDocuments(folder: string): Promise<ListedDocument[]> {
  const tree = diskTree(folder);
  const paths = new Set(await tree.list());
  const { texts, unreadable } = await documentsIn({ ...tree, list: async () => [...paths] });
  const changes = await changesAmong(folder, texts);
  return [
    ...[...texts].map(([path, text]) => ({
      path,
      text,
      sideFiles: sideFilesAmong(paths, path),
      change: changes.get(path),
    })),
    // Without its text, only the ending can tell that a file is ours.
    ...[...unreadable]
      .filter(([path]) => isDocument(path, ''))
      .map(([path, error]) => ({ path, text: null, withheld: reasonFor(error) })),
  ].toSorted((a, b) => (a.path < b.path ? -1 : 1));
}
