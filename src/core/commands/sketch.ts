// A few nodes in one typed line: `intake > billing, legal > human sign-off`.
import { isRefusal, refuse, sequence, type Refusal } from '../model/command';
import { emptyTopology, type NodeKind, type Topology } from '../model/model';
import { nodeKindsOf } from '../model/vocabulary';
import { connect } from './edges';
import { nameProblem } from './names';
import { addNode } from './nodes';

export interface SketchedNode {
  /** Absent where only a name was typed. */
  readonly kind?: NodeKind;
  readonly name: string;
}

/** Stages that follow each other. The nodes of one stage work side by side. */
export type Sketch = readonly (readonly SketchedNode[])[];

export const EXAMPLE_SKETCH = 'design > code, tests > check';

/** More would be a pasted text, and their edges would grow with the square of it. */
const MOST_NODES = 40;

/** The kinds whose nodes can be given a name. */
export const namedKindsOf = ({ language }: Topology): NodeKind[] =>
  nodeKindsOf(language).filter((kind) => kind !== 'orchestrator');

function nodeIn(topology: Topology, text: string): SketchedNode {
  const { labels, names } = topology.language;
  const [word = '', ...rest] = text.split(/\s+/);
  const isItsWord = (kind: NodeKind): boolean => [kind, labels.kind(kind).toLowerCase()].includes(word.toLowerCase());
  const kind = rest.length > 0 ? namedKindsOf(topology).find(isItsWord) : undefined;
  const words = kind ? rest : [word, ...rest];
  const name = words.join(' ');
  return { kind, name: names.problemWith(name) === undefined ? name : words.join('-') };
}

/** `>` or `->` begins the next stage, and a comma the next node. A kind may stand before a name. */
export function parseSketch(topology: Topology, text: string): Sketch {
  const itemsIn = (stage: string): string[] => stage.split(',').flatMap((item) => item.trim() || []);
  return text
    .split(/-?>/)
    .map((stage) => itemsIn(stage).map((item) => nodeIn(topology, item)))
    .filter((stage) => stage.length > 0);
}

/** The sketch as a fragment for `topology`, in which each node leads to all of the next stage. */
export function sketchedFragment(topology: Topology, sketch: Sketch): Topology | Refusal {
  const nodes = sketch.flat();
  if (nodes.length > MOST_NODES) return refuse(`At most ${MOST_NODES} nodes can be added in one line.`);
  const problem = nodes.map(({ name }) => nameProblem(topology, name)).find(Boolean);
  if (problem) return refuse(problem);
  const edges = sketch.flatMap((stage, index) =>
    stage.flatMap((from) => (sketch[index + 1] ?? []).map((to) => connect(from.name, to.name))),
  );
  // The document's sections decide what a new node starts with, such as the model.
  const made = sequence(
    ...nodes.map(({ kind = 'agent', name }) => addNode(kind, { name })),
    ...edges,
  )({ ...emptyTopology(topology.language), sections: topology.sections });
  return isRefusal(made) ? made : { ...made.topology, sections: [] };
}
