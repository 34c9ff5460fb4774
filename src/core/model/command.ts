import type { ElementKey, Topology } from './model';

/** Why something cannot be done, in words that the user can act on. */
export interface Refusal {
  readonly refusal: string;
}

export interface Change {
  readonly topology: Topology;
  /** The elements to select afterwards. */
  readonly select?: readonly ElementKey[];
  /** Set by a rename or a deletion: a syntax error may hide a use of the name, so it refuses the change. */
  readonly needsSoundText?: boolean;
  /** A consequence that the user did not ask for and might overlook. */
  readonly notice?: string;
}

/** A pure change of meaning. It knows no syntax. */
export type Command = (topology: Topology) => Change | Refusal;

export const refuse = (refusal: string): Refusal => ({ refusal });
export const isRefusal = (result: object): result is Refusal => 'refusal' in result;

/** Runs the commands in order as one; the first refusal refuses the whole. */
export function sequence(...commands: readonly Command[]): Command {
  return (topology) => {
    let change: Change = { topology };
    for (const command of commands) {
      const result = command(change.topology);
      if (isRefusal(result)) return result;
      change = { ...change, ...result };
    }
    return change;
  };
}

export function keepingSelection(command: Command): Command {
  return (topology) => {
    const result = command(topology);
    return isRefusal(result) ? result : { ...result, select: undefined };
  };
}
