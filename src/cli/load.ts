import { realpath } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { readWithLinks } from '@core/document/load-links';
import { detectFormat } from '@core/document/read';
import { NO_FILES, type Reading } from '@core/model/reading';
import { explained, readPlainFile, readText, reasonFor } from './disk';
import { asLines, reportingFailure, type Terminal } from './terminal';

export const readNamedFile = (file: string): Promise<string> => explained(`Cannot read ${file}`, readText(file));

/** Reads a file with all that it links or includes. A link that cannot be read is left to be found missing. */
export async function load(file: string, terminal: Terminal): Promise<Reading> {
  const text = await readNamedFile(file);
  // As in Barnum, links start from where the file really is.
  const folder = dirname(await realpath(file).catch(() => file));
  return withLinks(file, text, terminal, (link) => readPlainFile(resolve(folder, link)));
}

export const unreadableLink = (file: string, link: string, error: unknown): string =>
  asLines([`Cannot read ${link}, which ${file} links. ${reasonFor(error)}`]);

/** `readLink` gives null for a file that is not there. */
export async function withLinks(
  file: string,
  text: string,
  terminal: Terminal,
  readLink: (link: string) => Promise<string | null>,
): Promise<Reading> {
  return readWithLinks({ format: detectFormat(file, text), text, files: NO_FILES }, async (links) => {
    const files = new Map<string, string>();
    for (const link of links) {
      try {
        const linked = await readLink(link);
        if (linked !== null) files.set(link, linked);
      } catch (error) {
        terminal.err(unreadableLink(file, link, error));
      }
    }
    return files;
  });
}

/** Reports each file that cannot be read and goes on with the rest. */
export async function loadEach<T>(
  files: readonly string[],
  terminal: Terminal,
  digest: (file: string, reading: Reading) => T,
): Promise<{ results: T[]; allRead: boolean }> {
  const results: T[] = [];
  for (const file of files) {
    const reading = await reportingFailure(terminal, load(file, terminal));
    if (reading) results.push(digest(file, reading));
  }
  return { results, allRead: results.length === files.length };
}
