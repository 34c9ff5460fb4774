// Which documents differ between two versions of a repository, and which old one each new one comes from.
import { textsOf } from '@core/document/texts';
import { pairBy } from '@core/model/pairing';
import type { Reading } from '@core/model/reading';
import { documentsIn, readDocument, wholeDocuments, type Documents } from './repository/documents';
import type { FileTree } from './repository/file-tree';

export interface DocumentVersion {
  readonly path: string;
  readonly reading: Reading;
}

/** An added document has no old version, and a removed one no new. */
export interface ChangedDocument {
  readonly old?: DocumentVersion;
  readonly now?: DocumentVersion;
}

/** As in git, a file that keeps half of what it held was renamed. */
const LEAST_LIKENESS = 0.5;

const withLineFeeds = (text: string): string => text.replaceAll('\r\n', '\n');
const contentOf = ({ source }: Reading): string =>
  JSON.stringify([...textsOf(source)].map(([path, text]) => [path, withLineFeeds(text)]));

/** The names of nodes and the ends of edges, which also outlast a conversion. */
const traitsOf = ({ reading: { topology } }: DocumentVersion): Set<string> =>
  new Set([...topology.nodes.map(({ name }) => name), ...topology.edges.map(({ from, to }) => `${from}\n${to}`)]);

function renamesAmong(gone: DocumentVersion[], fresh: DocumentVersion[]): Map<DocumentVersion, DocumentVersion> {
  const origins = pairBy(fresh, gone, ({ reading }) => withLineFeeds(reading.source.text));
  const taken = new Set(origins.values());
  const olds = gone.filter((old) => !taken.has(old)).map((old) => ({ old, traits: traitsOf(old) }));
  const candidates = fresh
    .filter((now) => !origins.has(now))
    .flatMap((now) => {
      const own = [...traitsOf(now)];
      return olds.flatMap(({ old, traits }) => {
        const likeness = (2 * own.filter((trait) => traits.has(trait)).length) / (own.length + traits.size);
        return likeness >= LEAST_LIKENESS ? [{ old, now, likeness }] : [];
      });
    });
  for (const { old, now } of candidates.toSorted((a, b) => b.likeness - a.likeness)) {
    if (origins.has(now) || taken.has(old)) continue;
    origins.set(now, old);
    taken.add(old);
  }
  return origins;
}

export interface TreeVersion {
  readonly tree: FileTree;
  readonly documents: Documents;
}

export const versionOf = async (tree: FileTree): Promise<TreeVersion> => ({ tree, documents: await documentsIn(tree) });

/**
 * The documents whose text differs, or that of a file that they include or link, in the order of their paths. A rename
 * counts if either of its paths is `wanted`.
 */
export async function changedDocuments(
  before: TreeVersion,
  after: TreeVersion,
  wanted: (path: string) => boolean,
): Promise<ChangedDocument[]> {
  async function load({ tree, documents }: TreeVersion, path: string): Promise<DocumentVersion | undefined> {
    const text = documents.texts.get(path);
    // A link that cannot be read is missing, which the comparison says in a caveat.
    return text === undefined ? undefined : { path, reading: await readDocument(tree, path, text, () => undefined) };
  }
  const changed: ChangedDocument[] = [];
  const [gone, fresh]: [DocumentVersion[], DocumentVersion[]] = [[], []];
  for (const path of new Set([before, after].flatMap(({ documents }) => wholeDocuments(documents.texts)))) {
    const isInBoth = [before, after].every(({ documents }) => documents.texts.has(path));
    if ((isInBoth && !wanted(path)) || after.documents.unreadable.has(path)) continue;
    const [old, now] = await Promise.all([load(before, path), load(after, path)]);
    if (old && now && contentOf(old.reading) !== contentOf(now.reading)) changed.push({ old, now });
    if (old && !now) gone.push(old);
    if (now && !old) fresh.push(now);
  }
  const origins = renamesAmong(gone, fresh);
  const renamed = new Set(origins.values());
  const pathOf = ({ old, now }: ChangedDocument): string => (now ?? old)?.path ?? '';
  return [
    ...changed,
    ...fresh.map((now): ChangedDocument => ({ old: origins.get(now), now })),
    ...gone.filter((old) => !renamed.has(old)).map((old): ChangedDocument => ({ old })),
  ]
    .filter(({ old, now }) => [old, now].some((version) => version && wanted(version.path)))
    .toSorted((a, b) => (pathOf(a) < pathOf(b) ? -1 : 1));
}
