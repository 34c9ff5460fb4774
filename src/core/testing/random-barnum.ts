import fc from 'fast-check';

const NAMES = [
  'Sort',
  'Read mail/2',
  'Read-mail-2',
  'Prüfen 📬',
  'report',
  'flow',
  '__proto__',
  'constructor',
  '',
  '9',
  'a"b',
  "it's $HOME `x`",
  'orchestrator',
  'value',
  'start',
];
const PROMPT_PIECES = [
  'Do it.',
  '\n',
  '\n\n',
  '  ',
  '\t',
  '\r\n',
  '{',
  '}',
  '{"a": 1}',
  '# Title',
  ' # not a comment',
  '"',
  "'",
  '\\',
  '```json\n[]\n```',
  'agent x {y}',
  'tools: [Bash]',
  '｛',
  'é',
];
const text = fc.array(fc.constantFrom(...PROMPT_PIECES), { maxLength: 6 }).map((pieces) => pieces.join(''));
const fieldName = fc.constantFrom(
  'id',
  'p95',
  'two words',
  '__proto__',
  'a"b',
  'x}',
  'properties',
  'prompt',
  'note?',
  '7',
);

const LEAVES = [
  true,
  false,
  {},
  { type: 'string' },
  { type: 'string', pattern: '^[a-z]{2}#"\\\\' },
  { type: 'integer', minimum: 1, description: 'How many {' },
  { type: ['number', 'null'] },
  { type: 'array' },
  { type: 'object' },
  { enum: ['a', 'b c', 'x | y', '"', 1, null] },
  { type: 'string', enum: ['yes', 'no', 'true'] },
  { type: 'string', enum: ['only'] },
  { const: 'x' },
  { $ref: '#' },
  { $ref: '#/$defs/tree' },
];
const DEFINITIONS = { tree: { type: 'array', items: { $ref: '#/$defs/tree' } } };

const { object: objectSchema } = fc.letrec((tie) => ({
  any: fc.oneof(
    { maxDepth: 3 },
    { arbitrary: fc.constantFrom(...LEAVES), weight: 4 },
    tie('object'),
    fc.record({ type: fc.constant('array'), items: tie('any') }),
  ),
  object: fc
    .tuple(
      fc.array(fc.tuple(fieldName, tie('any')), { maxLength: 3 }),
      fc.uniqueArray(fieldName, { maxLength: 3 }),
      fc.nat(7),
    )
    .map(([fields, required, dice]) => ({
      ...(dice !== 0 && { type: 'object' }),
      ...(dice > 2 && { required }),
      properties: Object.fromEntries(fields),
      ...(dice === 7 && { additionalProperties: false }),
    })),
}));

const valueSchema = fc
  .oneof(objectSchema, objectSchema, fc.constantFrom(...LEAVES))
  .map((schema) => (JSON.stringify(schema).includes('$defs') ? { ...schema, $defs: DEFINITIONS } : schema));

const command = fc.record({ kind: fc.constant('Command'), script: text });
const action = fc.oneof(fc.record({ kind: fc.constant('Pool'), instructions: fc.record({ inline: text }) }), command);
const options = fc.record(
  { timeout: fc.nat(200), max_retries: fc.nat(3), retry_on_timeout: fc.boolean() },
  { requiredKeys: [] },
);

/** A valid config whose names, prompts and schemas are hard for the DSL. */
export const barnumConfig = fc.uniqueArray(fc.constantFrom(...NAMES), { minLength: 1, maxLength: 4 }).chain((names) => {
  const name = fc.constantFrom(...names);
  const step = (own: string) =>
    fc.record(
      {
        name: fc.constant(own),
        value_schema: valueSchema,
        action,
        pre: command,
        options,
        next: fc.array(name, { maxLength: 3 }),
      },
      { requiredKeys: ['name', 'action'] },
    );
  return fc.record({ entrypoint: name, options, steps: fc.tuple(...names.map(step)) }, { requiredKeys: ['steps'] });
});

/** Such a config as text, in one of the ways in which people write JSON5. */
export const barnumText = fc
  .tuple(barnumConfig, fc.constantFrom('', '  ', '\t'), fc.array(fc.boolean(), { minLength: 4, maxLength: 4 }))
  .map(([config, indent, [comments, trailingCommas, bareKeys, crlf]]) => {
    let json = JSON.stringify(config, null, indent);
    if (trailingCommas) json = json.replace(/([^[{,\s])(\n\s*[\]}])(?=,?\n|$)/g, '$1,$2');
    if (bareKeys) json = json.replace(/^(\s*)"([a-z_]+)":/gm, '$1$2:');
    if (comments) json = `// The config.\n${json.replace(/^(\s*"?name"?: .*)$/gm, '$1 // a step, "}"')}`;
    return crlf ? json.replaceAll('\n', '\r\n') : json;
  });
