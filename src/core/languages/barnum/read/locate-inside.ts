// Places inside a JSON Schema or a string, which are finer than a `Place` can say.
import type { SchemaAddress } from '../../../model/schema/targets';
import { slice, type Span } from '../../../base/text/edit';
import { SCHEMA_SLOTS } from '../../../model/outputs';
import type { Reading } from '../../../model/reading';
import { treeOf } from '.';
import { childAt, type Child, type JsonNode } from '../../../model/json5/tree';

const membersByStart = new WeakMap<Reading, Map<number, Child>>();

/** The members that hold a schema, by the offset at which they start. */
function schemaMembers(reading: Reading): Map<number, Child> {
  const cached = membersByStart.get(reading);
  if (cached) return cached;
  const members = new Map<number, Child>();
  const tree = treeOf(reading);
  const pending: JsonNode[] = tree ? [tree.root] : [];
  for (const node of pending) {
    for (const child of node.children ?? []) {
      if (/^(value_schema|outputs|outputSchema)$/.test(child.key?.name ?? '')) members.set(child.from, child);
      else pending.push(child.node);
    }
  }
  membersByStart.set(reading, members);
  return members;
}

/** Where a part of a step's schema is written. Undefined for a schema that is linked, or has no such part. */
export function locateInSchema(
  reading: Reading,
  { key, slot, path }: SchemaAddress,
): { key?: Span; value: Span } | undefined {
  if (!slot || reading.source.format !== 'barnum') return undefined;
  const root = schemaMembers(reading).get(reading.locate({ key, path: [SCHEMA_SLOTS[slot]], part: 'whole' }).from);
  const child = path.length === 0 ? root : childAt(root?.node, ...path);
  return child && { key: child.key, value: child.node };
}

/** Where parts of a step's inline instructions are written. They are found by counting, since escapes shift offsets. */
export function instructionLocator(reading: Reading, key: string, text: string): (part: Span) => Span | undefined {
  const literal = reading.locate({ key, path: ['prompt'] });
  const offsets = new Map<string, Map<number, number>>();
  const startsOf = (whole: string, word: string): number[] => {
    let at = -word.length;
    return whole
      .split(word)
      .slice(0, -1)
      .map((before) => (at += before.length + word.length));
  };
  return (part) => {
    const word = slice(text, part);
    if (!offsets.has(word)) {
      const [written, meant] = [startsOf(slice(reading.source.text, literal), word), startsOf(text, word)];
      offsets.set(
        word,
        new Map(written.length === meant.length ? meant.map((at, index) => [at, written[index] ?? 0]) : []),
      );
    }
    const at = word === '' ? undefined : offsets.get(word)?.get(part.from);
    return at === undefined ? undefined : { from: literal.from + at, to: literal.from + at + word.length };
  };
}
