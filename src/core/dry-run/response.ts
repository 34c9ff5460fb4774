import { isJsonObject, member, type Json, type JsonObject } from '../model/json';

// A response that is an object with one of these keys is not an answer, but says what became of the attempt.
export const FAIL = '$fail';
const TIMEOUT = '$timeout';
const CONTINUE = '$continue';
/** Beside the fields of an `.at` output: the target to take among weighted edges. */
export const ROUTE = '$route';

export const failureResponse = (type = ''): JsonObject => ({ [FAIL]: type || true });
export const TIMEOUT_RESPONSE: JsonObject = { [TIMEOUT]: true };
/** Does what having no response left does. */
export const CONTINUE_RESPONSE: JsonObject = { [CONTINUE]: true };

export interface Mishap {
  readonly outcome: 'failed' | 'timeout';
  readonly message: string;
  /** What a typed error edge is matched against. */
  readonly errorType: string;
}

export function mishapIn(response: Json | undefined): Mishap | undefined {
  if (member(response, TIMEOUT)) return { outcome: 'timeout', message: 'It timed out.', errorType: 'Timeout' };
  const failure = member(response, FAIL);
  if (failure === undefined || failure === false) return undefined;
  const errorType = typeof failure === 'string' ? failure : '';
  return { outcome: 'failed', message: errorType ? `It failed with ${errorType}.` : 'It failed.', errorType };
}

export const isSilence = (response: Json | undefined): boolean =>
  response === undefined || !!member(response, CONTINUE);
export const isMarker = (response: Json): boolean =>
  isJsonObject(response) && (isSilence(response) || !!mishapIn(response));

export const NO_RESPONSE = 'It has something to decide, and the scenario has no response left for it.';
