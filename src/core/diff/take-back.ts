import { listed } from '../base/text/wording';
import { removeElements, renameNode, replaceNode } from '../commands/nodes';
import { removeSchema, renameSchema } from '../commands/schemas';
import { isRefusal, refuse, type Command } from '../model/command';
import { entryAt, updateEntry, type EntryPath } from '../model/entries';
import { fieldsOf } from '../model/fields';
import { asArray, asObject, isJsonObject, member, merged, without, type JsonSchema } from '../model/json';
import { freshKey } from '../model/keys';
import { edgeAt, nodeAt, nodeNamed, schemaAt } from '../model/lookup';
import type { Edge, Entry, Topology, TopologyNode } from '../model/model';
import { SCHEMA_SLOT_NAMES, SCHEMA_SLOTS } from '../model/outputs';
import { IGNORED } from './align';
import type { Change } from './change';
import type { Comparison } from './index';

/** The entries with the one at `path` as `old` has it. Where both have a block, its fields are changes of their own. */
function withOldEntry(entries: readonly Entry[], old: readonly Entry[], path: EntryPath): readonly Entry[] {
  const was = entryAt(old, ...path);
  return updateEntry(entries, path, (now) =>
    was && now?.entries && was.entries ? { ...now, value: was.value } : was && { ...was, file: now?.file },
  );
}

/** `path` is that of a `SchemaChange`. */
function withOldPart(
  now: JsonSchema | undefined,
  old: JsonSchema | undefined,
  path: EntryPath,
): JsonSchema | undefined {
  if (!isJsonObject(now) || !isJsonObject(old)) return old;
  const [step, ...rest] = path;
  if (step === '[]') return merged(now, { items: withOldPart(now.items, old.items, rest) ?? true });
  if (step === undefined) {
    // Fields and items that both have are changes of their own.
    const hasBoth = (key: string): boolean => isJsonObject(now[key]) && isJsonObject(old[key]);
    const shared = [
      ...(hasBoth('properties') ? ['properties', 'required'] : []),
      ...(hasBoth('items') ? ['items'] : []),
    ];
    return merged(without(old, ...shared), without(now, ...Object.keys(now).filter((key) => !shared.includes(key))));
  }
  const field = withOldPart(member(now.properties, step), member(old.properties, step), rest);
  const fields = asObject(now.properties);
  const properties = field === undefined ? without(fields, step) : merged(fields, { [step]: field });
  const isRequired = fieldsOf(rest.length === 0 ? old : now).some(({ name, required }) => name === step && required);
  const names = asArray(now.required);
  const required = isRequired ? [...new Set([...names, step])] : names.filter((name) => name !== step);
  return required.length > 0 ? merged(now, { properties, required }) : without(merged(now, { properties }), 'required');
}

function withOldField(node: TopologyNode, old: TopologyNode, { before, after }: Change, path: EntryPath): TopologyNode {
  const [first, ...rest] = path;
  if (first === 'kind' && before === old.kind && after === node.kind) return { ...node, kind: old.kind };
  const isReference = first === 'outputs' && before === (old.outputRef ?? null) && after === (node.outputRef ?? null);
  if (isReference && rest.length === 0) return { ...node, outputRef: old.outputRef };
  const slot = SCHEMA_SLOT_NAMES.find((name) => SCHEMA_SLOTS[name] === first);
  if (slot) return { ...node, [slot]: withOldPart(node[slot], old[slot], rest) };
  return { ...node, entries: withOldEntry(node.entries, old.entries, path) };
}

function withOldTerm(edge: Edge, old: Edge, path: EntryPath): Edge {
  if (path[0] === 'when') return { ...edge, when: old.when };
  if (path[0] === 'max') return { ...edge, max: old.max };
  if (path[0] === 'on-error') return { ...edge, onError: old.onError };
  if (path[0] === 'taken') return { ...edge, chosen: old.chosen };
  return { ...edge, entries: withOldEntry(edge.entries, old.entries, path) };
}

function withFieldAsItWas(topology: Topology, before: Topology, change: Change): Topology {
  const { key, element } = change;
  const path = (change.newPlace ?? change.oldPlace)?.path ?? [];
  const [node, oldNode] = [nodeAt(topology, key), nodeAt(before, key)];
  if (node && oldNode) return replaceNode(topology, withOldField(node, oldNode, change, path));
  const [oldEdge, oldSchema] = [edgeAt(before, key), schemaAt(before, key)];
  if (oldEdge)
    return {
      ...topology,
      edges: topology.edges.map((one) => (one.key === key ? withOldTerm(one, oldEdge, path) : one)),
    };
  if (oldSchema) {
    const schemas = topology.schemas.map((one) =>
      one.key === key ? { ...one, schema: withOldPart(one.schema, oldSchema.schema, path) ?? true } : one,
    );
    return { ...topology, schemas };
  }
  if (element !== 'topology') return { ...topology, sections: withOldEntry(topology.sections, before.sections, path) };
  if (path[0] === 'patterns') return { ...topology, patterns: before.patterns };
  return path[0] === 'name' ? { ...topology, name: before.name } : { ...topology, root: before.root };
}

/** An element returns to the included file that had it, if the document still includes that. */
function restore({ alignment: { before }, now }: Comparison, key: string): Command {
  const asNew = <T extends { readonly file?: string }>(element: T): T => ({
    ...element,
    key: freshKey(),
    file: element.file !== undefined && now.reading.source.files.has(element.file) ? element.file : undefined,
  });
  return (topology) => {
    const [node, edge, schema] = [nodeAt(before, key), edgeAt(before, key), schemaAt(before, key)];
    if (schema) return { topology: { ...topology, schemas: [...topology.schemas, asNew(schema)] } };
    if (node) {
      const entries = node.entries.filter((entry) => !entry.key.endsWith(IGNORED));
      return { topology: { ...topology, nodes: [...topology.nodes, asNew({ ...node, entries })] } };
    }
    if (!edge) return refuse('The old version no longer has that.');
    const gone = [...new Set([edge.from, edge.to])].filter(
      (name) => nodeNamed(before, name) && !nodeNamed(topology, name),
    );
    if (gone.length > 0) return refuse(`First take back the removal of ${listed(gone.map((name) => `"${name}"`))}.`);
    return { topology: { ...topology, edges: [...topology.edges, asNew(edge)] } };
  };
}

function commandFor(comparison: Comparison, change: Change): Command {
  const { before, after } = comparison.alignment;
  const { key, change: kind } = change;
  if (kind === 'changed' || change.element.startsWith('section '))
    return (topology) => ({ topology: withFieldAsItWas(topology, before, change) });
  if (kind === 'removed') return restore(comparison, key);
  const isSchema = schemaAt(after, key) !== undefined;
  if (kind === 'added') return isSchema ? removeSchema(key) : removeElements([key]);
  return (isSchema ? renameSchema : renameNode)(key, String(change.before));
}

/** Makes one change of the new version as the old has it. A node that was added goes with its edges. */
export function takeBack(comparison: Comparison, change: Change): Command {
  return (topology) => {
    if (change.field?.endsWith(IGNORED) || change.element.endsWith(IGNORED))
      return refuse('Barnum ignores this key, and the designer leaves such keys alone. Change it in the text.');
    const result = commandFor(comparison, change)(topology);
    return isRefusal(result) ? result : { ...result, select: undefined };
  };
}
