import { isQuoted } from '../../topology/condition';
import { entryFor } from '../../topology/entries';
import { isJsonArray, isJsonObject, member, type Json } from '../../topology/json';
import type { Entry } from '../../topology/model';
import { defined, stringIn } from './json';

const BARE_MARK = '=';
const quotedByDefault = (text: string): boolean => text === '' || /\s/.test(text);

/** Text with spaces counts as quoted and a single word as bare. `"word"` and `=two words` mark the exceptions. */
function encodeScalar(text: string, quoted = quotedByDefault(text)): string {
  if (quoted === quotedByDefault(text) && !isQuoted(text) && !text.startsWith(BARE_MARK)) return text;
  return quoted ? `"${text}"` : BARE_MARK + text;
}

function decodeContent(content: Json | undefined): Omit<Entry, 'key'> {
  if (content === undefined || content === null) return {};
  if (isJsonObject(content)) return { entries: decodeEntries(content) };
  if (isJsonArray(content)) return { value: content.filter((item) => typeof item === 'string') };
  const text = String(content);
  if (text.startsWith(BARE_MARK)) return { value: text.slice(1), quoted: false };
  return isQuoted(text) ? { value: text.slice(1, -1), quoted: true } : { value: text, quoted: quotedByDefault(text) };
}

function encodeValue({ key, value, quoted }: Entry): Json | undefined {
  return typeof value === 'string' ? encodeScalar(value, key === 'prompt' ? undefined : quoted) : value;
}

/** An object by entry id where that says everything; otherwise (repeats, a field with a block) a list of records. */
export function encodeEntries(entries: readonly Entry[]): Json {
  const members = new Map<string, Json>();
  for (const entry of entries) {
    const inner = entry.entries && encodeEntries(entry.entries);
    const id = entry.name === undefined ? entry.key : `${entry.key} ${entry.name}`;
    const fits =
      !/ |^\d+$/.test(entry.key) && (inner === undefined || (isJsonObject(inner) && entry.value === undefined));
    if (!fits || members.has(id)) return entries.map(encodeRecord);
    members.set(id, inner ?? encodeValue(entry) ?? null);
  }
  return Object.fromEntries(members);
}

function encodeRecord(entry: Entry): Json {
  return defined({
    key: entry.key,
    name: entry.name,
    value: encodeValue(entry),
    fields: entry.entries?.map(encodeRecord),
  });
}

export function decodeEntries(encoded: Json | undefined): Entry[] {
  if (isJsonObject(encoded)) {
    return Object.entries(encoded).map(([id, content]) => ({ ...entryFor(id), ...decodeContent(content) }));
  }
  return (isJsonArray(encoded) ? encoded : []).flatMap((record) => {
    const [key, name, fields] = [stringIn(record, 'key'), stringIn(record, 'name'), member(record, 'fields')];
    if (key === undefined) return [];
    const block = fields === undefined ? {} : { entries: decodeEntries(fields) };
    return [{ key, ...(name !== undefined && { name }), ...decodeContent(member(record, 'value')), ...block }];
  });
}

export const encodeUnlessEmpty = (entries: readonly Entry[]): Json | undefined =>
  entries.length > 0 ? encodeEntries(entries) : undefined;
