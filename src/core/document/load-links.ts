import type { Reading, Source } from '../model/reading';
import { read } from './read';
import type { Texts } from './texts';

/**
 * Reads a source with all that it links, also by way of other linked files. `fetchFiles` is asked for each missing
 * file once, and leaves out those that it cannot have.
 */
export async function readWithLinks(
  source: Source,
  fetchFiles: (links: readonly string[]) => Promise<Texts>,
): Promise<Reading> {
  const asked = new Set(source.files.keys());
  let reading = read(source);
  for (;;) {
    const links = [...new Set(reading.links)].filter((link) => !asked.has(link));
    for (const link of links) asked.add(link);
    const found = links.length > 0 ? await fetchFiles(links) : undefined;
    if (!found?.size) return reading;
    reading = read({ ...source, files: new Map([...reading.source.files, ...found]) });
  }
}
