import { isJsonObject, member, type Json, type JsonObject, type JsonSchema } from '../json';
import { hasRoundedNumber } from '../json-numbers';
import { readPattern } from './pattern';
import { eachSchema } from './walk';

/** Ajv gets some cases of these wrong, going by the JSON Schema test suite. */
const MISJUDGED = ['$dynamicRef', '$recursiveRef', 'unevaluatedItems', 'unevaluatedProperties'];
const UNCHECKED_FORMAT = /^(?:idn-|iri)/;

function patternsIn({ pattern, patternProperties }: JsonObject): string[] {
  const keys = isJsonObject(patternProperties) ? Object.keys(patternProperties) : [];
  return typeof pattern === 'string' ? [pattern, ...keys] : keys;
}

/** Why the verdict on `value` may not be Barnum's own. Empty when all of a self-contained schema is checked. */
export function caveatsOf(schema: JsonSchema, value: Json): string[] {
  const caveats = new Set<string>();
  const draft = member(schema, '$schema');
  const assertsFormats = typeof draft === 'string' && draft.includes('/draft-0');
  const ids = new Set<Json | undefined>();
  eachSchema(schema, (inner) => ids.add(inner.$id ?? inner.id));
  eachSchema(schema, (inner) => {
    const { $ref, format } = inner;
    for (const source of patternsIn(inner))
      if (readPattern(source).kind === 'unchecked')
        caveats.add(`The pattern ${source} was not checked: only Rust reads its syntax.`);
    if (typeof $ref === 'string' && /^(https?|file):/i.test($ref) && !ids.has($ref.replace(/#.*/, '')))
      caveats.add(`What ${$ref} demands was not checked: nothing is fetched here.`);
    if (assertsFormats && typeof format === 'string' && UNCHECKED_FORMAT.test(format))
      caveats.add(`The format ${format} was not checked.`);
    for (const keyword of MISJUDGED)
      if (keyword in inner)
        caveats.add(`The validator here misjudges some uses of ${keyword}, so Barnum may disagree.`);
  });
  if (hasRoundedNumber(schema) || hasRoundedNumber(value))
    caveats.add('Numbers of more than 15 digits were compared after rounding.');
  return [...caveats];
}
