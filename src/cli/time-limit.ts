import { createContext, Script } from 'node:vm';
import type { TimeLimit } from '@core/base/limits';
import { errorCode } from './disk';

// Only `vm` can interrupt a pattern that backtracks for ever. It runs our own function, and no text of the user's.
const CALL = new Script('work()');
const context = createContext();

/** What `work` gives, or undefined if it had to be stopped. */
export function withinSeconds<T>(seconds: number, work: () => T): T | undefined {
  context.work = work;
  try {
    return CALL.runInContext(context, { timeout: seconds * 1000 }) as T;
  } catch (error) {
    if (errorCode(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    return undefined;
  }
}

const SECONDS_PER_VALUE = 3;

/** For testing one value against a schema. */
export const timeLimit: TimeLimit = (work) => withinSeconds(SECONDS_PER_VALUE, work);
