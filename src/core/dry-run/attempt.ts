import type { Json } from '../model/json';
import type { ElementKey, TopologyNode } from '../model/model';

export interface Task {
  readonly kind: string;
  readonly value: Json;
}

/** The checks on a response, in the order in which they are made. */
export type Rejection = 'not-json' | 'not-array' | 'bad-task' | 'bad-transition' | 'bad-value';
export type Outcome = 'accepted' | Rejection | 'failed' | 'timeout' | 'no-response' | 'skipped';

export interface EdgeVerdict {
  readonly key: ElementKey;
  readonly to: string;
  readonly taken: boolean;
  /** A few words, short enough to stand beside the edge. Empty for an edge that is always taken. */
  readonly reason: string;
}

/** A script that the real tool would run at this point. */
export interface HookRun {
  readonly hook: 'pre' | 'post' | 'finally';
  readonly node: string;
  readonly script: string;
}

export interface Attempt {
  readonly node: string;
  readonly outcome: Outcome;
  readonly spawned: readonly Task[];
  /** 1, and one more for each retry. */
  readonly try: number;
  /** What the node was given. */
  readonly value: Json;
  /** Absent when none was left. */
  readonly response?: Json;
  /** Which check failed, and how. */
  readonly message?: string;
  /** The item of the response that failed, from 0. */
  readonly index?: number;
  readonly edges: readonly EdgeVerdict[];
  readonly hooks: readonly HookRun[];
  /** What followed from it: a retry, a wait at a join, a halt. */
  readonly notes: readonly string[];
}

/** The attempt that is due. */
export interface Turn {
  readonly node: TopologyNode;
  readonly value: Json;
  readonly try: number;
  readonly tries: number;
  /** The node whose output it gives: itself, or the one that it is the fallback of. */
  readonly speaksFor: TopologyNode;
  /** `required` if the run cannot go on without a response; `unused` if the node is skipped. */
  readonly response: 'required' | 'optional' | 'unused';
}

/** The rules of one format, applied to one run. */
export interface Engine {
  /** About the start. */
  readonly warnings: readonly string[];
  turn(): Turn | undefined;
  /** Makes the attempt that is due. Undefined means that there is no response. */
  attempt(response: Json | undefined): Attempt;
  /** Once no turn is left: why the real run would count as failed, if it would. */
  failure(): string | undefined;
  /** The nodes at which a task was given up. Only for rules under which a run goes on after that. */
  droppedAt?(): readonly string[];
}

export const wentWrong = ({ outcome }: Attempt): boolean => outcome !== 'accepted' && outcome !== 'skipped';

/** A retry is no new visit, and a skipped node has none. */
export const isVisit = (attempt: Attempt): boolean => attempt.try === 1 && attempt.outcome !== 'skipped';

/** The verdicts worth a line of text: an edge that was not taken is left out if a parallel one was. */
export function tellingVerdicts({ edges }: Attempt): EdgeVerdict[] {
  const reached = new Set(edges.filter(({ taken }) => taken).map(({ to }) => to));
  return edges.filter(({ to, taken, reason }) => reason !== '' && (taken || !reached.has(to)));
}
