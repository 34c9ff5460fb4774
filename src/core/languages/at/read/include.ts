import type { ReaderFinding, ReaderRuleId } from '../../../model/finding';
import { LimitExceeded, LIMITS } from '../../../base/limits';
import { bareSpan, type Span } from '../../../base/text/edit';
import type { Keys } from '../../../model/keys';
import { DOCUMENT, type TopologyContent } from '../../../model/model';
import { entriesById } from '../../../model/entries';
import { isIdentical } from '../../../model/equal';
import { edgeAt, nodeAt, schemaAt } from '../../../model/lookup';
import type { Location, Place } from '../../../model/place';
import { linkPath, type Source } from '../../../model/reading';
import { memoizeWeak } from '../../../base/memoize';
import { bind, type Binding } from '../binding/bind';
import { locate } from '../binding/locate';
import { writeAt } from '../write/document';
import { unquote } from '../binding/entries';
import { parseAt } from '../syntax/parse';

type ElementList = 'nodes' | 'edges' | 'schemas' | 'sections';

export interface Included {
  /** The main topology with all that it includes, each element marked with its file. */
  readonly topology: TopologyContent;
  /** For each file, the path in the main text through which it came in. */
  readonly links: ReadonlyMap<string, Span>;
  /** The syntax of each file that is present. */
  readonly bindings: ReadonlyMap<string, Binding>;
  readonly findings: readonly ReaderFinding[];
}

export function resolveIncludes(main: Binding, files: ReadonlyMap<string, string>, keys: Keys): Included {
  const links = new Map<string, Span>();
  const findings: ReaderFinding[] = [];
  const bindings = new Map<string, Binding>();
  let [nodeCount, edgeCount] = [0, 0];

  function visit(binding: Binding, trail: readonly string[], via?: Span): void {
    if (trail.length > LIMITS.depth) throw new LimitExceeded('depth', via?.from);
    if ((nodeCount += binding.topology.nodes.length) > LIMITS.nodes) throw new LimitExceeded('nodes', via?.from);
    if ((edgeCount += binding.topology.edges.length) > LIMITS.edges) throw new LimitExceeded('edges', via?.from);
    for (const item of binding.sections) {
      if (item.type !== 'include') continue;
      const file = linkPath(unquote(item.path.text), trail.at(-1));
      const span = via ?? bareSpan(item.path);
      const here = via && { file: trail.at(-1), span: bareSpan(item.path) };
      const report = (rule: ReaderRuleId, message: string, elsewhere = here): void => {
        findings.push({
          rule,
          code: 'V8',
          severity: 'error',
          message,
          span,
          key: DOCUMENT,
          ...(elsewhere && { elsewhere }),
        });
      };
      if (trail.includes(file)) report('include-cycle', `"${file}" includes itself: ${[...trail, file].join(' → ')}.`);
      if (links.has(file)) continue;
      links.set(file, span);
      const text = files.get(file);
      if (text === undefined) {
        report('missing-link', `The included file "${file}" is missing, so what it declares is unknown.`);
        continue;
      }
      const inner = bind(text, parseAt(text), keys);
      for (const error of inner.errors) report('syntax', error.message, { file, span: bareSpan(error) });
      bindings.set(file, inner);
      visit(inner, [...trail, file], span);
    }
  }

  visit(main, []);
  if (bindings.size === 0) return { topology: main.topology, links, bindings, findings };
  const merged = <T>(listOf: (topology: TopologyContent) => readonly T[]): T[] => [
    ...listOf(main.topology),
    ...[...bindings].flatMap(([file, { topology }]) => listOf(topology).map((element) => ({ ...element, file }))),
  ];
  const topology = {
    ...main.topology,
    nodes: merged(({ nodes }) => nodes),
    edges: merged(({ edges }) => edges),
    schemas: merged(({ schemas }) => schemas),
    sections: merged(({ sections }) => sections),
  };
  return { topology, links, bindings, findings };
}

const sectionsById = memoizeWeak(({ sections }: TopologyContent) => entriesById(sections));

/** Where a place is, if an included file declares it. */
export function locateIncluded({ topology, bindings }: Included, place: Place): Location | undefined {
  const { key, path: [id = '', ...rest] = [] } = place;
  const section = key === DOCUMENT ? sectionsById(topology).get(id) : undefined;
  const { file } = section ?? nodeAt(topology, key) ?? edgeAt(topology, key) ?? schemaAt(topology, key) ?? {};
  const binding = file === undefined ? undefined : bindings.get(file);
  if (!binding) return undefined;
  // An id counts the repeats of a section over all files, so within one file the section may have another.
  const ownSections = section ? entriesById(topology.sections.filter((other) => other.file === file)) : [];
  const ownId = [...ownSections].find(([, other]) => other === section)?.[0];
  const span = locate(binding, ownId === undefined ? place : { ...place, path: [ownId, ...rest] });
  return span && { file, span };
}

/** The elements of one included file, or without `file` those of the main text. */
export function declaredIn(topology: TopologyContent, file?: string): Pick<TopologyContent, ElementList> {
  const own = <T extends { readonly file?: string }>(elements: readonly T[]): T[] =>
    elements.filter((element) => element.file === file);
  const { nodes, edges, schemas, sections } = topology;
  return { nodes: own(nodes), edges: own(edges), schemas: own(schemas), sections: own(sections) };
}

/** The files, with each included one changed to hold its part of `next`. The same map comes back if none changes. */
export function writeIncluded(included: Included, files: Source['files'], next: TopologyContent): Source['files'] {
  const changed = [...included.bindings].flatMap(([file, binding]): [string, string][] => {
    const part = declaredIn(next, file);
    if (isIdentical(part, declaredIn(included.topology, file))) return [];
    const sections = part.sections.map((section) => ({ ...section, file: undefined }));
    return [[file, writeAt(binding, { ...binding.topology, ...part, sections })]];
  });
  return changed.length > 0 ? new Map([...files, ...changed]) : files;
}
