import {
  isJsonArray,
  isJsonObject,
  member,
  membersOf,
  objectFrom,
  without,
  type Json,
  type JsonObject,
  type Member,
} from '../../../model/json';
import { CARRIED_VERSION, defined, objectIn, stringIn, stringsIn, unlessEmpty } from '../../../carried/json';

export const CARRIED_KEY = 'x-topology';
export const HOOKS = ['pre', 'post', 'finally'] as const;
export type Hook = (typeof HOOKS)[number];

export const STEP_OPTIONS: ReadonlyMap<string, string> = new Map([
  ['timeout', 'number'],
  ['max_retries', 'number'],
  ['retry_on_timeout', 'boolean'],
  ['retry_on_invalid_response', 'boolean'],
]);
export const ROOT_OPTIONS: ReadonlyMap<string, string> = new Map([...STEP_OPTIONS, ['max_concurrency', 'number']]);

/** A step in Barnum's own terms, with its links read in. It is a Command exactly when `kind` says so. */
export interface Step {
  readonly name: string;
  readonly kind: 'Pool' | 'Command';
  readonly instructions?: string;
  readonly instructionsLink?: string;
  readonly script?: string;
  readonly schema?: Json;
  readonly schemaLink?: string;
  readonly hooks: Readonly<Partial<Record<Hook, string>>>;
  readonly options?: JsonObject;
  readonly next: readonly string[];
  readonly carried?: JsonObject;
  /** The rest of the step's object, in its own nesting. `next: null` stands for a step that leaves `next` out. */
  readonly residue?: JsonObject;
}

export interface Settings {
  readonly $schema?: string;
  readonly entrypoint?: string;
  readonly options?: JsonObject;
  readonly residue?: JsonObject;
}

function optionsIn(owner: Json, types: ReadonlyMap<string, string>): JsonObject | undefined {
  const options = objectIn(owner, 'options');
  return (
    options && Object.fromEntries(Object.entries(options).filter(([key, value]) => typeof value === types.get(key)))
  );
}

/** The keys under which an object is a part of a step, and not one value. */
const PARTS = new Set(['action', 'instructions', 'options', 'value_schema', ...HOOKS]);

/** What `whole` has beyond `known`. */
function remainder(whole: JsonObject, known: JsonObject): JsonObject | undefined {
  const members = membersOf(whole).flatMap(([key, value, digits]): Member[] => {
    const understood = member(known, key);
    if (understood === undefined) return [[key, value, digits]];
    const isPart = PARTS.has(key) && value !== understood && isJsonObject(value) && isJsonObject(understood);
    const rest = isPart ? remainder(value, understood) : undefined;
    return rest ? [[key, rest]] : [];
  });
  return unlessEmpty(objectFrom(members));
}

/** What was left over of a part goes when the part goes. */
function withRemainder(known: JsonObject, rest: JsonObject = {}): JsonObject {
  const members = membersOf(rest).flatMap(([key, value, digits]): Member[] => {
    const own = member(known, key);
    // With a `kind` it is no leftover, but a whole hook that could not be read.
    if (!PARTS.has(key) || !isJsonObject(value) || value.kind !== undefined)
      return own === undefined ? [[key, value, digits]] : [];
    const takesRest = isJsonObject(own) && (key !== 'value_schema' || stringIn(own, 'link') !== undefined);
    return takesRest ? [[key, withRemainder(own, value)]] : [];
  });
  return objectFrom([...membersOf(known), ...members]);
}

const hookJson = (script: string | undefined): Json | undefined =>
  script === undefined ? undefined : { kind: 'Command', script };

export function stepJson(step: Step): JsonObject {
  const { name, kind, instructionsLink: link, hooks, residue } = step;
  const instructions = link === undefined ? defined({ inline: step.instructions }) : { link };
  const job = kind === 'Command' ? { script: step.script } : { instructions: unlessEmpty(instructions) };
  const leftover = member(residue, 'next');
  const known = defined({
    name,
    value_schema: step.schemaLink === undefined ? step.schema : { link: step.schemaLink },
    pre: hookJson(hooks.pre),
    action: defined({ kind, ...job, [CARRIED_KEY]: step.carried }),
    post: hookJson(hooks.post),
    finally: hookJson(hooks.finally),
    options: step.options,
    next: isJsonArray(leftover)
      ? [...step.next, ...leftover]
      : step.next.length === 0 && leftover !== undefined
        ? (leftover ?? undefined)
        : step.next,
  });
  return withRemainder(known, residue && without(residue, 'next'));
}

/** Undefined for what has no name and so cannot be a node. Links are not followed here. */
export function stepFrom(json: Json): Step | undefined {
  const name = stringIn(json, 'name');
  if (name === undefined || !isJsonObject(json)) return undefined;
  const action = member(json, 'action');
  const script = stringIn(action, 'script');
  const isCommand = member(action, 'kind') === 'Command' || (member(action, 'kind') !== 'Pool' && script !== undefined);
  const instructions = member(action, 'instructions');
  const inline = typeof instructions === 'string' ? instructions : stringIn(instructions, 'inline');
  const schemaLink = stringIn(member(json, 'value_schema'), 'link');
  const carried = objectIn(action, CARRIED_KEY);
  const hookIn = (hook: Hook): string | undefined => stringIn(json, hook) ?? stringIn(member(json, hook), 'script');
  const step: Step = {
    name,
    ...(isCommand
      ? { kind: 'Command', script }
      : {
          kind: 'Pool',
          instructions: inline,
          instructionsLink: inline === undefined ? stringIn(instructions, 'link') : undefined,
        }),
    ...(schemaLink === undefined ? { schema: member(json, 'value_schema') ?? undefined } : { schemaLink }),
    hooks: { pre: hookIn('pre'), post: hookIn('post'), finally: hookIn('finally') },
    options: optionsIn(json, STEP_OPTIONS),
    next: stringsIn(json, 'next'),
    carried: member(carried, 'version') === CARRIED_VERSION ? carried : undefined,
  };
  const next = member(json, 'next') ?? null;
  const unread = isJsonArray(next) ? unlessEmpty(next.filter((item) => typeof item !== 'string')) : next;
  return { ...step, residue: unlessEmpty(defined({ ...remainder(json, stepJson(step)), next: unread })) };
}

export function configJson({ $schema, entrypoint, options, residue }: Settings, steps: Json): JsonObject {
  return withRemainder(defined({ $schema, entrypoint, options, steps }), residue);
}

export function settingsFrom(json: JsonObject): Settings {
  const [$schema, entrypoint] = [stringIn(json, '$schema'), stringIn(json, 'entrypoint')];
  const settings = { $schema, entrypoint, options: optionsIn(json, ROOT_OPTIONS) };
  return { ...settings, residue: remainder(json, configJson(settings, [])) };
}
