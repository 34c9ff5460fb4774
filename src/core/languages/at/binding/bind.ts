import { LimitExceeded, LIMITS } from '../../../base/limits';
import { createKeys, type Keys } from '../../../model/keys';
import type {
  Edge,
  ElementKey,
  Entry,
  NamedSchema,
  NodeKind,
  Topology,
  TopologyNode,
  TopologyContent,
} from '../../../model/model';
import { SCHEMA_SLOT_NAMES, SCHEMA_SLOTS, SLOT_KEYS } from '../../../model/outputs';
import { NAME } from '../../../model/vocabulary/names';
import { entryOf, fieldEntry, schemaOf, unquote } from './entries';
import { parseAt } from '../syntax/parse';
import { excerpt, trimmed } from '../syntax/scanner';
import {
  ROOT_KEYWORDS,
  type Body,
  type EntryItem,
  type FlowItem,
  type Hop,
  type Item,
  type SyntaxProblem,
  type Token,
  type Tree,
} from '../syntax/tree';

export interface EdgeSyntax {
  readonly statement: FlowItem;
  readonly hop: Hop;
  readonly source: Token;
  readonly target: Token;
}

/** The root blocks that hold elements. As in the compiler the first of each counts; a repeat is only a section. */
export const CONTAINERS = ['schemas', 'gates', 'flow'] as const;
export type Container = (typeof CONTAINERS)[number];

/** A topology together with the syntax that each of its parts came from. */
export interface Binding {
  readonly text: string;
  readonly tree: Tree;
  readonly topology: TopologyContent;
  /** The root's body, or the file's in a snippet. */
  readonly body: Body;
  readonly containers: Partial<Record<Container, EntryItem>>;
  /** Nodes and named schemas. */
  readonly blocks: ReadonlyMap<ElementKey, EntryItem>;
  readonly edges: ReadonlyMap<ElementKey, EdgeSyntax>;
  /** One item for each of `topology.sections`. */
  readonly sections: readonly Item[];
  readonly errors: readonly SyntaxProblem[];
}

const ROOT_KINDS: readonly NodeKind[] = ['agent', 'action', 'human', 'group'];
const HEADER = /^([^\s:]+)?\s*(?::\s*\[([^\]]*)\])?$/;

export const schemaNameToken = (item: EntryItem): Token => (item.key.text === 'schema' && item.name) || item.key;

function isSlot(item: Item): item is EntryItem {
  if (item.type !== 'entry' || item.name) return false;
  return item.value ? item.value.type === 'scalar' && item.key.text === 'outputs' : SLOT_KEYS.has(item.key.text);
}

type Mutable<T> = { -readonly [Key in keyof T]: T[Key] };

function nodeOf(text: string, key: ElementKey, kind: NodeKind, name: string, items: readonly Item[]): TopologyNode {
  const entries: Entry[] = [];
  const node: Mutable<TopologyNode> = { key, kind, name, entries };
  for (const item of items) {
    if (isSlot(item)) {
      const slot = SCHEMA_SLOT_NAMES.find((candidate) => SCHEMA_SLOTS[candidate] === item.key.text);
      if (item.value?.type === 'scalar') node.outputRef = unquote(item.value.text);
      if (slot && item.body) node[slot] ??= schemaOf(text, item.body, slot === 'outputs' ? 'outputs' : 'schema');
    } else {
      const entry = entryOf(text, item);
      if (entry) entries.push(entry);
    }
  }
  node.entries = trimmed(entries);
  return node;
}

function hopContent({ attributes, onError }: Hop): Omit<Edge, 'key' | 'from' | 'to'> {
  const entries: Entry[] = [];
  const content: Mutable<Omit<Edge, 'key' | 'from' | 'to'>> = { entries };
  for (const { key, value } of attributes) {
    const text = value?.type === 'scalar' ? value.text : undefined;
    if (key.text === 'when') content.when = text;
    else if (key.text === 'max') content.max = text === undefined ? undefined : Number(text);
    else entries.push(value ? fieldEntry(key.text, value) : { key: key.text });
  }
  if (onError !== undefined) content.onError = onError;
  return content;
}

const NO_ENTRIES: readonly Entry[] = [];

class Binder {
  readonly containers: Partial<Record<Container, EntryItem>> = {};
  readonly blocks = new Map<ElementKey, EntryItem>();
  readonly edgeSyntax = new Map<ElementKey, EdgeSyntax>();
  readonly sectionItems: Item[] = [];
  readonly errors: SyntaxProblem[] = [];
  readonly nodes: TopologyNode[] = [];
  readonly edges: Edge[] = [];
  readonly schemas: NamedSchema[] = [];
  readonly sections: Entry[] = [];
  private hasOrchestrator = false;

  constructor(
    private readonly text: string,
    private readonly keys: Keys,
  ) {}

  fail({ from, to }: Item | Token, message: string): void {
    this.errors.push({ from, to, message });
  }

  addRootItem(item: Item): void {
    if (item.type !== 'entry' || !item.body || item.value) return this.addSection(item);
    const keyword = item.key.text;
    const kind = ROOT_KINDS.find((candidate) => candidate === keyword);
    const container = CONTAINERS.find((candidate) => candidate === keyword);
    if (kind) return this.addNode(kind, item);
    if (keyword === 'orchestrator' && !this.hasOrchestrator) {
      this.hasOrchestrator = true;
      return this.addNode(keyword, item);
    }
    if (!container || this.containers[container]) return this.addSection(item);
    this.containers[container] = item;
    for (const inner of item.body.items) this.addContained(container, inner);
  }

  private addContained(container: Container, item: Item): void {
    if (item.type === 'flow') return this.addEdges(item);
    if (item.type !== 'entry') return;
    if (container === 'flow' && item.key.text === 'talk') this.addSection(item);
    else if (container === 'gates' && item.body && item.key.text === 'gate') this.addNode('gate', item);
    else if (container === 'schemas' && item.body) this.addSchema(item);
    else if (container === 'flow') this.fail(item, 'A flow holds edges, such as a -> b, and no fields.');
  }

  addSection(item: Item): void {
    const entry = entryOf(this.text, item);
    if (!entry) return;
    this.sections.push(entry);
    this.sectionItems.push(item);
  }

  // A badly named node stays on the canvas, so that retyping its name does not make it come and go.
  private addNode(kind: NodeKind, item: EntryItem): void {
    if (this.nodes.length >= LIMITS.nodes) throw new LimitExceeded('nodes', item.from);
    const name = kind === 'orchestrator' ? kind : (item.name?.text ?? '');
    if (name === '') this.fail(item.key, `This ${kind} has no name. Write one before the "{".`);
    else if (!NAME.test(name)) {
      this.fail(
        item.name ?? item,
        `${excerpt(name)} cannot be a name. Start with a letter from A to Z, then use letters, digits, - and _.`,
      );
    }
    const key = this.keys.node(kind, name);
    this.nodes.push(nodeOf(this.text, key, kind, name, item.body?.items ?? []));
    this.blocks.set(key, item);
  }

  private addSchema(item: EntryItem): void {
    const name = schemaNameToken(item).text;
    const key = this.keys.schema(name);
    this.schemas.push({ key, name, schema: schemaOf(this.text, item.body, 'schema') });
    this.blocks.set(key, item);
  }

  private addEdges(statement: FlowItem): void {
    for (const hop of statement.hops) {
      const content = hop.attributes.length > 0 || hop.onError !== undefined ? hopContent(hop) : undefined;
      for (const source of hop.sources.names) {
        for (const target of hop.targets.names) {
          const key = this.keys.edge(source.text, target.text);
          const edge: Edge = { key, from: source.text, to: target.text, entries: NO_ENTRIES };
          this.edges.push(content ? Object.assign(edge, content) : edge);
          this.edgeSyntax.set(key, { statement, hop, source, target });
        }
      }
    }
  }
}

function headerOf(root: EntryItem, binder: Binder): Pick<Topology, 'root' | 'name' | 'patterns'> {
  const match = HEADER.exec(root.name?.text ?? '');
  const [, name, patterns = ''] = match ?? [];
  if (!match || (!name && root.key.text !== 'fragment')) {
    binder.fail(root.name ?? root.key, `Write the header as ${root.key.text} NAME : [pattern] {`);
  }
  return {
    root: ROOT_KEYWORDS.find((keyword) => keyword === root.key.text),
    ...(name && { name }),
    patterns: patterns
      .split(',')
      .map((pattern) => pattern.trim())
      .filter(Boolean),
  };
}

export function bind(text: string, tree: Tree, keys: Keys): Binding {
  const binder = new Binder(text, keys);
  const { root, file } = tree;
  const body = root?.body ?? file;
  for (const item of root ? file.items : []) {
    if (item.type === 'import') binder.addSection(item);
    else if (item !== root && item.type !== 'stray') {
      const head = item.type === 'entry' ? item.key : item;
      binder.fail(head, `This stands outside the ${root?.key.text} block, where it has no effect. Move it inside.`);
    }
  }
  for (const item of body.items) binder.addRootItem(item);
  const header = root ? headerOf(root, binder) : { patterns: [] };
  const { nodes, edges, schemas, sections, containers, blocks } = binder;
  return {
    text,
    tree,
    body,
    containers,
    blocks,
    topology: { ...header, nodes, edges, schemas, sections },
    edges: binder.edgeSyntax,
    sections: binder.sectionItems,
    errors: [...tree.errors, ...binder.errors],
  };
}

/** The binding of a text on its own, without what it includes or carries. */
export const bindText = (text: string): Binding => bind(text, parseAt(text), createKeys());
