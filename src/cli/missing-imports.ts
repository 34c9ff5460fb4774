import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { visitsIn } from '@core/meaning/blocks';
import { textAt } from '@core/model/entries';
import type { Finding } from '@core/model/finding';
import { linkPath, type Reading } from '@core/model/reading';
import { pathOf } from './findings';

function isFile(path: string): boolean {
  try {
    return statSync(resolve(path)).isFile();
  } catch {
    return false;
  }
}

/** No reader opens an imported file, so only the disk can tell that it is not there. */
export function missingImports(file: string, reading: Reading): Finding[] {
  return [...visitsIn(reading.topology, 'document')].flatMap(({ entry, at }): Finding[] => {
    const source = entry.key === 'import' && entry.file === undefined ? textAt(entry.entries ?? [], 'source') : '';
    if (!source || !/^\.\.?\//.test(source) || isFile(pathOf(file, linkPath(source)))) return [];
    const span = reading.locate({ ...at, path: [...at.path, 'source'] });
    const message = `The imported file "${source}" is missing.`;
    return [{ rule: 'missing-link', code: 'V8', severity: 'error', message, span, key: at.key }];
  });
}
