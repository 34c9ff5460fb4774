import type { FlowModelEdge } from '@mermaid-js/diagram-flowchart/language';
import { printCondition, type Condition } from '../../model/condition';
import type { Keys } from '../../model/keys';
import { groupBy } from '../../model/lookup';
import type { Edge, TopologyNode } from '../../model/model';
import { tidyNote } from '../../model/notes';
import type { ImportNote } from '../source';
import { labelIn, rowsIn, withNoteApart } from './labels';
import type { Subgraphs } from './subgraphs';

export interface Ends {
  /** By their ids in the chart. */
  readonly nodes: ReadonlyMap<string, TopologyNode>;
  readonly subgraphs: Subgraphs;
  readonly isOwn: boolean;
}

export interface Wiring {
  readonly edges: readonly Edge[];
  readonly conditions: readonly Condition[];
  /** The gates of an export that are tied to a node from the side. */
  readonly anchors: readonly { readonly gate: string; readonly side: 'after' | 'before'; readonly name: string }[];
  readonly notes: readonly ImportNote[];
}

export function wiringOf(lines: readonly FlowModelEdge[], { nodes, subgraphs, isOwn }: Ends, keys: Keys): Wiring {
  const [edges, conditions, notes]: [Edge[], Condition[], ImportNote[]] = [[], [], []];
  const anchors: Wiring['anchors'][number][] = [];
  const names = new Map([...nodes.values()].map((node) => [node.name, node]));
  const flow = lines.filter(({ start, end, type }) => nodes.has(start) && nodes.has(end) && type !== 'arrow_cross');
  const [arrivals, exits] = [groupBy(flow, ({ end }) => end), groupBy(flow, ({ start }) => start)];
  const isGate = (id: string): boolean => nodes.get(id)?.kind === 'gate';

  /** An export draws a condition behind the gates that check the node which it tests. */
  const testedNodes = new Map<string, string>();
  function nodeBeforeGates(id: string): string {
    const passed = new Set<string>();
    let at = id;
    while (isGate(at) && !testedNodes.has(at) && !passed.has(at) && arrivals.get(at)?.length === 1) {
      passed.add(at);
      at = arrivals.get(at)?.[0]?.start ?? at;
    }
    const found = testedNodes.get(at) ?? at;
    for (const gate of passed) testedNodes.set(gate, found);
    return found;
  }

  function conditionFor(test: Condition, from: string): Condition {
    const [first = '', ...rest] = test.path;
    const named = rest.length > 0 ? (names.get(first) ?? nodes.get(first)) : undefined;
    const node = named ?? nodes.get(nodeBeforeGates(from));
    return { ...test, node: node?.name ?? '', path: named ? rest : test.path };
  }

  function add(line: FlowModelEdge, start: string, end: string, remarks: readonly string[]): void {
    const [from, to] = [nodes.get(start)?.name, nodes.get(end)?.name];
    if (from === undefined || to === undefined) return;
    const isCross = line.type === 'arrow_cross';
    const { rows, note: written } = withNoteApart(rowsIn(line.text, line.labelType));
    const { test, words, ...attributes } = labelIn(rows, isOwn, isCross);
    if (isOwn && line.stroke === 'dotted' && !isCross) {
      // A layer's lines are dotted. They say what they are in words, or lead to what an orchestrator or a group runs.
      const isTie = line.text === '' && !isGate(end) && /^(?:orchestrator|group)$/.test(nodes.get(start)?.kind ?? '');
      if (words.length > 0 || isTie)
        return void notes.push({ effect: 'lost', message: `The dotted line from ${from} to ${to} is no flow.` });
      if (line.text === '' && isGate(end) && !exits.has(end))
        return void anchors.push({ gate: to, side: 'after', name: from });
      if (line.text === '' && isGate(start) && !arrivals.has(start))
        return void anchors.push({ gate: from, side: 'before', name: to });
    }
    const [key, condition] = [keys.edge(from, to), test && conditionFor(test, start)];
    if (condition) conditions.push(condition);
    const note = tidyNote([...words, written ?? ''].join('\n'));
    edges.push({ key, from, to, ...attributes, when: condition && printCondition(condition), note });
    const isAlways = words.length > 0 && !condition && attributes.onError === undefined;
    const messages = [
      ...remarks,
      ...(isAlways ? ['Its label is no condition, so it is a note, and the edge is always taken.'] : []),
    ];
    notes.push(...messages.map((message): ImportNote => ({ effect: 'changed', key, message })));
  }

  for (const line of lines.filter(({ stroke }) => stroke !== 'invisible')) {
    const start = subgraphs.has(line.start) ? subgraphs.soleNode(line.start, 'last') : line.start;
    const end = subgraphs.has(line.end) ? subgraphs.soleNode(line.end, 'first') : line.end;
    if (start === undefined || end === undefined) {
      const message = `The line from ${line.start} to ${line.end} ends at a subgraph, and no one node in it is plainly meant.`;
      notes.push({ effect: 'lost', message });
      continue;
    }
    const isBothWays = line.type.startsWith('double_');
    const remarks = [
      start !== line.start && 'It was drawn from a subgraph, and now leaves the last node in it.',
      end !== line.end && 'It was drawn to a subgraph, and now leads to the first node in it.',
      line.type === 'arrow_open' && 'It has no arrowhead, so it leads the way that it is written.',
      isBothWays && 'It has two arrowheads, so there is an edge each way.',
    ].filter((remark) => remark !== false);
    add(line, start, end, remarks);
    if (isBothWays) add(line, end, start, []);
  }
  return { edges, conditions, anchors, notes };
}
