import { assuming, edit } from '../../../checks/repairs';
import type { Problem } from '../../../checks/rule';
import { freeSchemaName } from '../../../commands/schemas';
import { insertAt, replace, slice } from '../../../base/text/edit';
import { indentAt } from '../../../base/text/lines';
import { isJsonArray, member, type JsonSchema } from '../../../model/json';
import { nodeAt, schemaAt, schemaNamed } from '../../../model/lookup';
import { entryItems, fieldName, typeText, unquote } from '../binding/entries';
import { append, breakLike, intoSection, removal } from '../lint/edits';
import { portabilityRule, problem } from '../lint/text-rule';
import type { AtReading } from '../read';
import { readType, spellType, type TypeContext } from '../binding/schema-types';
import { outlineOf, type Site } from '../binding/sites';
import { printBlock, printEntry } from '../write/print';
import { spellSchema } from '../write/spell';
import { joinLines, styleOf } from '../write/style';

export const schemaKeyword = portabilityRule(
  {
    id: 'schema-keyword',
    portability: 'Schemas without the word "schema"',
    summary: 'A schema is written as on the website, `NAME { }`, which compilers ignore.',
  },
  function* ({ binding }) {
    for (const { key, name } of binding.topology.schemas) {
      const item = binding.blocks.get(key);
      if (!item || item.name) continue;
      yield problem(
        key,
        item.key,
        `Compilers ignore "${name}" without the word "schema" before it.`,
        edit('Add "schema"', insertAt(item.from, 'schema ')),
      );
    }
  },
);

/** The nearest type that compilers have, and what it gives up. */
function compilersType(type: JsonSchema, isItem = false): { type: JsonSchema; loss?: string } {
  const values = member(type, 'enum');
  if (isJsonArray(values) && (isItem || values.length === 1)) {
    const loss = isItem ? 'compilers have no list of enum values' : 'compilers have no enum of one value';
    return { type: { type: typeof values[0] }, loss };
  }
  if (member(type, 'type') !== 'array') return { type };
  const written = member(type, 'items');
  const items =
    written === undefined
      ? { type: { type: 'string' }, loss: 'compilers need a type for the items of a list' }
      : compilersType(written, true);
  return { type: { type: 'array', items: items.type }, loss: items.loss };
}

const squeezed = (text: string): string => text.replaceAll(/\s+/g, '').replaceAll(/arrayof/gi, 'arrayof');

/** The usual output, which is spelled as compilers spell it. */
const PLAIN_CHOICES = /^[a-z][\w-]*(?: \| [a-z][\w-]*)+$/;

function typeProblem({ binding: { text } }: AtReading, { item, key }: Site, context: TypeContext): Problem | undefined {
  if (item.value?.type !== 'scalar') return undefined;
  const name = fieldName(item);
  const { text: written, optional } = typeText(item);
  if (context === 'outputs' && !optional && name === item.key.text && PLAIN_CHOICES.test(written)) return undefined;
  const read = readType(written, context);
  const { type, loss } =
    context === 'schema'
      ? compilersType(read)
      : { type: read, loss: optional ? 'an output cannot be optional for compilers' : undefined };
  const spelled = `${optional && context === 'schema' ? '? ' : ''}${spellType(type, context)}`;
  const line = `${name}: ${spelled}`;
  const isOnlyValue = context === 'outputs' && !/^enum\(|[|?]/.test(slice(text, item));
  if (isOnlyValue || !/^[\w-]+$/.test(name) || squeezed(line) === squeezed(slice(text, item))) return undefined;
  const reason =
    loss ??
    (item.key.text.endsWith('?')
      ? 'compilers drop a field whose key ends in "?"'
      : 'compilers do not know this spelling');
  const remedy = assuming(
    loss && `The field "${name}" became ${spelled}: ${loss}.`,
    edit(`Write it as ${line}`, replace(item, line)),
  );
  return problem(
    key,
    item.key.text.endsWith('?') ? item.key : item.value,
    `${slice(text, item)} is not portable: ${reason}.`,
    remedy,
  );
}

/** Compilers know no shape inside a field, so it becomes a schema of its own. */
function nestedProblem(
  { binding, topology }: AtReading,
  { item, key }: Site,
  context: TypeContext,
): Problem | undefined {
  if (!item.body) return undefined;
  const field = fieldName(item);
  const name = freeSchemaName(topology, `${(nodeAt(topology, key) ?? schemaAt(topology, key))?.name}-${field}`);
  const type = context === 'outputs' ? `ref(${name})` : `${typeText(item).optional ? '? ' : ''}${name}`;
  const lifted = intoSection(binding, 'schemas', `schema ${name} {${slice(binding.text, item.body)}}`);
  const remedy = assuming(
    `The fields inside "${field}" became the schema "${name}".`,
    edit(`Make it the schema "${name}"`, replace(item, `${field}: ${type}`), lifted),
  );
  return problem(key, item.key, `Compilers take the fields inside "${field}" for fields beside it.`, remedy);
}

export const typeSpelling = portabilityRule(
  {
    id: 'type-spelling',
    portability: 'Types that compilers do not know',
    summary:
      "A field's type is `list`, `enum(...)`, `ref(...)`, a nested block or a list of enum values, or its `?` is not before the type (F9).",
  },
  (reading) =>
    outlineOf(reading.binding)
      .sites.filter(({ scope }) => scope.fields)
      .flatMap((site) => {
        const context = site.scope.fields;
        return (context && (typeProblem(reading, site, context) ?? nestedProblem(reading, site, context))) ?? [];
      }),
);

export const schemaReference = portabilityRule(
  {
    id: 'schema-reference',
    portability: 'Schemas that agents name',
    summary:
      'A node says `outputs: NAME`, as on the website, or `input-schema: NAME`. Compilers ignore that, and need the fields in place.',
  },
  function* ({ binding, topology }) {
    const { text } = binding;
    const style = { ...styleOf(binding), optionalOnKey: false };
    for (const { item, row, scope, key } of outlineOf(binding).sites) {
      if (row?.type !== 'block' || !/^(outputs|(in|out)put-schema)$/.test(row.key) || item.value?.type !== 'scalar')
        continue;
      const named = schemaNamed(topology, unquote(item.value.text));
      if (!named) continue;
      const slot = row.key === 'outputs' && nodeAt(topology, key)?.kind === 'agent' ? 'output-schema' : row.key;
      const block = entryItems(scope.body).find((other) => other.body && other.key.text === slot)?.body;
      const own = new Set(entryItems(block).map(fieldName));
      const lines = (spellSchema(named, style).entries ?? [])
        .filter((field) => !own.has(field.key))
        .flatMap((field) => printEntry(field, style, []));
      const edits = block
        ? [
            removal(text, item),
            ...(lines.length > 0
              ? [append(text, block, lines.join(breakLike(text, item.from, style.unit)), style.unit)]
              : []),
          ]
        : [replace(item, joinLines(style, printBlock(slot, lines, style), indentAt(text, item.from)))];
      const message = `Compilers ignore "${row.key}: ${named.name}". They need its fields in an ${slot} block.`;
      yield problem(key, item.value, message, edit(`Copy the fields into "${slot}"`, ...edits));
    }
  },
);
