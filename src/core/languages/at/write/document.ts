import { deepEqual } from 'fast-equals';
import { editWithin, replace, type TextEdit } from '../../../base/text/edit';
import { BOM, indentAt } from '../../../base/text/lines';
import { nodeAt, schemaAt } from '../../../model/lookup';
import type { Entry, TopologyNode, TopologyContent } from '../../../model/model';
import type { Row } from '../../../model/rows';
import { CONTAINERS, type Binding, type Container } from '../binding/bind';
import type { EntryItem, Item } from '../syntax/tree';
import { AT_VOCABULARY } from '../vocabulary';
import { planFlow, printEdge } from './flow';
import { patchItem, planKeptEntries } from './patch';
import { printBlock, printEntry } from './print';
import { spellNode, spellSchema } from './spell';
import { Plan, splice, type Insertion } from './splice';
import { indentLines, styleOf, type Style } from './style';

const nodeRows = ({ kind }: TopologyNode): Row[] => [{ key: kind, type: 'block', help: '', rows: AT_VOCABULARY[kind] }];

/** Sections that people write above the nodes. Any other goes last. */
const OPENING_SECTIONS = new Set(['meta', 'import', 'include', 'params', 'providers', 'defaults', 'env', 'roles']);

function printHeaderArguments({ root, name, patterns }: TopologyContent): string {
  return root === 'topology' || patterns.length > 0 ? `${name ?? 'untitled'} : [${patterns.join(', ')}]` : (name ?? '');
}

class DocumentWriter {
  private readonly style: Style;
  /** One plan serves every container, since it goes by item. Insertions are kept apart, since a start has no item. */
  private readonly plan = new Plan();
  private readonly added: Record<Container, Insertion[]> = { schemas: [], gates: [], flow: [] };
  private readonly newNodes: Insertion[] = [];
  private readonly newSections: Entry[] = [];

  constructor(
    private readonly binding: Binding,
    private readonly next: TopologyContent,
  ) {
    this.style = styleOf(binding);
  }

  write(): string {
    this.planNodes();
    this.planSchemas();
    this.planEdges();
    this.planSections();
    for (const name of CONTAINERS) this.planContainer(name);
    const { tree, body } = this.binding;
    const rootPlan = this.planOf(undefined);
    this.planAdditions(rootPlan);
    const inner = splice(this.style, body, rootPlan, { header: tree.root?.from });
    if (!tree.root) return this.next.root ? this.wrap(inner) : inner;
    const edits = [...this.headerEdits(tree.root), replace(body, inner)];
    this.plan.replaced.set(tree.root, editWithin(this.style.text, tree.root, edits));
    return splice(this.style, tree.file, this.planOf(undefined), {});
  }

  /** The shared replacements and removals, with the insertions of one container. */
  private planOf(container: EntryItem | undefined): Plan {
    const plan = new Plan();
    for (const [item, text] of this.plan.replaced) plan.replaced.set(item, text);
    for (const item of this.plan.removed) plan.removed.add(item);
    for (const item of container?.body?.items ?? []) {
      for (const insertion of this.plan.inserted.get(item) ?? []) plan.insertAfter(item, insertion);
    }
    return plan;
  }

  private planNodes(): void {
    const { binding, next, plan, style } = this;
    const staysPut = (old?: TopologyNode, node?: TopologyNode): boolean =>
      !!old && !!node && (old.kind === 'gate') === (node.kind === 'gate');
    for (const old of binding.topology.nodes) {
      const [item, node] = [binding.blocks.get(old.key), nodeAt(next, old.key)];
      if (!item || old === node) continue;
      if (!node || !staysPut(old, node)) plan.removed.add(item);
      else plan.replaced.set(item, patchItem(style, item, spellNode(old), spellNode(node), nodeRows(node)));
    }
    for (const node of next.nodes) {
      if (staysPut(nodeAt(binding.topology, node.key), node)) continue;
      const lines = this.movedLines(node) ?? printEntry(spellNode(node), style, nodeRows(node));
      (node.kind === 'gate' ? this.added.gates : this.newNodes).push({ lines, spaced: true });
    }
  }

  /** A node that moves into the `gates` block or out of it takes its text along, with the comments in it and after it. */
  private movedLines(node: TopologyNode): string[] | undefined {
    const { binding, style } = this;
    const [old, item] = [nodeAt(binding.topology, node.key), binding.blocks.get(node.key)];
    if (!old || !item) return undefined;
    const indent = indentAt(style.text, item.from);
    const comment = /^[ \t]*#[^\r\n]*/.exec(style.text.slice(item.to))?.[0] ?? '';
    const text = patchItem(style, item, spellNode(old), spellNode(node), nodeRows(node)) + comment;
    return text.split(/\r?\n/).map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line));
  }

  private planSchemas(): void {
    const { binding, next, plan, style } = this;
    for (const old of binding.topology.schemas) {
      const [item, schema] = [binding.blocks.get(old.key), schemaAt(next, old.key)];
      if (!item || old === schema) continue;
      const spelling = { schemaKeyword: item.name !== undefined };
      if (schema)
        plan.replaced.set(item, patchItem(style, item, spellSchema(old, spelling), spellSchema(schema, spelling), []));
      else plan.removed.add(item);
    }
    for (const schema of next.schemas.filter(({ key }) => !schemaAt(binding.topology, key))) {
      this.added.schemas.push({ lines: printEntry(spellSchema(schema, style), style, []), spaced: true });
    }
  }

  private planEdges(): void {
    const { binding, next } = this;
    if (binding.topology.edges === next.edges) return;
    planFlow(this.style, binding, new Map(next.edges.map((edge) => [edge.key, edge])), this.plan);
    for (const edge of next.edges) if (!binding.edges.has(edge.key)) this.added.flow.push({ lines: [printEdge(edge)] });
  }

  private planSections(): void {
    const { binding, next, style } = this;
    if (deepEqual(binding.topology.sections, next.sections)) return;
    const rows = AT_VOCABULARY.document;
    const kept = planKeptEntries(style, this.plan, {
      items: binding.sections,
      old: binding.topology.sections,
      next: next.sections,
      rows,
    });
    for (const section of next.sections.filter((entry) => !kept.has(entry))) {
      if (section.key === 'talk') this.added.flow.push({ lines: [`talk: ${String(section.value)}`] });
      else this.newSections.push(section);
    }
  }

  private planContainer(name: Container): void {
    const container = this.binding.containers[name];
    if (!container?.body) return;
    const plan = this.planOf(container);
    for (const insertion of this.added[name]) plan.insertAfter(container.body.items.at(-1), insertion);
    const inner = splice(this.style, container.body, plan, { header: container.from });
    const isEmptied = name !== 'flow' && container.body.items.length > 0 && inner.trim() === '';
    const isRepeated = this.next.sections.some(({ key }) => key === name);
    if (isEmptied && !isRepeated) this.plan.removed.add(container);
    else this.plan.replaced.set(container, editWithin(this.style.text, container, [replace(container.body, inner)]));
  }

  /** New root blocks go where a reader would look: schemas, then nodes, gates and flow. */
  private planAdditions(plan: Plan): void {
    const { binding, style } = this;
    const { items } = binding.body;
    const nodeItems = new Set<Item | undefined>(binding.topology.nodes.map(({ key }) => binding.blocks.get(key)));
    const keyOf = (item: Item): string => (item.type === 'entry' ? item.key.text : item.type);
    const firstOther = items.findIndex((item) => !OPENING_SECTIONS.has(keyOf(item)));
    // Nothing goes above the first item of a snippet, where it would displace the comment that heads the file.
    const opening = items[Math.max((firstOther < 0 ? items.length : firstOther) - 1, binding.tree.root ? -1 : 0)];
    const lastNode = items.findLast((item) => nodeItems.has(item)) ?? binding.containers.schemas ?? opening;
    const addContainer = (name: Container, anchor: Item | undefined): void => {
      const isRepeated = this.newSections.some(({ key }) => key === name);
      if (binding.containers[name] || (this.added[name].length === 0 && !isRepeated)) return;
      const lines = this.added[name].flatMap(({ lines: own, spaced }, index) =>
        spaced && index > 0 && style.unit ? ['', ...own] : own,
      );
      plan.insertAfter(anchor, { lines: printBlock(name, lines, style), spaced: true });
    };
    const addSections = (isOpening: boolean, anchor: Item | undefined): void => {
      for (const section of this.newSections.filter(({ key }) => OPENING_SECTIONS.has(key) === isOpening)) {
        const twin = items.findLast((item) => keyOf(item) === section.key);
        plan.insertAfter(twin ?? anchor, {
          lines: printEntry(section, style, AT_VOCABULARY.document),
          spaced: true,
        });
      }
    };
    addSections(true, opening);
    addContainer('schemas', opening);
    for (const insertion of this.newNodes) plan.insertAfter(lastNode, insertion);
    addContainer('gates', lastNode);
    addContainer(
      'flow',
      items.findLast((item) => nodeItems.has(item) || item === binding.containers.gates) ?? lastNode,
    );
    addSections(false, items.at(-1));
  }

  private headerEdits(root: EntryItem): TextEdit[] {
    const { next } = this;
    const old = this.binding.topology;
    const edits = next.root && next.root !== old.root ? [replace(root.key, next.root)] : [];
    if (old.name === next.name && deepEqual(old.patterns, next.patterns)) return edits;
    if (root.name && old.name && next.name && deepEqual(old.patterns, next.patterns)) {
      return [...edits, { from: root.name.from, to: root.name.from + old.name.length, insert: next.name }];
    }
    return [
      ...edits,
      { from: root.key.to, to: (root.name ?? root.key).to, insert: ` ${printHeaderArguments(next)}`.trimEnd() },
    ];
  }

  private wrap(snippet: string): string {
    const { lineBreak, unit } = this.style;
    const bom = snippet.startsWith(BOM) ? BOM : '';
    const content = snippet.slice(bom.length).trimEnd();
    const head = `${this.next.root} ${printHeaderArguments(this.next)}`.trimEnd();
    return (
      bom + [`${head} {`, ...(content === '' ? [] : indentLines(content.split(/\r?\n/), unit)), '}', ''].join(lineBreak)
    );
  }
}

export function writeAt(binding: Binding, next: TopologyContent): string {
  return new DocumentWriter(binding, next).write();
}
