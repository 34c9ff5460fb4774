import { bareSpan } from '../../../base/text/edit';
import type { ReaderFinding } from '../../../model/finding';
import { DOCUMENT } from '../../../model/model';
import { importedFile, type Source } from '../../../model/reading';
import type { Binding } from '../binding/bind';
import { unquote } from '../binding/entries';

/** The files that the main text imports, and a finding for each that is missing. Packages are not looked for. */
export function resolveImports(main: Binding, files: Source['files']): { files: string[]; findings: ReaderFinding[] } {
  const imports = main.sections.flatMap((item) => {
    const file = item.type === 'import' ? importedFile(unquote(item.source.text)) : undefined;
    return item.type === 'import' && file !== undefined ? [{ file, path: item.source }] : [];
  });
  return {
    files: [...new Set(imports.map(({ file }) => file))],
    findings: imports
      .filter(({ file }) => !files.has(file))
      .map(({ path }) => ({
        rule: 'missing-import',
        code: 'V8',
        severity: 'error',
        message: `The imported file "${unquote(path.text)}" is missing.`,
        span: bareSpan(path),
        key: DOCUMENT,
      })),
  };
}
