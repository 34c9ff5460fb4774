import type { Json } from '../model/json';
import { edgeAt, edgesFrom, nodeNamed } from '../model/lookup';
import type { ElementKey, Topology } from '../model/model';
import type { Attempt, Task, Turn } from './attempt';
import { edgeCounts, neverRan } from './coverage';
import type { PromptPart } from './prompt';
import { defaultStart, PAUSE, run, scripted, type Run } from './run';
import type { Blank, Choice, Runnable } from './runner';
import type { Scenario } from './scenario';
import { selfContained } from '../model/schema/references';
import { isMarker } from './response';
import { blankFor } from './values';

/** A way on that one click can pick. */
export interface Branch {
  readonly key: ElementKey;
  readonly to: string;
  readonly detail: string;
  /** Absent when no response was found that takes it. */
  readonly response?: Json;
}

/** All that is needed to ask the user for one response. */
export interface Question extends Turn {
  readonly prompt: readonly PromptPart[];
  readonly branches: readonly Branch[];
  /** In `.at` the node's output; in Barnum the value for each step in `next`. */
  readonly blanks: readonly Blank[];
  /** What the scenario has for this turn, else a valid response. */
  readonly suggestion: Json;
  /** A valid response, whatever the scenario has. */
  readonly success: Json;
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

function inputBlank(topology: Topology, name: string): Blank {
  const own = nodeNamed(topology, name)?.inputSchema;
  return blankFor(name, own === undefined ? undefined : selfContained(topology, own));
}

/** Tasks for these nodes, by default the entry, with values that fit their input. */
export function sampleStart(topology: Runnable, names = defaultStart(topology).map(({ kind }) => kind)): Task[] {
  return names.map((kind) => ({ kind, value: inputBlank(topology, kind).sample }));
}

function branchesOf(topology: Runnable, name: string, choices: readonly Choice[]): Branch[] {
  const decided = edgesFrom(topology, name).filter((edge) => topology.runner.deciderOf(topology, edge) === name);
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
  const noEdge = topology.language.can.chooseSuccessors ? 1.5 : Number.MAX_SAFE_INTEGER;
  const wear = ({ opens }: Choice): number => {
    const own = [...opens].filter((key) => exits.has(key));
    return own.length === 0 ? noEdge : own.reduce((sum, key) => sum + (counts.get(key) ?? 0), 0);
  };
  return choices.filter(({ rescuers }) => !rescuers).toSorted((a, b) => wear(a) - wear(b))[0];
}

function ask(topology: Runnable, turn: Turn, attempts: readonly Attempt[], recorded: Json | undefined): Question {
  const { speaksFor } = turn;
  const choices = topology.runner.choicesOf(topology, speaksFor);
  const blanks = topology.runner.blanksOf(topology, speaksFor);
  const fresh = freshest(topology, speaksFor.name, choices, attempts)?.response ?? blanks[0]?.sample ?? {};
  return {
    ...turn,
    prompt: topology.runner.promptFor(topology, turn),
    branches: branchesOf(topology, speaksFor.name, choices),
    blanks,
    suggestion: recorded === undefined ? fresh : recorded,
    success: fresh,
    isRecorded: recorded !== undefined,
  };
}

/** A way for a node to succeed, and a valid response that goes that way. */
export interface Way {
  readonly node: string;
  readonly edge?: ElementKey;
  readonly taking: Json;
}

export interface Steered {
  readonly response: Json;
  /** Why the response would be refused, if it would. */
  readonly fault?: string;
}

/** The response that goes a way, and keeps as much of what the user has `given` as that allows. */
export function steerTo(topology: Runnable, { node: name, edge: key, taking }: Way, given: Json): Steered {
  const node = nodeNamed(topology, name);
  if (!node || isMarker(given) || isMarker(taking)) return { response: taking };
  const edge = edgeAt(topology, key ?? '');
  const response = edge ? topology.runner.steer(topology, edge, given, taking) : given;
  return { response, fault: topology.runner.faultIn(topology, node, response) };
}

/** Replays a scenario for `steps` attempts, or until it lacks a response that is needed, and asks for the next. */
export function walkThrough(topology: Runnable, scenario: Scenario, steps: number): Walkthrough {
  // A kept scenario must start here as it does when it is judged.
  const start = scenario.start ?? (scenario.expect ? defaultStart(topology) : sampleStart(topology));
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
