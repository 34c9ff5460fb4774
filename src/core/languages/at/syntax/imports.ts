import type { Scanner } from './scanner';
import type { EntryItem, ImportItem, IncludeItem, Token } from './tree';

const PATH = /"[^"\r\n]*"|[^\s{}"]+/y;
const ALIAS = /[\w-]+/y;

function takeAfter(scanner: Scanner, before: RegExp, pattern: RegExp): Token | undefined {
  return scanner.take(before) && scanner.take(pattern);
}

export function parseInclude(scanner: Scanner): IncludeItem | undefined {
  const from = scanner.at;
  const path = takeAfter(scanner, /include[ \t]+/y, PATH);
  if (path) return { type: 'include', from, to: path.to, path };
  scanner.backTo(from);
  return undefined;
}

function parseImportHead(scanner: Scanner): Pick<ImportItem, 'form' | 'alias' | 'source'> | undefined {
  const first = takeAfter(scanner, /import[ \t]+/y, PATH);
  if (!first) return undefined;
  const alias = takeAfter(scanner, /[ \t]+as[ \t]+/y, ALIAS);
  if (alias) return { form: 'as', alias, source: first };
  const source = takeAfter(scanner, /[ \t]+from[ \t]+/y, PATH);
  return source && { form: 'from', alias: first, source };
}

export function parseImport(scanner: Scanner, parseBlock: () => EntryItem | undefined): ImportItem | undefined {
  const from = scanner.at;
  const head = parseImportHead(scanner);
  if (!head) {
    scanner.backTo(from);
    return undefined;
  }
  let sha256: Token | undefined;
  let parameters: EntryItem | undefined;
  for (;;) {
    if (!parameters && scanner.skipTriviaBefore(/with[ \t]*\{/y)) parameters = parseBlock();
    else if (!sha256 && scanner.skipTriviaBefore(/sha256[ \t:]+(?:"[^"\r\n]*"|\w)/y))
      sha256 = takeAfter(scanner, /sha256[ \t:]+/y, PATH);
    else return { type: 'import', from, to: scanner.at, ...head, sha256, parameters };
  }
}
