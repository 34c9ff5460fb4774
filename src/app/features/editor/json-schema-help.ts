export const SCHEMA_MODEL = 'schema-studio/schema.json';

const SCHEMA = { $ref: '#' };
const says = (description: string, rest: object): object => ({ description, ...rest });
const count = (description: string): object => says(description, { type: 'integer' });
const bound = (description: string): object => says(description, { type: 'number' });
const list = (description: string): object => says(description, { type: 'array', items: SCHEMA });
const byName = (description: string): object => says(description, { type: 'object', additionalProperties: SCHEMA });
const oneSchema = (description: string): object => says(description, { type: 'object', allOf: [SCHEMA] });

export const FORMATS = [
  'date',
  'date-time',
  'time',
  'duration',
  'email',
  'hostname',
  'ipv4',
  'ipv6',
  'uri',
  'uuid',
  'regex',
];

/** Drives Monaco's completion and hover in the JSON Schema view. Whether a schema is valid is for Ajv to say. */
export const KEYWORD_HELP = {
  uri: 'inmemory://keyword-help',
  fileMatch: [SCHEMA_MODEL],
  schema: {
    properties: {
      type: says('The kind of value.', { enum: ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null'] }),
      description: says('What it means. Agents get to read this.', { type: 'string' }),
      properties: byName('The fields of an object.'),
      required: says('The fields that must be there.', { type: 'array' }),
      additionalProperties: says('false refuses fields that are not listed.', {
        type: ['boolean', 'object'],
        allOf: [SCHEMA],
      }),
      patternProperties: byName('Schemas for the fields whose names match each pattern.'),
      items: oneSchema('The schema of each item of a list.'),
      prefixItems: list('One schema for each of the first items.'),
      minItems: count('The fewest items.'),
      maxItems: count('The most items.'),
      uniqueItems: says('No item may be repeated.', { type: 'boolean' }),
      enum: says('The only values allowed.', { type: 'array' }),
      const: says('The only value allowed.', {}),
      default: says('A hint. Nothing fills it in.', {}),
      examples: says('Values that fit.', { type: 'array' }),
      pattern: says('A regular expression. Without ^ and $ it may match anywhere.', { type: 'string' }),
      format: says('Enforced only when $schema names draft 4, 6 or 7.', { type: 'string', examples: FORMATS }),
      minLength: count('The fewest characters.'),
      maxLength: count('The most characters.'),
      minimum: bound('At least this.'),
      maximum: bound('At most this.'),
      exclusiveMinimum: bound('More than this.'),
      exclusiveMaximum: bound('Less than this.'),
      multipleOf: bound('A multiple of this.'),
      allOf: list('It must fit all of these.'),
      anyOf: list('It must fit at least one of these.'),
      oneOf: list('It must fit exactly one of these.'),
      not: oneSchema('It must not fit this.'),
      if: oneSchema('Decides between "then" and "else".'),
      else: oneSchema('Applies when "if" does not fit.'),
      $ref: says('Another schema, as #/$defs/NAME.', { type: 'string' }),
      $defs: byName('Schemas for $ref to name.'),
      $schema: says('The draft. Without it, 2020-12.', {
        examples: ['https://json-schema.org/draft/2020-12/schema', 'http://json-schema.org/draft-07/schema#'],
      }),
    },
    patternProperties: { '^then$': oneSchema('Applies when "if" fits.') },
  },
};
