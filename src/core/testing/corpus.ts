import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

const CORPUS = resolve(process.env.CORPUS_DIR ?? '../shared/corpus');

export const hasCorpus = existsSync(CORPUS);
if (!hasCorpus && process.env.REQUIRE_CORPUS) throw new Error(`The corpus is required, but ${CORPUS} does not exist.`);
if (!hasCorpus) console.warn(`Tests that read the corpus are skipped: ${CORPUS} does not exist.`);

export const corpusPath = (path: string) => join(CORPUS, path);
export const corpusText = (path: string) => readFileSync(corpusPath(path), 'utf8');

/** The entries of a JSON list; none without the corpus. */
export const corpusCases = (path: string) => (hasCorpus ? JSON.parse(corpusText(path)) : []);

/** The corpus paths of the files below `folder` that match; none without the corpus. */
export function corpusFiles(folder: string, pattern: RegExp): string[] {
  if (!hasCorpus) return [];
  const names = readdirSync(corpusPath(folder), { recursive: true, encoding: 'utf8' });
  return names
    .filter((name) => pattern.test(name))
    .map((name) => `${folder}/${name}`)
    .toSorted();
}
