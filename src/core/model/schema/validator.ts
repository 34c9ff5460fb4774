// Ajv compiles with `eval`, and a pattern may backtrack for ever: in the page, only a worker may import this file.
import { MissingRefError, type Ajv, type Options, type ValidateFunction } from 'ajv';
import { memoizeWeak } from '../../base/memoize';
import {
  asObject,
  isJsonArray,
  isJsonObject,
  member,
  without,
  type Json,
  type JsonObject,
  type JsonSchema,
} from '../json';
import { DEFAULT_VERSION, VERSIONS, type SchemaVersion } from './versions';
import type { JsonPath } from './json-path';
import { asUri } from './pointer';
import { readPattern } from './pattern';
import { describeValue, inPlainWords, type ValueError } from './plain-words';
import { eachSchema, mapSchemas } from './walk';

export interface SchemaProblem {
  /** Where in the schema. */
  readonly path: JsonPath;
  readonly message: string;
  /** The text that should stand there, where it is plain what was meant. */
  readonly mended?: string;
}

export interface CompiledSchema {
  /** Why Barnum would refuse the schema. */
  readonly errors: readonly SchemaProblem[];
  /** What Barnum accepts, but cannot be checked here in just the same way. */
  readonly notes: readonly SchemaProblem[];
  /** Whether it has a pattern, a format or a reference, with which `validate` can take for ever on a short value. */
  readonly mayRunLong: boolean;
  /** Empty when the value fits. No value fits a schema that has errors. */
  validate(value: Json): ValueError[];
}

const CACHE_SIZE = 20_000;
const FETCHED = /^(https?|file):/i;
const MATCHES_ALL = /(?:)/;

function compilePattern(source: string): RegExp {
  const pattern = readPattern(source);
  return 'regExp' in pattern ? pattern.regExp : MATCHES_ALL;
}

const OPTIONS: Options = {
  strict: false,
  allErrors: true,
  verbose: true,
  ownProperties: true,
  validateSchema: false,
  logger: false,
  code: { regExp: Object.assign(compilePattern, { code: 'compilePattern' }), optimize: false },
};

const metaCheckers = new Map<SchemaVersion, Ajv>();
const cache = new Map<string, CompiledSchema>();

function metaErrors(schema: JsonObject, draft: SchemaVersion): SchemaProblem[] {
  const ajv = metaCheckers.get(draft) ?? draft.create({ ...OPTIONS, validateFormats: false });
  metaCheckers.set(draft, ajv);
  // Barnum's copy of draft 7 takes any list for an enum. Ajv's wants at least one value, and no repeats.
  const judged = mapSchemas(schema, (inner) =>
    draft.name === '7' && isJsonArray(inner.enum) ? without(inner, 'enum') : inner,
  );
  if (ajv.validateSchema(without(asObject(judged), '$schema')) === true) return [];
  const firstAtEachPlace = new Map<string, SchemaProblem>();
  for (const { path, message } of inPlainWords(ajv.errors ?? [], schema, 'The schema')) {
    const place = JSON.stringify(path);
    if (firstAtEachPlace.has(place)) continue;
    const isTuple = path.at(-1) === 'items' && message.includes('but is a list');
    const hint = isTuple ? ` In draft ${draft.name}, a list of item schemas is called "prefixItems".` : '';
    firstAtEachPlace.set(place, { path, message: message.replace(' (in one alternative)', '') + hint });
  }
  return [...firstAtEachPlace.values()];
}

function patternsIn(schema: JsonObject, path: JsonPath): [string, JsonPath][] {
  const { pattern, patternProperties } = schema;
  const keys = isJsonObject(patternProperties) ? Object.keys(patternProperties) : [];
  const found = keys.map((key): [string, JsonPath] => [key, [...path, 'patternProperties', key]]);
  return typeof pattern === 'string' ? [[pattern, [...path, 'pattern']], ...found] : found;
}

interface Survey {
  readonly errors: SchemaProblem[];
  readonly notes: SchemaProblem[];
  /** The place of each `$ref`. */
  readonly references: Map<string, JsonPath>;
  readonly remote: Set<Json | undefined>;
}

function survey(schema: JsonSchema): Survey {
  const found: Survey = { errors: [], notes: [], references: new Map(), remote: new Set() };
  const ids = new Set(VERSIONS.keys());
  eachSchema(schema, (inner, path) => {
    const id = inner.$id ?? inner.id;
    if (typeof id === 'string') ids.add(id.replace(/#$/, ''));
    if (typeof inner.$ref === 'string') found.references.set(inner.$ref, [...path, '$ref']);
    for (const keyword of ['$ref', '$id']) {
      const address = inner[keyword];
      const mended = typeof address === 'string' ? asUri(address) : undefined;
      if (mended === undefined || mended === address) continue;
      const message = `${JSON.stringify(address)} holds characters that a URI cannot. Write it as "${mended}".`;
      found.errors.push({ path: [...path, keyword], message, mended });
    }
    for (const [source, place] of patternsIn(inner, path)) {
      const pattern = readPattern(source);
      if (pattern.kind === 'broken') {
        found.errors.push({
          path: place,
          message: `The pattern ${source} does not compile: ${pattern.reason}.`,
          mended: pattern.mended,
        });
      } else if (pattern.kind !== 'shared') {
        const here = pattern.kind === 'translated' ? 'are checked against a translation' : 'are not checked against it';
        const message = `The pattern ${source} is in Rust's syntax, which Barnum reads and JavaScript does not. Here, values ${here}.`;
        found.notes.push({ path: place, message });
      }
    }
  });
  for (const [reference, path] of found.references) {
    if (!FETCHED.test(reference) || ids.has(reference.replace(/#.*/, ''))) continue;
    found.remote.add(reference);
    const message = `Barnum fetches ${reference} when a run starts. Nothing is fetched here, so any value passes for it.`;
    found.notes.push({ path, message });
  }
  return found;
}

/** Takes out what Ajv would act on and Barnum would not. */
function forAjv(schema: JsonSchema, draft: SchemaVersion, { remote }: Survey): JsonObject | boolean {
  const prepared = mapSchemas(schema, (inner) => {
    if (isJsonArray(inner.enum) && inner.enum.length === 0) return false;
    const dropped = ['nullable', '$async', '$schema'];
    if (remote.has(inner.$ref)) dropped.push('$ref');
    if (draft.isOld && '$ref' in inner) dropped.push('type');
    return without(inner, ...dropped);
  });
  return isJsonObject(prepared) ? prepared : prepared === true;
}

function compileError(error: unknown, { references }: Survey): SchemaProblem {
  if (!(error instanceof MissingRefError)) {
    const reason = error instanceof RangeError ? 'it refers to itself without end' : (error as Error).message;
    return { path: [], message: `The schema does not compile: ${reason}.` };
  }
  const { missingRef } = error;
  const [reference, path] = [...references].find(([written]) => missingRef.endsWith(written)) ?? [missingRef, []];
  const hint = reference.startsWith('#') ? '' : ' Barnum does not look for files beside the config.';
  return { path, message: `The reference "${reference}" leads nowhere.${hint}` };
}

function refused(errors: readonly SchemaProblem[], notes: readonly SchemaProblem[] = []): CompiledSchema {
  const message = `The schema itself is faulty. ${errors[0]?.message}`;
  return { errors, notes, mayRunLong: false, validate: () => [{ path: [], message }] };
}

function compile(schema: JsonSchema, content: string): CompiledSchema {
  if (!isJsonObject(schema) && typeof schema !== 'boolean') {
    return refused([{ path: [], message: `A schema is an object, true or false, not ${describeValue(schema)}.` }]);
  }
  const found = survey(schema);
  const declared = member(schema, '$schema');
  const known = typeof declared === 'string' ? VERSIONS.get(declared.replace(/#$/, '')) : undefined;
  if (declared !== undefined && !known) {
    const unknown = `${JSON.stringify(declared)} is not the address of a draft that Barnum knows`;
    if (typeof declared === 'string' && FETCHED.test(declared)) {
      const message = `${unknown}, so it fetches it and stops if that fails. Here the schema is read as draft 2020-12.`;
      found.notes.push({ path: ['$schema'], message });
    } else found.errors.push({ path: ['$schema'], message: `${unknown}.` });
  }
  const draft = known ?? DEFAULT_VERSION;
  const errors = [...(isJsonObject(schema) ? metaErrors(schema, draft) : []), ...found.errors];
  if (errors.length > 0) return refused(errors, found.notes);

  // An instance each, so that no `$id` is shared. That is slow, and only a reference can still fail: the rest waits.
  let test: ValidateFunction | undefined;
  const compiled = (): ValidateFunction => (test ??= draft.create(OPTIONS).compile(forAjv(schema, draft, found)));
  try {
    if (found.references.size > 0) compiled();
  } catch (error) {
    return refused([compileError(error, found)], found.notes);
  }
  return {
    errors,
    notes: found.notes,
    mayRunLong: /"(?:pattern|patternProperties|format|\$ref|\$dynamicRef|\$recursiveRef)":/.test(content),
    validate(value) {
      try {
        return compiled()(value) ? [] : inPlainWords(compiled().errors ?? [], value);
      } catch (error) {
        return refused([compileError(error, found)]).validate(value);
      }
    },
  };
}

const contentOf = memoizeWeak((schema: JsonObject) => JSON.stringify(schema));

/** Compiles a self-contained schema as Barnum 0.2.4 would. It never throws and never fetches. */
export function compileSchema(schema: JsonSchema): CompiledSchema {
  const content = isJsonObject(schema) ? contentOf(schema) : JSON.stringify(schema);
  const compiled = cache.get(content) ?? compile(schema, content);
  if (cache.size >= CACHE_SIZE) cache.clear();
  cache.set(content, compiled);
  return compiled;
}

/** How `value` fails `schema`. With no schema, anything fits. */
export function validateValue(schema: JsonSchema | undefined, value: Json): ValueError[] {
  return schema === undefined ? [] : compileSchema(schema).validate(value);
}
