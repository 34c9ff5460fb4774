import type { Json } from '../../model/json';
import type { Source } from '../../model/reading';

/** A log does not say which check an invalid response failed, and a lost agent looks like a failed script. */
export type LoggedOutcome = 'accepted' | 'invalid-response' | 'failed' | 'timeout' | 'skipped';

/** One try at a step, or at its `finally` hook. */
export interface LoggedTask {
  readonly id: number;
  readonly node: string;
  /** 1, and one more for each retry. */
  readonly try: number;
  readonly isFinally: boolean;
  /** The task that handed the work over. A retry has that of its first try. */
  readonly sender?: LoggedTask;
  /** The first try of each task that it handed over. */
  readonly spawned: readonly LoggedTask[];
  readonly retry?: LoggedTask;
  /** How many tasks had completed when it was submitted. */
  readonly submittedAt: number;
  /** Absent for a task that is unfinished. */
  readonly result?: LoggedResult;
  /** What it was given. It is read on demand, since a log may hold a great many. */
  value(): Json;
  /** The nodes whose edges led to it. Only a routed log says so. */
  readonly from?: readonly string[];
  /** Its own output, or the failure that it reported. Only a routed log has it. */
  readonly answer?: () => Json | undefined;
}

export interface LoggedResult {
  readonly outcome: LoggedOutcome;
  /** It failed, and is not tried again. */
  readonly isDropped: boolean;
  /** It said that it has failed, and the design decided what follows. */
  readonly isReported?: boolean;
  /** Its place in `RunLog.completed`. */
  readonly index: number;
}

export interface LoggedStep {
  readonly name: string;
  /** An export adds such a step, and no node of the design stands for it. */
  readonly isGenerated: boolean;
}

/** A real run, as far as its log has been read. */
export interface RunLog {
  readonly steps: readonly LoggedStep[];
  /** In order of submission. */
  readonly tasks: readonly LoggedTask[];
  /** In order of completion. */
  readonly completed: readonly LoggedTask[];
  /** How many tasks a completed one announced that have no line of their own yet. */
  readonly announced: number;
  /** The last line is only partly written. */
  readonly isCutOff: boolean;
  /** Set if a folder export's script routed the run. Its own steps are then left out of all the above. */
  readonly routed?: { readonly input: Json; readonly hasHalted: boolean };
  /** The document that was run, as the log has it. */
  source(): Source;
}

/** The task's result, if it is among the first `played` to complete. */
export const resultAt = ({ result }: LoggedTask, played: number): LoggedResult | undefined =>
  result && result.index < played ? result : undefined;

export const isLoggedVisit = (task: LoggedTask): boolean => task.try === 1 && !task.isFinally;
