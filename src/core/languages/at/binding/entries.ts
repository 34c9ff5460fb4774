import { slice } from '../../../base/text/edit';
import { isQuoted } from '../../../model/condition';
import { objectSchema, type SchemaField } from '../../../model/fields';
import type { JsonObject, JsonSchema } from '../../../model/json';
import type { Entry, EntryValue } from '../../../model/model';
import { readType, type TypeContext } from './schema-types';
import { promptText } from '../syntax/prompt';
import type { Body, EntryItem, ImportItem, Item, Value } from '../syntax/tree';

export const unquote = (text: string): string => (isQuoted(text) ? text.slice(1, -1) : text);

export const entryItems = (body: Body | undefined): EntryItem[] =>
  body?.items.filter((item) => item.type === 'entry') ?? [];

export function fieldEntry(key: string, value: Value): Entry & { value: EntryValue } {
  if (value.type === 'list') return { key, value: value.items.map((item) => unquote(item.text)) };
  if (value.type === 'prompt') return { key, value: promptText(value.text) };
  return { key, value: unquote(value.text), quoted: isQuoted(value.text) };
}

function importEntry(text: string, { alias, source, sha256, parameters }: ImportItem): Entry {
  const entries: Entry[] = source.text === '""' ? [] : [{ key: 'source', value: unquote(source.text) }];
  if (parameters) entries.push({ key: 'with', entries: entriesOf(text, parameters.body) });
  if (sha256) entries.push({ key: 'sha256', value: unquote(sha256.text) });
  return { key: 'import', name: alias.text, entries };
}

/** What an item means when nothing more is known of it. A stray item, or a field with no value, means nothing. */
export function entryOf(text: string, item: Item): Entry | undefined {
  switch (item.type) {
    case 'stray':
      return undefined;
    case 'flow':
      return { key: slice(text, item).replace(/\s+/g, ' ') };
    case 'include':
      return { key: 'include', name: unquote(item.path.text) };
    case 'import':
      return importEntry(text, item);
    case 'entry':
      if (!item.value && !item.body) return undefined;
      if (item.value && !item.body && !item.name) return fieldEntry(item.key.text, item.value);
      return {
        key: item.key.text,
        ...(item.name && { name: item.name.text }),
        ...(item.value && fieldEntry(item.key.text, item.value)),
        ...(item.body && { entries: entriesOf(text, item.body) }),
      };
  }
}

export function entriesOf(text: string, body: Body | undefined): Entry[] {
  return body?.items.map((item) => entryOf(text, item)).filter((entry) => entry !== undefined) ?? [];
}

export const fieldName = ({ key: { text } }: EntryItem): string =>
  unquote(text.endsWith('?') ? text.slice(0, -1) : text);

/** The type of a schema field without the `?` that may stand before or after it. */
export function typeText(item: EntryItem): { text: string; optional: boolean } {
  const written = item.value?.type === 'scalar' ? item.value.text : '';
  const text = written.replace(/^\?\s*|\?$/g, '');
  return { text, optional: text !== written || item.key.text.endsWith('?') };
}

function fieldOf(source: string, item: EntryItem, context: TypeContext): SchemaField[] {
  const { text, optional } = typeText(item);
  const holding = (schema: JsonSchema): SchemaField[] => [{ name: fieldName(item), required: !optional, schema }];
  if (item.body) return holding(schemaOf(source, item.body, context));
  if (!item.value) return [];
  return holding(readType(item.value.type === 'scalar' ? text : slice(source, item.value), context));
}

export function schemaOf(text: string, body: Body | undefined, context: TypeContext): JsonObject {
  return objectSchema(entryItems(body).flatMap((item) => fieldOf(text, item, context)));
}
