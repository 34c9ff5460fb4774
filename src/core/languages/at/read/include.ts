import type { ReaderFinding, ReaderRuleId } from '../../../model/finding';
import { LimitExceeded, LIMITS } from '../../../base/limits';
import type { Span } from '../../../base/text/edit';
import { lineColumnFinder } from '../../../base/text/lines';
import type { Keys } from '../../../model/keys';
import { DOCUMENT, type TopologyContent } from '../../../model/model';
import { linkPath } from '../../../model/reading';
import { bind, type Binding } from '../binding/bind';
import { unquote } from '../binding/entries';
import { parseAt } from '../syntax/parse';

export interface Included {
  /** The main topology with all that it includes, each element marked with its file. */
  readonly topology: TopologyContent;
  /** For each file, the path in the main text through which it came in. */
  readonly links: ReadonlyMap<string, Span>;
  readonly findings: readonly ReaderFinding[];
}

export function resolveIncludes(main: Binding, files: ReadonlyMap<string, string>, keys: Keys): Included {
  const links = new Map<string, Span>();
  const findings: ReaderFinding[] = [];
  const parts: { file: string; topology: TopologyContent }[] = [];
  let [nodeCount, edgeCount] = [0, 0];

  function visit(binding: Binding, trail: readonly string[], via?: Span): void {
    if (trail.length > LIMITS.depth) throw new LimitExceeded('depth', via?.from);
    if ((nodeCount += binding.topology.nodes.length) > LIMITS.nodes) throw new LimitExceeded('nodes', via?.from);
    if ((edgeCount += binding.topology.edges.length) > LIMITS.edges) throw new LimitExceeded('edges', via?.from);
    for (const item of binding.sections) {
      if (item.type !== 'include') continue;
      const file = linkPath(unquote(item.path.text), trail.at(-1));
      const span = via ?? { from: item.path.from, to: item.path.to };
      const report = (rule: ReaderRuleId, message: string): void => {
        findings.push({ rule, code: 'V8', severity: 'error', message, span, key: DOCUMENT });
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
      const [error] = inner.errors;
      if (error) report('syntax', `In "${file}", line ${lineColumnFinder(text)(error.from).line}: ${error.message}`);
      parts.push({ file, topology: inner.topology });
      visit(inner, [...trail, file], span);
    }
  }

  visit(main, []);
  if (parts.length === 0) return { topology: main.topology, links, findings };
  const merged = <T>(listOf: (topology: TopologyContent) => readonly T[]): T[] => [
    ...listOf(main.topology),
    ...parts.flatMap(({ file, topology }) => listOf(topology).map((element) => ({ ...element, file }))),
  ];
  const topology = {
    ...main.topology,
    nodes: merged(({ nodes }) => nodes),
    edges: merged(({ edges }) => edges),
    schemas: merged(({ schemas }) => schemas),
    sections: merged(({ sections }) => sections),
  };
  return { topology, links, findings };
}

/** What the main text itself says. */
export function withoutIncluded(topology: TopologyContent): TopologyContent {
  const isOwn = ({ file }: { file?: string }): boolean => file === undefined;
  const { nodes, edges, schemas, sections } = topology;
  return {
    ...topology,
    nodes: nodes.filter(isOwn),
    edges: edges.filter(isOwn),
    schemas: schemas.filter(isOwn),
    sections: sections.filter(isOwn),
  };
}
