import type { Span } from '../../../base/text/edit';
import { itemsIn, stringIn } from '../../../carried/json';
import { kindOfKey } from '../../../model/keys';
import { schemaAt } from '../../../model/lookup';
import { DOCUMENT, type ElementKey } from '../../../model/model';
import type { Place } from '../../../model/place';
import { CARRIED_KEY, HOOKS } from '../config';
import type { BarnumDocument } from '../document';
import { childAt, type Child, type JsonNode } from '../../../model/json5/tree';

type Path = readonly (string | number)[];

const CARRIED: Path = ['action', CARRIED_KEY];
const spanOf = ({ from, to }: Span): Span => ({ from, to });

/** The deepest child along the path. */
function nearest(node: JsonNode | undefined, path: Path): Child | undefined {
  let found: Child | undefined;
  for (const step of path) {
    const child = childAt(found?.node ?? node, step);
    if (!child) break;
    found = child;
  }
  return found;
}

/** Tries each way to the place in turn: the first whose `anchor` is in the text is followed as far as it goes. */
function follow(
  node: JsonNode | undefined,
  ...ways: readonly (readonly [anchor: Path, rest: Path])[]
): Child | undefined {
  const way = ways.find(([anchor]) => childAt(node, ...anchor));
  return way && nearest(node, way.flat());
}

/** Fields are named without the `properties` and `items` between them. */
function inSchema(root: Child | undefined, fields: readonly string[]): Child | undefined {
  let found = root;
  for (const field of fields) {
    const inner = childAt(found?.node, 'properties', field) ?? childAt(found?.node, 'items', 'properties', field);
    if (!inner) break;
    found = inner;
  }
  return found;
}

function inStep(step: JsonNode, [key = '', ...rest]: readonly string[]): Child | undefined {
  if (key === 'prompt')
    return follow(step, [['action', 'instructions', 'inline'], []], [['action'], ['instructions', 'link']]);
  if (key === 'input-schema')
    return childAt(step, 'value_schema', 'link') ?? inSchema(childAt(step, 'value_schema'), rest);
  if (key === 'output-schema') return inSchema(childAt(step, ...CARRIED, 'outputSchema'), rest);
  if (key === 'outputs')
    return inSchema(childAt(step, ...CARRIED, 'outputs'), rest) ?? childAt(step, ...CARRIED, 'outputRef');
  const carried = [[...CARRIED, 'fields', key], rest] as const;
  if (key === 'script') return follow(step, [['action', key], []], carried);
  if (key === 'retry' || key === 'timeout')
    return follow(step, carried, [['options', key === 'retry' ? 'max_retries' : key], []]);
  return follow(step, [[key], HOOKS.some((hook) => hook === key) ? ['script'] : rest], carried);
}

function spanIn(child: Child, { part, item }: Place): Span {
  if (part === 'whole') return spanOf(child);
  if (item !== undefined && child.node.children?.[item]) return spanOf(child.node.children[item]);
  const isBlock = child.node.children !== undefined && !Array.isArray(child.node.value);
  return spanOf((part === 'key' || isBlock ? child.key : undefined) ?? child.node);
}

/** What is carried of the topology as a whole. */
function topologyRecord({ steps, edits }: BarnumDocument): Child | undefined {
  const holder = edits.holder === undefined ? undefined : steps.get(edits.holder)?.child.node;
  return childAt(holder, ...CARRIED, 'topology');
}

/** The carried record of a named schema, with its `name` and `schema`. */
export function schemaRecord(document: BarnumDocument, key: ElementKey): JsonNode | undefined {
  const record = topologyRecord(document)?.node;
  const name = schemaAt(document.topology, key)?.name;
  const index = itemsIn(record?.value, 'schemas').findIndex((item) => stringIn(item, 'name') === name);
  return childAt(record, 'schemas', index)?.node;
}

export function locate(document: BarnumDocument, place: Place): Span {
  const { tree, steps } = document;
  const { key, path = [], part } = place;
  const step = steps.get(key)?.child;
  if (step) {
    const field = path.length > 0 ? inStep(step.node, path) : undefined;
    if (field) return spanIn(field, place);
    return spanOf(part === 'whole' && path.length === 0 ? step : (childAt(step.node, 'name')?.node ?? step));
  }

  const origin = document.edgeOrigins.get(key);
  const source = origin && steps.get(origin.step)?.child.node;
  if (origin && source) {
    const record = origin.record === undefined ? undefined : childAt(source, ...CARRIED, 'edges', origin.record);
    const named = childAt(source, 'next')?.node.children?.filter(({ node }) => typeof node.value === 'string');
    const target = origin.next === undefined ? childAt(record?.node, 'to') : named?.[origin.next];
    const [attribute = 'to'] = path;
    const carried = childAt(record?.node, attribute) ?? childAt(record?.node, 'fields', attribute);
    const found = attribute === 'from' ? childAt(source, 'name') : attribute === 'to' ? target : (carried ?? target);
    return spanOf(found?.node ?? source);
  }

  const record = topologyRecord(document);
  let found: Child | undefined;
  if (key === DOCUMENT) {
    found = nearest(tree.root, path) ?? nearest(childAt(record?.node, 'sections')?.node, path);
  } else {
    const named = schemaRecord(document, key);
    found = (path.length > 0 ? inSchema(childAt(named, 'schema'), path) : childAt(named, 'name')) ?? record;
  }
  return found ? spanIn(found, place) : { from: tree.root.from, to: tree.root.from + 1 };
}

export function elementAt(document: BarnumDocument, offset: number): ElementKey | undefined {
  const covers = ({ from, to }: Span): boolean => from <= offset && offset <= to;
  const [key] = [...document.steps].find(([, { child }]) => covers(child)) ?? [];
  const edge = [...document.edgeOrigins].find(
    ([edgeKey, { step }]) => step === key && covers(locate(document, { key: edgeKey })),
  );
  return edge?.[0] ?? (key !== undefined && kindOfKey(key) ? key : undefined);
}
