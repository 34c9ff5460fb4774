import { distance } from 'fastest-levenshtein';
import type { ReaderFinding, Fix } from '../../../model/finding';
import { insertAt, replace, type Span } from '../../../base/text/edit';
import { isJsonArray, isJsonObject, member, type Json, type JsonObject } from '../../../model/json';
import { Patcher } from '../../../model/json5/patch';
import { childAt, type Child, type JsonNode, type JsonTree } from '../../../model/json5/tree';
import { refusedLiterals } from './literals';

/** Gives the findings for one value; `label` names it in a message. */
type Shape = (node: JsonNode, label: string, tree: JsonTree) => ReaderFinding[];

function fault(span: Span, message: string, ...fixes: Fix[]): ReaderFinding[] {
  return [{ rule: 'shape', code: null, severity: 'error', message, span: { from: span.from, to: span.to }, fixes }];
}

function describe(value: Json): string {
  if (value === null) return 'null';
  return isJsonArray(value) ? 'an array' : isJsonObject(value) ? 'an object' : `a ${typeof value}`;
}

const expected = (what: string, node: JsonNode, label: string, ...fixes: Fix[]): ReaderFinding[] =>
  fault(node, `${label} must be ${what}, not ${describe(node.value)}.`, ...fixes);

/** Puts text around a value, in a spelling that suits every file. */
const wrapped = (title: string, node: JsonNode, before: string, after: string): Fix[] =>
  typeof node.value === 'string' ? [{ title, edits: [insertAt(node.from, before), insertAt(node.to, after)] }] : [];

const anything: Shape = () => [];
const string: Shape = (node, label) => (typeof node.value === 'string' ? [] : expected('a string', node, label));
const boolean: Shape = (node, label) => (typeof node.value === 'boolean' ? [] : expected('true or false', node, label));

const count: Shape = (node, label) => {
  if (typeof node.value !== 'number') return expected('a whole number', node, label);
  const cast = Math.max(0, Math.trunc(node.value));
  if (cast === node.value) return [];
  const fix = { title: `Write ${cast}`, edits: [replace(node, String(cast))] };
  const message = `${label} should be a whole number of 0 or more: Barnum reads ${node.value} as ${cast}.`;
  return fault(node, message, fix).map((finding) => ({ ...finding, rule: 'option-cast', severity: 'warning' }));
};

const nullable =
  (shape: Shape): Shape =>
  (node, label, tree) =>
    node.value === null ? [] : shape(node, label, tree);

const arrayOf =
  (item: Shape, itemLabel: string): Shape =>
  (node, label, tree) =>
    isJsonArray(node.value)
      ? (node.children ?? []).flatMap((child) => item(child.node, itemLabel, tree))
      : expected('an array', node, label, ...(item === string ? wrapped('Put it in an array', node, '[', ']') : []));

const oneOf =
  (...values: string[]): Shape =>
  (node, label) => {
    const { value } = node;
    if (typeof value === 'string' && values.includes(value)) return [];
    const meant = values.filter((known) => typeof value === 'string' && known.toLowerCase() === value.toLowerCase());
    const fixes = meant.map((known) => ({ title: `Write "${known}"`, edits: [replace(node, `"${known}"`)] }));
    return fault(node, `${label} must be ${values.map((known) => `"${known}"`).join(' or ')}.`, ...fixes);
  };

function unknownKey(child: Child, known: readonly string[], parent: JsonNode, tree: JsonTree): ReaderFinding[] {
  const { key } = child;
  if (!key) return [];
  const guess = known.find((name) => !childAt(parent, name) && distance(name, key.name.toLowerCase()) <= 2);
  const removal: Fix = {
    title: `Remove "${key.name}"`,
    // Worked out on demand: an object with thousands of unknown keys would otherwise take quadratic time.
    get edits() {
      const others = (parent.children ?? []).filter((other) => other !== child);
      const kept = others.map((old) => ({ key: old.key?.name, value: old.node.value, old }));
      return new Patcher(tree).children(parent, kept);
    },
  };
  const respelling = guess ? [{ title: `Change it to "${guess}"`, edits: [replace(key, `"${guess}"`)] }] : [];
  return fault(key, `Barnum refuses the key "${key.name}" here. It knows ${known.join(', ')}.`, ...respelling, removal);
}

/** A closed object refuses other keys; an open one ignores them. */
function object(members: Readonly<Record<string, Shape>>, required: readonly string[], isClosed: boolean): Shape {
  const shapes = new Map(Object.entries(members));
  return (node, label, tree) => {
    if (!isJsonObject(node.value)) return expected('an object', node, label);
    const seen = new Set<string>();
    const findings = (node.children ?? []).flatMap((child) => {
      const name = child.key?.name ?? '';
      const shape = shapes.get(name);
      if (!shape) return isClosed ? unknownKey(child, [...shapes.keys()], node, tree) : [];
      if (seen.has(name)) return fault(child.key ?? child, `"${name}" is given twice, which Barnum refuses.`);
      seen.add(name);
      return shape(child.node, `"${name}"`, tree);
    });
    const place = childAt(node, 'name')?.node ?? { from: node.from, to: node.from + 1 };
    const missing = required.filter((name) => !seen.has(name));
    return [...missing.flatMap((name) => fault(place, `${label} needs the key "${name}".`)), ...findings];
  };
}

const instructions: Shape = (node, label) => {
  if (typeof member(node.value, 'inline') === 'string' || typeof member(node.value, 'link') === 'string') return [];
  const fixes = wrapped('Put the text under "inline"', node, '{ "inline": ', ' }');
  return fault(node, `${label} must be { "inline": TEXT } or { "link": PATH }.`, ...fixes);
};

const kind = oneOf('Pool', 'Command');
const pool = object({ kind, instructions }, ['kind', 'instructions'], false);
const command = object({ kind, script: string }, ['kind', 'script'], false);
const kindless = object({ kind }, ['kind'], false);

const action: Shape = (node, label, tree) => {
  const given = member(node.value, 'kind');
  return (given === 'Pool' ? pool : given === 'Command' ? command : kindless)(node, label, tree);
};

const hookObject = object({ kind: oneOf('Command'), script: string }, ['kind', 'script'], false);
const hook = nullable((node, label, tree) => {
  const fixes = wrapped('Make it a Command hook', node, '{ "kind": "Command", "script": ', ' }');
  return fixes.length > 0 ? expected('an object', node, label, ...fixes) : hookObject(node, label, tree);
});

const stepOptions = {
  timeout: nullable(count),
  max_retries: nullable(count),
  retry_on_timeout: nullable(boolean),
  retry_on_invalid_response: nullable(boolean),
};

const rootOptions = {
  timeout: nullable(count),
  max_retries: count,
  max_concurrency: nullable(count),
  retry_on_timeout: boolean,
  retry_on_invalid_response: boolean,
};

const step = object(
  {
    name: string,
    action,
    next: arrayOf(string, 'An item of "next"'),
    value_schema: anything,
    pre: hook,
    post: hook,
    finally: hook,
    options: object(stepOptions, [], true),
  },
  ['name', 'action'],
  true,
);

/** The tree of an edited text shares the values of the steps that are unchanged. */
const soundSteps = new WeakSet<JsonObject>();

const stepUnlessSound: Shape = (node, label, tree) => {
  const { value } = node;
  if (isJsonObject(value) && soundSteps.has(value)) return [];
  const findings = step(node, label, tree);
  if (isJsonObject(value) && findings.length === 0) soundSteps.add(value);
  return findings;
};

const config = object(
  {
    steps: arrayOf(stepUnlessSound, 'A step'),
    entrypoint: nullable(string),
    options: object(rootOptions, [], true),
    $schema: nullable(string),
  },
  ['steps'],
  true,
);

/** What would stop Barnum from loading the config before it looks at any name. */
export function shapeFindings(tree: JsonTree): ReaderFinding[] {
  const { oversizedInteger } = tree;
  const oversized = oversizedInteger ? fault(oversizedInteger, 'Barnum refuses an integer beyond 64 bits.') : [];
  const literals = refusedLiterals(tree.code).flatMap(({ span, message, fixes }) => fault(span, message, ...fixes));
  return [...config(tree.root, 'A Barnum config', tree), ...oversized, ...literals];
}
