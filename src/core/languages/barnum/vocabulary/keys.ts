// Barnum's keys as they stand in the text. `barnum.ts` has them as the model holds them.
import { BARNUM_VOCABULARY } from './blocks';
import { block, boolean, integer, list, number, oneOf, string, word } from '../../../model/vocabulary/build';
import type { Row } from '../../../model/rows';

const rowOf = (rows: readonly Row[] | undefined, key: string): Row[] => rows?.filter((row) => row.key === key) ?? [];

const schemaRows: Row[] = [];
const schemas = (key: string, help: string): Row => block(key, help, [block('*', 'A schema.', schemaRows)]);

schemaRows.push(
  oneOf('type', 'object array string number integer boolean null', 'The kind of value.'),
  schemas('properties', 'The schema of each field of an object.'),
  list('required', 'The fields that must be there.', { refers: 'field' }),
  block('items', 'The schema of each item of an array.', schemaRows),
  list('enum', 'The only values allowed.'),
  word('const', 'The only value allowed.'),
  string('description', 'What it is for. Agents are shown this.'),
  boolean('additionalProperties', 'Whether fields other than those under "properties" are allowed.'),
  string('pattern', 'A regular expression that a string must match somewhere.'),
  string('format', 'A kind of string, such as email. Only drafts 4 to 7 enforce it.'),
  number('minimum', 'The least number allowed.'),
  number('maximum', 'The greatest number allowed.'),
  number('exclusiveMinimum', 'A number must be above this.'),
  number('exclusiveMaximum', 'A number must be below this.'),
  integer('minLength', 'The fewest characters.'),
  integer('maxLength', 'The most characters.'),
  integer('minItems', 'The fewest items.'),
  integer('maxItems', 'The most items.'),
  block('anyOf', 'Schemas of which at least one must fit.', schemaRows, { named: true }),
  block('oneOf', 'Schemas of which exactly one must fit.', schemaRows, { named: true }),
  block('allOf', 'Schemas that must all fit.', schemaRows, { named: true }),
  block('not', 'A schema that must not fit.', schemaRows),
  schemas('$defs', 'Schemas that "$ref" can name.'),
  string('$ref', 'Another schema of this step, as #/$defs/NAME.'),
  string('$schema', 'The draft. The default is 2020-12.'),
);

export const JSON_SCHEMA_KEYS: readonly Row[] = schemaRows;

const hook = (key: string): Row[] =>
  rowOf(BARNUM_VOCABULARY.agent, key).map(({ help }) =>
    block(key, help, [oneOf('kind', 'Command', 'The only kind of hook.'), string('script', 'The shell script.')]),
  );

/** A `named` block is an array of such objects. */
export const BARNUM_KEYS: readonly Row[] = [
  block(
    'steps',
    'The steps of the workflow.',
    [
      string('name', 'The name that "next", "entrypoint" and the "kind" of a task use.'),
      block('action', 'What the step does.', [
        oneOf('kind', 'Pool Command', 'Pool hands the task to an agent. Command runs a script.'),
        block('instructions', 'What the agent of a Pool step is told.', [
          string('inline', 'The instructions themselves.'),
          string('link', 'The file that holds them, relative to the config.'),
        ]),
        string('script', 'The shell script of a Command step. It reads the task and prints a task array.'),
      ]),
      list('next', 'The steps that this one may hand tasks to. With none, it must return [].', { refers: 'node' }),
      block('value_schema', 'The JSON Schema of the value that the step takes.', [
        string('link', 'The file that holds the schema, relative to the config. Other keys are then ignored.'),
        ...schemaRows,
      ]),
      ...['pre', 'post', 'finally'].flatMap(hook),
      ...rowOf(BARNUM_VOCABULARY.agent, 'options'),
    ],
    { named: true },
  ),
  ...(BARNUM_VOCABULARY.document ?? []),
];
