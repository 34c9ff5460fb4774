import { jsonSchemaFingerprint } from '../../../model/equal';
import type { JsonSchema } from '../../../model/json';
import { hashOf } from '../../../carried/hash';
import type { Step } from '../config';
import { HAND_OFF_HEADING } from './instructions';

// A stamp is kept in the carried data for each generated part. While it matches, the part is ours.

const GAP = '\n\n';
const STRING = /"(?:[^"\\\n]|\\.)*"/g;

/** `names` are hashed by position, so that a search and replace of a step's name does not count as an edit. */
export function scriptStamp(text: string, names: readonly string[]): string {
  const positions = new Map(names.map((name, index) => [JSON.stringify(name), `\0${index}`]));
  return hashOf(text.replace(STRING, (string) => positions.get(string) ?? string));
}

/** Holds the number of lines too, so that the part is found again when the user has written around it. */
export const paragraphStamp = (text: string, names: readonly string[]): string =>
  `${text.split('\n').length}:${scriptStamp(text, names)}`;

export const schemaStamp = (schema: JsonSchema | undefined): string => hashOf(jsonSchemaFingerprint(schema));

/** Covers all that a step does, for a step that is generated whole. */
export function stepStamp(
  { instructions, script, schema, hooks, options, next }: Step,
  names: readonly string[],
): string {
  const texts = [instructions, script, hooks.pre, hooks.post, hooks.finally, JSON.stringify([options, next])];
  return scriptStamp([...texts, schemaStamp(schema)].join('\n'), names);
}

export const joinInstructions = (...parts: readonly (string | undefined)[]): string => parts.filter(Boolean).join(GAP);

/** `text` without the stamped part that starts at `from`; undefined if that part is not there as it was written. */
function cutOut(text: string, from: number, stamp: string, names: readonly string[]): string | undefined {
  const part = text.slice(from).split('\n', Number.parseInt(stamp)).join('\n');
  if (from < 0 || paragraphStamp(part, names) !== stamp) return undefined;
  const [before, after] = [text.slice(0, from), text.slice(from + part.length)];
  if (before === '') return after.startsWith(GAP) ? after.slice(GAP.length) : after;
  return (before.endsWith(GAP) ? before.slice(0, -GAP.length) : before) + after;
}

export const withoutOpening = (text: string, stamp: string): string | undefined => cutOut(text, 0, stamp, []);

export const withoutHandOff = (text: string, stamp: string, names: readonly string[]): string | undefined =>
  cutOut(text, text.lastIndexOf(HAND_OFF_HEADING), stamp, names);
