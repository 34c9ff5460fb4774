import { textOf } from '../../model/reading';
import { addSchema, attachSchema, removeSchema, updateSchema } from '../../commands/schemas';
import { printPath, valueAt, withValueAt, type JsonPath } from '../../model/schema/json-path';
import { namesUsedBy, selfContained } from '../../model/schema/references';
import { allTargets, placeOf, schemaIn, type SchemaTarget } from '../../model/schema/targets';
import { compileSchema } from '../../model/schema/validator';
import { eachSchema, mapSchemas } from '../../model/schema/walk';
import { slice } from '../../base/text/edit';
import { quoted } from '../../base/text/wording';
import { jsonSchemaFingerprint } from '../../model/equal';
import { referenceTo, referredName } from '../../model/fields';
import type { JsonSchema } from '../../model/json';
import { schemaNamed, repeats } from '../../model/lookup';
import { NAME } from '../../model/vocabulary/names';
import type { Fix } from '../../model/finding';
import { fix } from '../repairs';
import type { Problem, Rule } from '../rule';
import { closest, didYouMean, guesser } from '../guess';

const PRIMITIVES = ['string', 'number', 'integer', 'boolean', 'object'];
const SYNONYMS = new Map(
  Object.entries({
    str: 'string',
    text: 'string',
    int: 'integer',
    float: 'number',
    bool: 'boolean',
    dict: 'object',
    map: 'object',
  }),
);

/** The type that an unknown word, such as `strng`, `int` or `string[]`, most likely stands for. */
function likelyType(word: string, guess: (name: string) => string | undefined): [string, JsonSchema] | undefined {
  if (word === 'array') return ['array of string', { type: 'array', items: { type: 'string' } }];
  const item = /^([\w-]+)\[\]$/.exec(word)?.[1];
  if (item)
    return [
      `array of ${item}`,
      { type: 'array', items: PRIMITIVES.includes(item) ? { type: item } : referenceTo(item) },
    ];
  const primitive = SYNONYMS.get(word.toLowerCase()) ?? closest(word, PRIMITIVES);
  if (primitive) return [primitive, { type: primitive }];
  const name = guess(word);
  return name === undefined ? undefined : [name, referenceTo(name)];
}

const declare = (name: string): Fix | undefined =>
  NAME.test(name) ? fix(`Declare the schema "${name}"`, addSchema(name)) : undefined;

export const unknownSchema: Rule = {
  id: 'unknown-schema',
  severity: 'error',
  codes: ['V47'],
  summary: "A field's type, or `outputs: NAME`, names no schema.",
  *check(topology) {
    const guess = guesser(topology.schemas.map(({ name }) => name));
    for (const { key, outputRef: name } of topology.nodes) {
      if (name === undefined || schemaNamed(topology, name)) continue;
      const near = guess(name);
      yield {
        at: { key, path: ['outputs'] },
        code: 'V47',
        message: `No schema is named ${quoted(name)}.${didYouMean(near)}`,
        fixes: [near === undefined ? undefined : fix(`Change it to "${near}"`, attachSchema(key, near)), declare(name)],
      };
    }
    for (const target of allTargets(topology)) {
      const schema = schemaIn(topology, target) ?? true;
      const unknown = new Set([...namesUsedBy(schema)].filter((name) => !schemaNamed(topology, name)));
      const uses: [string, JsonPath][] = [];
      if (unknown.size > 0) eachSchema(schema, (inner, path) => uses.push([referredName(inner) ?? '', path]));
      for (const [name, path] of uses.filter(([used]) => unknown.has(used))) {
        const [words, type] = likelyType(name, guess) ?? [];
        const retype = (root: JsonSchema): JsonSchema =>
          mapSchemas(root, (inner) => (referredName(inner) === name ? (type ?? inner) : inner));
        yield {
          at: placeOf(target, path),
          code: 'V47',
          node: null,
          message: `${quoted(name)} is neither a type nor a declared schema.${didYouMean(words) || ` The types are ${PRIMITIVES.join(', ')} and array of TYPE.`}`,
          fixes: [
            words === undefined ? undefined : fix(`Change it to ${words}`, updateSchema(target, retype)),
            declare(name),
          ],
        };
      }
    }
  },
};

export const duplicateSchema: Rule = {
  id: 'duplicate-schema',
  severity: 'warning',
  summary: 'Two schemas have one name.',
  *check({ schemas }) {
    for (const { key, name } of repeats(schemas, (schema) => schema.name)) {
      const message = `An earlier schema is also named ${quoted(name)}, and every use means that one. Rename or remove this one.`;
      yield { at: { key }, message, fixes: [fix('Remove this one', removeSchema(key))] };
    }
  },
};

export const unusedSchema: Rule = {
  id: 'unused-schema',
  severity: 'warning',
  summary: 'No node gives or takes a schema, directly or through another. Fragments and libraries are spared.',
  *check(topology) {
    if (topology.root !== 'topology' || topology.nodes.length === 0 || topology.schemas.length === 0) return;
    const namesIn = (targets: readonly SchemaTarget[]): string[] =>
      targets.flatMap((target) => [...namesUsedBy(schemaIn(topology, target))]);
    const used = new Set([
      ...topology.nodes.flatMap(({ outputRef }) => outputRef ?? []),
      ...namesIn(allTargets(topology).filter(({ slot }) => slot)),
    ]);
    // Portable output copies a schema's fields to the agent, since compilers cannot refer to it from there.
    const copies = new Set(
      topology.nodes.flatMap(({ outputSchema }) => (outputSchema ? jsonSchemaFingerprint(outputSchema) : [])),
    );
    for (const { name, schema } of topology.schemas) if (copies.has(jsonSchemaFingerprint(schema))) used.add(name);
    for (const name of used) for (const inner of namesUsedBy(schemaNamed(topology, name)?.schema)) used.add(inner);
    for (const { key, name, file } of topology.schemas) {
      if (used.has(name) || file !== undefined) continue;
      const message = `No node gives or takes the schema ${quoted(name)}. Attach it to an agent, or remove it.`;
      yield { at: { key }, message, fixes: [fix('Remove the schema', removeSchema(key))] };
    }
  },
};

export const badSchema: Rule = {
  id: 'bad-schema',
  severity: 'error',
  summary:
    'A JSON Schema does not compile under the draft that Barnum would use. What Barnum accepts but cannot be checked here is a note.',
  *check(topology, reading) {
    // A language with types of its own spells only sound schemas, and has another rule for an unknown type.
    const hasOwnTypes = topology.language.can.nameSchemas;
    for (const target of allTargets(topology)) {
      const written = schemaIn(topology, target);
      if (written === undefined || (hasOwnTypes && !hasKeywords(written))) continue;
      const schema = selfContained(topology, written);
      if (hasOwnTypes && namesUsedBy(schema).size > 0) continue;
      const { errors, notes } = compileSchema(schema);
      const at = (path: JsonPath): Pick<Problem, 'at' | 'span' | 'file'> => {
        const found = reading.locateInSchema?.({ ...target, path });
        const isShort = found && !slice(textOf(reading.source, found.file), found.value).includes('\n');
        return { at: placeOf(target, path), file: found?.file, span: isShort ? found.value : found?.key };
      };
      const where = (path: JsonPath, message: string): string =>
        path.length > 0 && !message.includes(printPath(path)) ? ` (at ${printPath(path)})` : '';
      for (const { path, message, mended } of errors)
        yield {
          ...at(path),
          message: `Barnum cannot use this schema${where(path, message)}. ${message}`,
          fixes:
            mended !== undefined && typeof valueAt(written, path) === 'string'
              ? [
                  fix(
                    `Change it to ${mended}`,
                    updateSchema(target, (root) => withValueAt(root, path, mended)),
                  ),
                ]
              : [],
        };
      for (const { path, message } of notes) yield { ...at(path), severity: 'info', message };
    }
  },
};

const DSL_KEYWORDS = new Set(['type', 'properties', 'required', 'items', 'enum', '$ref']);

/** Whether a schema in a `.at` file says more than the DSL can, which alone could make it faulty. */
function hasKeywords(schema: JsonSchema): boolean {
  let found = false;
  eachSchema(schema, (inner) => (found ||= Object.keys(inner).some((key) => !DSL_KEYWORDS.has(key))));
  return found;
}
