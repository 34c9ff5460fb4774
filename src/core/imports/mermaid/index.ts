// Mermaid's own parser reads the syntax. This folder decides what the boxes and lines mean.
import { parseFlowchart, type FlowModel, type FlowParseResult } from '@mermaid-js/diagram-flowchart/language';
import { LIMIT_MESSAGES, LIMITS } from '../../base/limits';
import { lineColumnFinder } from '../../base/text/lines';
import { listed } from '../../base/text/wording';
import { isRefusal, refuse, type Refusal } from '../../model/command';
import { createKeys } from '../../model/keys';
import { groupBy } from '../../model/lookup';
import type { Entry, TopologyNode } from '../../model/model';
import { keyedNotes } from '../../model/notes';
import { uniqueNames } from '../names';
import { titleOf, type GivenFile, type Imported, type ImportNote, type ImportSource } from '../source';
import { excessIn } from './census';
import { chartsIn, type Chart } from './charts';
import { wiringOf, type Wiring } from './edges';
import { rowsIn, withNoteApart } from './labels';
import { drawnNode, exportedNode, isOwnExport, nameFor } from './nodes';
import { outputTestedBy } from './outputs';
import { subgraphsOf } from './subgraphs';

const PAST_A_LIMIT = new Map([
  ['NODE_LIMIT', LIMIT_MESSAGES.nodes],
  ['EDGE_LIMIT', LIMIT_MESSAGES.edges],
  ['DEPTH_LIMIT', LIMIT_MESSAGES.depth],
]);

const FIRST_TRY = 500_000;

/** The parser reads on past a limit. For what the census misses, ever longer beginnings of a long text are tried first. */
function parseUpToLimit(text: string): FlowParseResult {
  const limits = { maxNodes: LIMITS.nodes, maxEdges: LIMITS.edges, maxDepth: LIMITS.depth };
  for (let length = FIRST_TRY; 2 * length < text.length; length *= 2) {
    const result = parseFlowchart(text.slice(0, length), limits);
    if (PAST_A_LIMIT.has(result.diagnostics.find(({ severity }) => severity === 'error')?.code ?? '')) return result;
  }
  return parseFlowchart(text, limits);
}

function parse({ file, text: written, line: firstLine }: Chart): FlowModel | Refusal {
  function refuseAt(text: string, offset: number, reason: string): Refusal {
    const { line, column } = lineColumnFinder(text)(offset);
    return refuse(`${titleOf(file)}, line ${firstLine + line - 1}, column ${column}: ${reason}`);
  }
  const excess = excessIn(written, LIMITS);
  if (excess) return refuseAt(written, excess.offset, LIMIT_MESSAGES[excess.limit]);
  // The parser refuses a space after the title of a subgraph, which nobody can see.
  const text = written
    .split('\n')
    .map((line) => line.trimEnd())
    .join('\n');
  const { model, diagnostics } = parseUpToLimit(text);
  const error = diagnostics.find(({ severity }) => severity === 'error');
  return error ? refuseAt(text, error.range.start, PAST_A_LIMIT.get(error.code) ?? error.message) : model;
}

/** What a chart can hold and a design cannot. */
function looksLeftOut(model: FlowModel, text: string): ImportNote[] {
  const { vertices, edges, classes, links, callbacks, tooltips, accTitle, accDescr } = model;
  const parts = [
    vertices.some(({ type = 'square' }) => type !== 'square') && 'shapes',
    vertices.some(({ icon, img }) => (icon ?? img) !== undefined) && 'icons',
    (classes.length > 0 || vertices.some(({ styles }) => styles.length > 0)) && 'colours',
    edges.some(({ stroke, type }) => stroke !== 'normal' || /cross|circle/.test(type)) && 'line styles',
    edges.some(({ stroke }) => stroke === 'invisible') && 'invisible lines',
    links.length + callbacks.length + tooltips.length > 0 && 'click actions',
    accTitle + accDescr !== '' && 'texts for screen readers',
    /^[ \t]*%%(?!\{)/m.test(text) && 'comments',
  ].filter((part) => part !== false);
  return [
    { effect: 'changed', message: 'A flowchart does not say what runs its boxes, so each is an agent.' },
    ...(parts.length > 0 ? [{ effect: 'lost' as const, message: `The chart’s ${listed(parts)} are left out.` }] : []),
  ];
}

const exportLeftOut = (cards: readonly string[]): ImportNote[] => [
  { effect: 'lost', message: 'A picture holds no prompts, tools or scripts, and few other fields.' },
  ...(cards.length > 0 ? [{ effect: 'lost' as const, message: `These cards are no nodes: ${listed(cards)}.` }] : []),
];

/** Gives the nodes what their lines say of them: the outputs that are tested, and where a gate is tied. */
function completed(nodes: Iterable<TopologyNode>, wiring: Wiring): { nodes: TopologyNode[]; notes: ImportNote[] } {
  const [tests, anchors] = [
    groupBy(wiring.conditions, ({ node }) => node),
    groupBy(wiring.anchors, ({ gate }) => gate),
  ];
  const notes: ImportNote[] = [];
  const whole = [...nodes].map((node) => {
    const own = node.kind === 'agent' || node.kind === 'orchestrator' ? tests.get(node.name) : undefined;
    const message = 'It is given the outputs that the conditions test. Check their types and values.';
    if (own) notes.push({ effect: 'changed', key: node.key, message });
    const ties = [...groupBy(anchors.get(node.name) ?? [], ({ side }) => side)].map(([key, tied]): Entry => ({
      key,
      value: tied.length === 1 ? tied[0]?.name : tied.map(({ name }) => name),
    }));
    return { ...node, entries: [...node.entries, ...ties], outputs: own && outputTestedBy(own) };
  });
  return { nodes: whole, notes };
}

function read(files: readonly GivenFile[]): Imported | Refusal {
  const [chart, ...others] = files.flatMap(chartsIn);
  if (!chart) return refuse('There is no flowchart to import.');
  const model = parse(chart);
  if (isRefusal(model)) return model;
  const [keys, takeName, subgraphs] = [createKeys(), uniqueNames(), subgraphsOf(model)];
  const vertices = model.vertices.filter(({ id }) => !subgraphs.has(id));
  if (vertices.length === 0) return refuse(`${titleOf(chart.file)} has a flowchart without nodes.`);
  const isOwn = isOwnExport(vertices);
  const nodes = new Map<string, TopologyNode>();
  for (const vertex of vertices) {
    const draft = isOwn ? exportedNode(vertex) : drawnNode(vertex);
    if (!draft) continue;
    const name = takeName(draft.name);
    nodes.set(vertex.id, { ...draft, key: keys.node(draft.kind, name), name, frame: subgraphs.frameOf(vertex.id) });
  }
  const wiring = wiringOf(model.edges, { nodes, subgraphs, isOwn }, keys);
  const whole = completed(nodes.values(), wiring);
  const stickies = new Set(vertices.filter(({ classes }) => isOwn && classes[0] === 'note'));
  const notes = keyedNotes(
    [...stickies].flatMap(({ text, labelType }) => withNoteApart(rowsIn(text, labelType)).note ?? []),
  );
  const otherCards = vertices
    .filter((vertex) => !stickies.has(vertex))
    .flatMap(({ id, text, labelType }) => (nodes.has(id) ? [] : rowsIn(text, labelType).slice(0, 1)));
  const places = others.map(({ file, line }) => `line ${line}${file === chart.file ? '' : ` of ${file.path}`}`);
  const name = nameFor(model.title ?? chart.file.path.replace(/^.*\/|\.[^./]*$/g, ''));
  return {
    topology: { name, patterns: [], nodes: whole.nodes, edges: wiring.edges, schemas: [], sections: [], notes },
    notes: [
      ...(others.length > 0
        ? [
            {
              effect: 'lost' as const,
              message: `Only the first flowchart is taken, and not what begins at ${listed(places, 'or')}.`,
            },
          ]
        : []),
      ...(isOwn ? exportLeftOut(otherCards) : looksLeftOut(model, chart.text)),
      ...subgraphs.notes,
      ...whole.notes,
      ...wiring.notes,
    ],
  };
}

export const MERMAID_FLOWCHART: ImportSource = {
  title: 'a Mermaid flowchart',
  recognises: (file) => chartsIn(file).length > 0,
  read,
};
