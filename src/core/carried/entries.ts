import { isQuoted } from '../model/condition';
import { entryFor } from '../model/entries';
import { isJsonArray, isJsonObject, member, membersOf, objectFrom, type Json } from '../model/json';
import type { Entry } from '../model/model';
import { defined, stringIn } from './json';

const [BARE, BLOCK] = ['=', '|'];

/** A prompt is a block. Elsewhere text with spaces counts as quoted, and a single word as bare. */
const usualQuoting = (key: string, text: string): boolean | undefined =>
  key === 'prompt' ? undefined : text === '' || /\s/.test(text);

/** `"word"`, `=two words` and `|block` mark another spelling, or a text that would look like such a mark. */
function encodeValue({ key, value, quoted }: Entry): Json | undefined {
  if (typeof value !== 'string') return value;
  const quoting = quoted ?? usualQuoting(key, value);
  const looksMarked = isQuoted(value) || value.startsWith(BARE) || value.startsWith(BLOCK);
  if (quoting === usualQuoting(key, value) && !looksMarked) return value;
  return quoting ? `"${value}"` : (quoting === false ? BARE : BLOCK) + value;
}

function decodeContent(key: string, content: Json | undefined): Omit<Entry, 'key'> {
  if (content === undefined || content === null) return {};
  if (isJsonObject(content)) return { entries: decodeEntries(content) };
  if (isJsonArray(content)) return { value: content.filter((item) => typeof item === 'string') };
  const text = String(content);
  if (text.startsWith(BARE)) return { value: text.slice(1), quoted: false };
  if (text.startsWith(BLOCK)) return { value: text.slice(1) };
  return isQuoted(text) ? { value: text.slice(1, -1), quoted: true } : { value: text, quoted: usualQuoting(key, text) };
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
  return objectFrom([...members]);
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
    return membersOf(encoded).map(([id, content]) => ({ ...entryFor(id), ...decodeContent(id, content) }));
  }
  return (isJsonArray(encoded) ? encoded : []).flatMap((record) => {
    const [key, name, fields] = [stringIn(record, 'key'), stringIn(record, 'name'), member(record, 'fields')];
    if (key === undefined) return [];
    const block = fields === undefined ? {} : { entries: decodeEntries(fields) };
    return [{ key, ...(name !== undefined && { name }), ...decodeContent(key, member(record, 'value')), ...block }];
  });
}

export const encodeUnlessEmpty = (entries: readonly Entry[]): Json | undefined =>
  entries.length > 0 ? encodeEntries(entries) : undefined;
