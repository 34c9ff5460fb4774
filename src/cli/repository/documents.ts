import { DOCUMENT_ENDING, isDocument } from '@core/document/file-names';
import { readWithLinks } from '@core/document/load-links';
import { detectFormat, read } from '@core/document/read';
import { linkedParts, linkPath, NO_FILES, type Reading } from '@core/model/reading';
import type { FileTree } from './file-tree';

export interface Documents {
  /** The text of each topology, fragment and config, in the order of their paths. */
  readonly texts: ReadonlyMap<string, string>;
  /** The files that have a document's ending but cannot be read, and why. */
  readonly unreadable: ReadonlyMap<string, Error>;
}

/** The documents of a tree, or only those whose paths are `wanted`. Nothing is parsed in full, so this is quick. */
export async function documentsIn(tree: FileTree, wanted: (path: string) => boolean = () => true): Promise<Documents> {
  const paths = (await tree.list()).filter((path) => DOCUMENT_ENDING.test(path) && wanted(path));
  const [texts, unreadable] = [new Map<string, string>(), new Map<string, Error>()];
  for (const [path, text] of await tree.read(paths)) {
    if (typeof text !== 'string') unreadable.set(path, text);
    else if (isDocument(path, text)) texts.set(path, text);
  }
  return { texts, unreadable };
}

const sourceOf = (path: string, text: string): Reading['source'] => ({
  format: detectFormat(path, text),
  text,
  files: NO_FILES,
});

/** The documents that stand on their own. The others are fragments, which have their meaning in what includes them. */
export function wholeDocuments(texts: Documents['texts']): string[] {
  const includes = new Map<string, string[]>();
  for (const [path, text] of texts) {
    const links = text.includes('include') ? linkedParts(read(sourceOf(path, text))) : [];
    includes.set(
      path,
      links.map((link) => linkPath(link, path)).filter((other) => texts.has(other)),
    );
  }
  const included = new Set([...includes.values()].flat());
  const standsAlone = (path: string): boolean =>
    !included.has(path) || read(sourceOf(path, texts.get(path) ?? '')).topology.root === 'topology';
  const wholes = new Set([...texts.keys()].filter(standsAlone));
  const covered = new Set<string>();
  // Of fragments that only include each other, the first stands for the circle.
  for (const path of [...wholes, ...texts.keys()]) {
    if (covered.has(path)) continue;
    wholes.add(path);
    const reached = new Set([path]);
    for (const next of reached)
      for (const other of includes.get(next) ?? []) if (!covered.has(other)) reached.add(other);
    for (const other of reached) covered.add(other);
  }
  return [...texts.keys()].filter((path) => wholes.has(path));
}

/** A document with all that it links or includes. A file that cannot be had is left to be found missing. */
export function readDocument(
  tree: FileTree,
  path: string,
  text: string,
  onUnreadable: (link: string, error: Error) => void,
): Promise<Reading> {
  return readWithLinks(sourceOf(path, text), async (links) => {
    const found = await tree.read(links.map((link) => linkPath(link, path)));
    const files = new Map<string, string>();
    for (const link of links) {
      const linked = found.get(linkPath(link, path));
      if (typeof linked === 'string') files.set(link, linked);
      else if (linked) onUnreadable(link, linked);
    }
    return files;
  });
}
