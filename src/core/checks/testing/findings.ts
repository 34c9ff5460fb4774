import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isRefusal } from '../../model/command';
import { detectFormat, read } from '../../document/read';
import { NO_FILES, type Reading } from '../../model/reading';
import { corpusCases, corpusFiles, corpusPath, corpusText } from '../../testing/corpus';
import { applyFix } from '../../document/apply-fix';
import type { Fix } from '../../model/finding';

export function readCorpusFile(path: string) {
  const source = { format: detectFormat(path, ''), text: corpusText(path), files: NO_FILES };
  const beside = (link: string) => join(dirname(path), link);
  const links = read(source).links.filter((link) => existsSync(corpusPath(beside(link))));
  return read({ ...source, files: new Map(links.map((link) => [link, corpusText(beside(link))])) });
}

/** The 518 entries that the compiler's results are recorded for. */
export function atCorpus(): { id: string; reading: Reading }[] {
  const cases = [...corpusCases('at/cases.json'), ...corpusCases('at/rule-cases.json')];
  return [
    ...corpusFiles('at/files', /\.at$/).map((path) => ({ id: path.split('/').at(-1)!, reading: readCorpusFile(path) })),
    ...cases.map(({ id, source }) => ({ id, reading: read({ format: 'at', text: source, files: NO_FILES }) })),
  ];
}

export function fixed(reading: Reading, fix: Fix) {
  const result = applyFix(reading, fix);
  if (isRefusal(result)) throw new Error(`"${fix.title}" was refused: ${result.refusal}`);
  return result.reading;
}
