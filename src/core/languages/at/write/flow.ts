import { deepEqual } from 'fast-equals';
import { editWithin, insertAt, replace, slice, type TextEdit } from '../../../base/text/edit';
import { edgeFingerprint } from '../../../model/equal';
import { groupBy } from '../../../model/lookup';
import type { Edge, ElementKey, Entry } from '../../../model/model';
import type { Binding, EdgeSyntax } from '../binding/bind';
import { fieldEntry } from '../binding/entries';
import type { FlowItem, Hop, Token } from '../syntax/tree';
import { printList } from './print';
import type { Plan } from './splice';
import type { Style } from './style';

/** An edge of the text, and what becomes of it. */
interface EdgeChange extends EdgeSyntax {
  readonly old: Edge;
  readonly next: Edge | undefined;
}

const printArrow = ({ onError }: Edge): string =>
  onError === undefined ? '->' : onError === '' ? '-x->' : `-x[${onError}]->`;

/** Everything about an edge but its ends. */
const decoration = (edge: Edge): string => edgeFingerprint({ ...edge, from: '', to: '' });

function attributesOf({ when, max, entries }: Edge): Entry[] {
  return [
    ...(when === undefined ? [] : [{ key: 'when', value: when }]),
    ...(max === undefined ? [] : [{ key: 'max', value: String(max) }]),
    ...entries,
  ];
}

const WITH_COLON = new Set(['tolerance', 'strength', 'at', 'guard', 'message']);

function printAttributeValue({ key, value, quoted }: Entry): string {
  if (typeof value !== 'string') return printList(value ?? []);
  return key !== 'when' && (quoted || key === 'at' || /[\s,\]]/.test(value)) ? `"${value}"` : value;
}

function printAttribute(entry: Entry): string {
  return entry.value === undefined
    ? entry.key
    : `${entry.key}${WITH_COLON.has(entry.key) ? ':' : ''} ${printAttributeValue(entry)}`;
}

function printAttributes(edge: Edge): string {
  const attributes = attributesOf(edge);
  return attributes.length === 0 ? '' : `[${attributes.map(printAttribute).join(', ')}]`;
}

export function printEdge(edge: Edge): string {
  return `${edge.from} ${printArrow(edge)} ${edge.to} ${printAttributes(edge)}`.trimEnd();
}

/** Edits that make what follows the targets of `hop` say the attributes of `edge`. */
function attributeEdits(hop: Hop, edge: Edge): TextEdit[] {
  const wanted = attributesOf(edge);
  const byKey = new Map(wanted.map((entry) => [entry.key, entry]));
  const sameKeys =
    wanted.length === hop.attributes.length &&
    byKey.size === new Set(hop.attributes.map(({ key }) => key.text)).size &&
    hop.attributes.every(
      ({ key, value }) => byKey.has(key.text) && Boolean(value) === (byKey.get(key.text)?.value !== undefined),
    );
  if (sameKeys && byKey.size === wanted.length) {
    return hop.attributes.flatMap(({ key, value }) => {
      const entry = byKey.get(key.text);
      return !value || !entry || deepEqual(fieldEntry(entry.key, value).value, entry.value)
        ? []
        : [replace(value, printAttributeValue(entry))];
    });
  }
  const [first, last] = [hop.brackets[0], hop.brackets.at(-1)];
  const printed = printAttributes(edge);
  if (!first || !last) return [insertAt(hop.targets.to, ` ${printed}`)];
  return [{ from: printed === '' ? hop.targets.to : first.from, to: last.to, insert: printed }];
}

/** The statement with names, arrows and attributes replaced where they stand; undefined if its shape must change. */
function patchInPlace(text: string, statement: FlowItem, changes: readonly EdgeChange[]): string | undefined {
  const names = new Map<Token, string>();
  const decorations = new Map<Hop, string>();
  const edits: TextEdit[] = [];
  // `a-x->b` is an error edge from `a`, so a name that ends in -x must not touch its arrow.
  const spaced = ({ to }: Token, name: string): string =>
    name.endsWith('-x') && /[-[]/.test(text[to] ?? '') ? `${name} ` : name;
  for (const { hop, source, target, old, next } of changes) {
    if (!next) return undefined;
    for (const [token, name] of [
      [source, next.from],
      [target, next.to],
    ] as const) {
      if ((names.get(token) ?? name) !== name) return undefined;
      names.set(token, name);
    }
    const earlier = decorations.get(hop);
    const wanted = decoration(next);
    if (earlier !== undefined && earlier !== wanted) return undefined;
    decorations.set(hop, wanted);
    if (earlier !== undefined || wanted === decoration(old)) continue;
    // The compiler reads attributes only at the end of a line.
    if (hop !== statement.hops.at(-1) && hop.brackets.length === 0 && attributesOf(next).length > 0) return undefined;
    if (old.onError !== next.onError) edits.push(replace(hop.arrow, printArrow(next)));
    edits.push(...attributeEdits(hop, next));
  }
  return editWithin(text, statement, [
    ...[...names].map(([token, name]) => replace(token, spaced(token, name))),
    ...edits,
  ]);
}

const printGroup = (names: readonly string[]): string =>
  names.length === 1 ? names.join('') : `[${names.join(', ')}]`;

/** The surviving edges of a statement as lines, still chained and fanned out wherever they can be. */
function splitStatement(text: string, changes: readonly EdgeChange[]): string[] {
  const lines: { text: string; openEnd?: string }[] = [];
  for (const [hop, hopChanges] of groupBy(changes, (change) => change.hop)) {
    const alive = hopChanges.flatMap(({ next }) => next ?? []);
    const fans = [...groupBy(alive, (edge) => `${edge.from} ${decoration(edge)}`).values()];
    const alike = groupBy(fans, (fan) => fan.map((edge) => edgeFingerprint({ ...edge, from: '' })).join());
    const chain = lines.at(-1);
    for (const group of alike.values()) {
      const [fan = []] = group;
      const [edge] = fan;
      if (!edge) continue;
      const sources = printGroup(group.map(([first]) => first?.from ?? ''));
      const targets = printGroup(fan.map(({ to }) => to));
      const untouched = hopChanges[0] && decoration(edge) === decoration(hopChanges[0].old);
      const printed = printAttributes(edge);
      const attributes = untouched
        ? slice(text, { from: hop.targets.to, to: hop.brackets.at(-1)?.to ?? 0 })
        : printed && ` ${printed}`;
      const rest = ` ${printArrow(edge)} ${targets}${attributes}`;
      const openEnd = attributes === '' ? targets : undefined;
      if (chain && chain === lines.at(-1) && chain.openEnd === sources)
        Object.assign(chain, { text: chain.text + rest, openEnd });
      else lines.push({ text: sources + rest, openEnd });
    }
  }
  return lines.map((line) => line.text);
}

/** Plans the changes to the statements that are in the text. */
export function planFlow({ text }: Style, binding: Binding, next: ReadonlyMap<ElementKey, Edge>, plan: Plan): void {
  const changes = binding.topology.edges.flatMap((old): EdgeChange[] => {
    const syntax = binding.edges.get(old.key);
    return syntax ? [{ old, next: next.get(old.key), ...syntax }] : [];
  });
  for (const [statement, own] of groupBy(changes, (change) => change.statement)) {
    if (own.every((change) => change.old === change.next || deepEqual(change.old, change.next))) continue;
    const patched = patchInPlace(text, statement, own);
    const [first, ...rest] = patched === undefined ? splitStatement(text, own) : [patched];
    if (first === undefined) plan.removed.add(statement);
    else plan.replaced.set(statement, first);
    for (const line of rest) plan.insertAfter(statement, { lines: [line] });
  }
}
