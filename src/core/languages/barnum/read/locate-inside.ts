// Places inside a JSON Schema, which are finer than a `Place` can say.
import type { SchemaAddress } from '../../../model/schema/targets';
import type { Span } from '../../../base/text/edit';
import { SCHEMA_SLOTS } from '../../../model/outputs';
import { childAt, type Child, type JsonNode } from '../../../model/json5/tree';
import { memoizeWeak } from '../../../base/memoize';
import type { BarnumDocument } from '../document';
import { locate } from './locate';

/** The members that hold a schema, by the offset at which they start. */
const schemaMembers = memoizeWeak((root: JsonNode) => {
  const members = new Map<number, Child>();
  const pending = [root];
  for (const node of pending) {
    for (const child of node.children ?? []) {
      if (/^(value_schema|outputs|outputSchema)$/.test(child.key?.name ?? '')) members.set(child.from, child);
      else pending.push(child.node);
    }
  }
  return members;
});

/** Where a part of a step's schema is written. Undefined for a schema that is linked, or has no such part. */
export function locateInSchema(
  document: BarnumDocument,
  { key, slot, path }: SchemaAddress,
): { key?: Span; value: Span } | undefined {
  if (!slot) return undefined;
  const start = locate(document, { key, path: [SCHEMA_SLOTS[slot]], part: 'whole' }).from;
  const root = schemaMembers(document.tree.root).get(start);
  const child = path.length === 0 ? root : childAt(root?.node, ...path);
  return child && { key: child.key, value: child.node };
}
