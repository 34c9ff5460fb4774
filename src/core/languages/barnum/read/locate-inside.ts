// Places inside a JSON Schema, which are finer than a `Place` can say.
import type { SchemaAddress } from '../../../model/schema/targets';
import { nodeAt } from '../../../model/lookup';
import { linkPath, type SchemaSpans, type Source } from '../../../model/reading';
import { SCHEMA_SLOTS } from '../../../model/outputs';
import { childAt, isTree, type Child, type JsonNode } from '../../../model/json5/tree';
import { memoizeWeak } from '../../../base/memoize';
import type { BarnumDocument } from '../document';
import { parseLinked } from '../document/links';
import { locate, schemaRecord } from './locate';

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

function locateInLinked(files: Source['files'], file: string, path: SchemaAddress['path']): SchemaSpans | undefined {
  const tree = parseLinked(files, files.get(file) ?? '');
  if (!isTree(tree)) return undefined;
  const child = childAt(tree.root, ...path);
  return path.length === 0 ? undefined : child && { file, key: child.key, value: child.node };
}

/** Where a part of a schema is written. Undefined for a schema that has no such part. */
export function locateInSchema(document: BarnumDocument, { key, slot, path }: SchemaAddress): SchemaSpans | undefined {
  const link = slot === 'inputSchema' ? nodeAt(document.topology, key)?.inputLink : undefined;
  if (link !== undefined) return locateInLinked(document.source.files, linkPath(link), path);
  const root = slot
    ? schemaMembers(document.tree.root).get(locate(document, { key, path: [SCHEMA_SLOTS[slot]], part: 'whole' }).from)
    : childAt(schemaRecord(document, key), 'schema');
  const child = path.length === 0 ? root : childAt(root?.node, ...path);
  return child && { key: child.key, value: child.node };
}
