import type { SchemaTarget } from '../../model/schema/targets';
import { applyEdits, replace, slice, type Span } from '../../base/text/edit';
import { indentAt, lineBreakOf } from '../../base/text/lines';
import { SCHEMA_SLOTS } from '../../model/outputs';
import { syntaxErrors, type Reading } from '../../model/reading';
import { readIn } from '../../model/read';
import { entryItems } from './binding/entries';
import { isAtReading } from './read';
import { indentLines } from './write/style';

export interface TextFault {
  readonly message: string;
  readonly span: Span;
}

/** What stands between the braces of a schema's block, if the main text has one. */
function bodySpan(reading: Reading, { key, slot }: SchemaTarget): Span | undefined {
  const owner = isAtReading(reading) ? reading.binding.blocks.get(key) : undefined;
  const block = slot
    ? entryItems(owner?.body).find((item) => item.key.text === SCHEMA_SLOTS[slot] && item.body)
    : owner;
  const { text } = reading.source;
  return block?.body && text[block.to - 1] === '}'
    ? { from: text.indexOf('{', block.from) + 1, to: block.to - 1 }
    : undefined;
}

function indentsOf(text: string, body: Span): { inner: string; outer: string } {
  const outer = indentAt(text, body.from);
  return { outer, inner: /\n([ \t]*)\S/.exec(slice(text, body))?.[1] ?? `${outer}  ` };
}

/** The fields of a schema as the user wrote them, comments included, without their indentation. */
export function blockText(reading: Reading, target: SchemaTarget): string | undefined {
  const body = bodySpan(reading, target);
  if (!body) return undefined;
  const { inner } = indentsOf(reading.source.text, body);
  const lines = slice(reading.source.text, body).split(/\r?\n/);
  return lines
    .map((line) => (line.startsWith(inner) ? line.slice(inner.length) : line))
    .join('\n')
    .trim();
}

/** The document with `typed` as the fields of the schema, or what is wrong with it, at its place in `typed`. */
export function withBlockText(reading: Reading, target: SchemaTarget, typed: string): Reading | TextFault[] {
  const wholly = (message: string): TextFault[] => [{ message, span: { from: 0, to: typed.length } }];
  const body = bodySpan(reading, target);
  if (!body) return wholly('The schema no longer has a block in this file.');
  const { text } = reading.source;
  const { inner, outer } = indentsOf(text, body);
  const indented = indentLines(typed.trimEnd().split('\n'), inner);
  const lineBreak = lineBreakOf(text);
  const insert = ['', ...(typed.trim() === '' ? [] : indented), outer].join(lineBreak);
  const next = readIn(reading.topology.language, {
    ...reading.source,
    text: applyEdits(text, [replace(body, insert)]),
  });

  const offsetInTyped = (offset: number): number => {
    const before = insert.slice(lineBreak.length, Math.max(lineBreak.length, offset - body.from)).split(lineBreak);
    return Math.min(typed.length, before.map((line) => line.slice(inner.length)).join('\n').length);
  };

  const nextBody = bodySpan(next, target);
  const isInside = ({ from }: Span): boolean => from >= body.from && from <= body.from + insert.length;
  const faults = next.findings
    .filter(({ rule, span }) => rule === 'limit' || (rule === 'syntax' && isInside(span)))
    .map(({ message, span }) => ({ message, span: { from: offsetInTyped(span.from), to: offsetInTyped(span.to) } }));
  if (faults.length > 0) return faults;
  const isContained =
    nextBody?.to === body.from + insert.length && syntaxErrors(next).length <= syntaxErrors(reading).length;
  return isContained ? next : wholly('The braces do not pair up.');
}
