import { isQuoted } from '../../../model/condition';
import { entryAt, textAt } from '../../../model/entries';
import { rowAmong } from '../../../model/vocabulary';
import type { Row } from '../../../model/rows';
import { readsAsScalar } from '../syntax/values';
import type { Spelled } from './spell';
import { indentLines, type Style } from './style';

const SECRET = /^(?:secret|sensitive|encrypted) "/;
const BARE_ITEM = /^[\w.*:@-]+$|^\w+\("[^"]*"\)$/;

export function printScalar({ value, quoted }: Spelled, row: Row | undefined): string {
  const text = String(value);
  const wantsQuotes = !SECRET.test(text) && (quoted ?? row?.type === 'string');
  const isSafeBare = readsAsScalar(text) && !isQuoted(text) && (quoted === false || !/[{}]/.test(text));
  return wantsQuotes || (!isSafeBare && !SECRET.test(text)) ? `"${text}"` : text;
}

export const printListItem = (item: string, quoted = false): string =>
  BARE_ITEM.test(item) && !(quoted && !item.includes('"')) ? item : `"${item}"`;

export const printList = (items: readonly string[]): string =>
  `[${items.map((item) => printListItem(item)).join(', ')}]`;

/** A `prompt` is a block, except where it is the path of a file. */
export function isPromptBlock({ key, value, quoted, schemaField }: Spelled): boolean {
  return (
    key === 'prompt' && !schemaField && typeof value === 'string' && (quoted === undefined || value.includes('\n'))
  );
}

export function printPrompt(text: string, { unit }: Style, comment = ''): string[] {
  return [`{${comment}`, ...(text === '' ? [] : indentLines(text.split('\n'), unit)), '}'];
}

export function printFieldHead(
  { key, schemaField, entries }: Spelled,
  optionalOnKey: boolean,
): { key: string; mark: string } {
  const name = /^[\p{L}\p{N}_$][\p{L}\p{N}_$.@/-]*$/u.test(key) ? key : `"${key}"`;
  if (!schemaField?.optional) return { key: name, mark: '' };
  return optionalOnKey || entries ? { key: `${name}?`, mark: '' } : { key: name, mark: '? ' };
}

export function printImport({ name, entries = [] }: Spelled, style: Style, form: 'as' | 'from' = 'as'): string[] {
  const source = textAt(entries, 'source') ?? '';
  const hash = textAt(entries, 'sha256');
  const parameters = entryAt(entries, 'with');
  const head = form === 'as' ? `import "${source}" as ${name}` : `import ${name} from "${source}"`;
  const lines = parameters ? printEntry({ ...parameters, key: `${head} with` }, style, []) : [head];
  return hash === undefined ? lines : lines.with(-1, `${lines.at(-1)} sha256${form === 'as' ? ':' : ''} "${hash}"`);
}

function printHead(entry: Spelled, style: Style, row: Row | undefined): string {
  const { key, name, value } = entry;
  if (entry.schemaField) {
    const head = printFieldHead(entry, style.optionalOnKey);
    return `${head.key}:${value === undefined ? '' : ` ${head.mark}${String(value)}`}`;
  }
  if (value === undefined) return name === undefined ? key : `${key} ${name}`;
  return `${key}: ${typeof value === 'string' ? printScalar(entry, row) : printList(value)}`;
}

/** The lines of a new entry. `rows` are those of the block that it stands in. */
export function printEntry(entry: Spelled, style: Style, rows: readonly Row[]): string[] {
  if (entry.key === 'import' && entry.name !== undefined) return printImport(entry, style);
  if (entry.key === 'include' && entry.name !== undefined) return [`include "${entry.name}"`];
  if (isPromptBlock(entry)) {
    const [open, ...rest] = printPrompt(String(entry.value), style);
    return [`prompt ${open}`, ...rest];
  }
  const row = rowAmong(rows, entry.key);
  const head = printHead(entry, style, row);
  if (!entry.entries) return [head];
  return printBlock(
    head,
    entry.entries.flatMap((inner) => printEntry(inner, style, row?.rows ?? [])),
    style,
  );
}

export function printBlock(head: string, lines: readonly string[], { unit }: Style): string[] {
  return [`${head} {`, ...indentLines(lines, unit), '}'];
}
