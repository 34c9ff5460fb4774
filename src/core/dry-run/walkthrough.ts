import type { Reading } from '../model/reading';
import type { Json, JsonSchema } from '../model/json';
import { edgesFrom, nodeNamed } from '../model/lookup';
import type { ElementKey, Topology } from '../model/model';
import type { Attempt, Task, Turn } from './attempt';
import { choicesOf, deciderOf, sampleFor, schemaOf, type Choice } from './choices';
import { edgeCounts, neverRan } from './coverage';
import { promptFor, type PromptPart } from './prompt';
import { defaultStart, PAUSE, run, scripted, type Run } from './run';
import type { Scenario } from './scenario';
import { selfContained } from '../model/schema/references';
import { sampleOf } from '../model/schema/sample';

/** A way on that one click can pick. */
export interface Branch {
  readonly key: ElementKey;
  readonly to: string;
  readonly detail: string;
  /** Absent when no response was found that takes it. */
  readonly response?: Json;
}

/** A schema, and a value that fits it if one was found. */
export interface Blank {
  readonly name: string;
  readonly schema?: JsonSchema;
  readonly sample: Json;
}

/** All that is needed to ask the user for one response. */
export interface Question extends Turn {
  readonly prompt: readonly PromptPart[];
  readonly branches: readonly Branch[];
  /** In `.at` the node's output; in Barnum the value for each step in `next`. */
  readonly blanks: readonly Blank[];
  /** What the scenario has for this turn, else a valid response. */
  readonly suggestion: Json;
  readonly isRecorded: boolean;
}

export interface Walkthrough extends Run {
  readonly start: readonly Task[];
  /** The schema of each task in `start`. */
  readonly startBlanks: readonly Blank[];
  readonly question?: Question;
  readonly edgeCounts: ReadonlyMap<ElementKey, number>;
  /** Empty until the run has ended. */
  readonly neverRan: readonly string[];
}

/** The topology as the format's own tool would run it: with what was generated for it, and no carried routing. */
export function runnable({ source, topology, unreadable }: Reading): Topology {
  if (source.format === 'barnum' && !unreadable) return topology.language.readAsRun(source).topology;
  return {
    ...topology,
    edges: topology.edges.map((edge) => (edge.chosen ? { ...edge, chosen: undefined, when: undefined } : edge)),
  };
}

function inputBlank(topology: Topology, name: string): Blank {
  const own = nodeNamed(topology, name)?.inputSchema;
  const schema = own === undefined ? undefined : selfContained(topology, own);
  return { name, schema, sample: sampleOf(schema).value };
}

/** Tasks for these nodes, by default the entry, with values that fit their input. */
export function sampleStart(topology: Topology, names = defaultStart(topology).map(({ kind }) => kind)): Task[] {
  return names.map((kind) => ({ kind, value: inputBlank(topology, kind).sample }));
}

function branchesOf(topology: Topology, name: string, choices: readonly Choice[]): Branch[] {
  const decided = edgesFrom(topology, name).filter((edge) => deciderOf(topology, edge) === name);
  const narrowestFirst = choices.toSorted((a, b) => b.opens.size - a.opens.size);
  const responses = new Map(narrowestFirst.flatMap(({ opens, response }) => [...opens].map((key) => [key, response])));
  return decided.map(({ key, to, when, onError }) => {
    const detail = onError === undefined ? (when?.replace(`${name}.`, '') ?? '') : `on ${onError || 'error'}`;
    return { key, to, detail, response: responses.get(key) };
  });
}

/** The success that leads along the edges least taken so far, so that playing on leaves each loop. */
function freshest(
  topology: Topology,
  name: string,
  choices: readonly Choice[],
  attempts: readonly Attempt[],
): Choice | undefined {
  const counts = edgeCounts(attempts);
  const exits = new Set(edgesFrom(topology, name).map(({ key }) => key));
  // Taking no edge is the natural end of a Barnum loop, but halts an `.at` run.
  const noEdge = topology.format === 'barnum' ? 1.5 : Number.MAX_SAFE_INTEGER;
  const wear = ({ opens }: Choice): number => {
    const own = [...opens].filter((key) => exits.has(key));
    return own.length === 0 ? noEdge : own.reduce((sum, key) => sum + (counts.get(key) ?? 0), 0);
  };
  return choices.filter(({ rescuers }) => !rescuers).toSorted((a, b) => wear(a) - wear(b))[0];
}

function ask(topology: Topology, turn: Turn, attempts: readonly Attempt[], recorded: Json | undefined): Question {
  const { speaksFor } = turn;
  const choices = choicesOf(topology, speaksFor);
  const names =
    topology.format === 'barnum' ? new Set(edgesFrom(topology, speaksFor.name).map(({ to }) => to)) : [speaksFor.name];
  const blanks = [...names].flatMap((name) => {
    const node = nodeNamed(topology, name);
    return node ? [{ name, schema: schemaOf(topology, node), sample: sampleFor(topology, node) }] : [];
  });
  const fresh = freshest(topology, speaksFor.name, choices, attempts)?.response ?? sampleFor(topology, speaksFor);
  return {
    ...turn,
    prompt: promptFor(topology, turn),
    branches: branchesOf(topology, speaksFor.name, choices),
    blanks,
    suggestion: recorded === undefined ? fresh : recorded,
    isRecorded: recorded !== undefined,
  };
}

/** Replays a scenario for `steps` attempts, or until it lacks a response that is needed, and asks for the next. */
export function walkThrough(topology: Topology, scenario: Scenario, steps: number): Walkthrough {
  const start = scenario.start ?? sampleStart(topology);
  const next = scripted(scenario);
  let recorded: Json | undefined;
  const result = run(topology, start, (turn, earlier) => {
    recorded = next(turn);
    return earlier.length >= steps || (recorded === undefined && turn.response === 'required') ? PAUSE : recorded;
  });
  return {
    ...result,
    start,
    startBlanks: start.map(({ kind }) => inputBlank(topology, kind)),
    question: result.turn && ask(topology, result.turn, result.attempts, recorded),
    edgeCounts: edgeCounts(result.attempts),
    neverRan: result.turn ? [] : neverRan(topology, result.attempts),
  };
}
