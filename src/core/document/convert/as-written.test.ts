import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { extractToFile, inlineLink } from '../../commands/links';
import { renameField } from '../../commands/schema-renames';
import { addField, updateSchemaAt } from '../../commands/schemas-fields';
import { setSchema } from '../../commands/schemas';
import { schemaChanges, printField } from '../../diff/schemas';
import { stringifyJson } from '../../model/json-numbers';
import { withEnumValues, withWordsAdded } from '../../model/schema/edit';
import { inferSchema } from '../../model/schema/infer';
import { readJson } from '../../model/schema/json-text';
import { edited, readText } from '../../testing/edit';
import { SEED } from '../../testing/seed';
import { applyCommand } from '../apply-command';
import { read } from '../read';
import { convert } from '.';
import { allReaderFindings } from '../../model/reading';

const SCHEMA =
  '{"type":"object","properties":{"id":{"type":"integer","maximum":9223372036854775807},' +
  '"404":{"const":500000000000000081},"200":{"type":"number","minimum":1.50,"default":1e3},' +
  '"pick":{"enum":[500000000000000081,500000000000000082]}},"examples":[{"b":10.0,"7":0.1000000000000000055}]}';
const config = (schema) =>
  `{"steps": [{"name": "Take", "value_schema": ${schema}, "x-id": 500000000000000083, "action": {"kind": "Command", "script": "true"}, "next": []}]}`;
const TAKE = { key: 'action:Take', slot: 'inputSchema' };
const parsed = (text) => readJson(text, 'json5').value;
const schemaOf = (reading) => reading.topology.nodes[0].inputSchema;

describe('numbers and the order of keys survive', () => {
  test('a conversion to .at and back', () => {
    const at = read(convert(readText(config(SCHEMA)), 'at').source);
    expect(at.findings).toEqual([]);
    const back = read(convert(at, 'barnum').source);
    expect(stringifyJson(schemaOf(back).properties)).toBe(stringifyJson(parsed(SCHEMA).properties));
    expect(stringifyJson(schemaOf(back).examples)).toBe('[{"b":10.0,"7":0.1000000000000000055}]');
    expect(back.source.text).toContain('"x-id": 500000000000000083');
  });

  test('extracting a schema to a file, and inlining it', () => {
    const { reading } = applyCommand(readText(config(SCHEMA)), extractToFile(TAKE.key, 'inputLink', 's.json'));
    expect(reading.source.files.get('s.json').replace(/\s/g, '')).toBe(SCHEMA);
    const { text } = applyCommand(reading, inlineLink(TAKE.key, 'inputLink')).reading.source;
    expect(text.replace(/\s/g, '')).toBe(config(SCHEMA).replace(/\s/g, ''));
  });

  test('edits beside them', () => {
    const renamed = edited(config(SCHEMA), renameField({ ...TAKE, path: ['properties', 'pick'] }, '3'));
    expect(renamed).toBe(config(SCHEMA.replace('"pick"', '"3"')));
    const added = edited(
      config(SCHEMA),
      addField({ ...TAKE, path: [] }, { name: '1', schema: {}, required: false }, 4),
    );
    expect(added).toBe(config(SCHEMA.replace(']}},', ']}, "1": {}},')));
  });

  test('values that are added to an enum', () => {
    const words = ['500000000000000082', '500000000000000084', '7', '7'];
    const add = updateSchemaAt({ ...TAKE, path: ['properties', 'pick'] }, (old) =>
      withEnumValues(old, withWordsAdded(old.enum, words)),
    );
    expect(edited(config(SCHEMA), add).replaceAll(' ', '')).toContain(
      '"enum":[500000000000000081,500000000000000082,500000000000000084,7]',
    );
  });

  test('the way from a condition and an enum to a value_schema', () => {
    const text = `topology t : [pipeline] {
  agent a { model: opus
    outputs { id: 500000000000000081 | 7 }
  }
  agent b { model: opus }
  flow { a -> b [when a.id == 500000000000000081] }
}`;
    const json = convert(readText(text), 'barnum').source;
    expect(json.text).toContain('"const": 500000000000000081');
    expect(json.text).not.toContain('500000000000000060');
    expect(allReaderFindings(read(json))).toEqual([]);
    expect(convert(read(json), 'at').source.text).toContain('id: 500000000000000081 | 7');
  });

  test('the spelling of the values of an enum, also after an edit of the .at', () => {
    const schema = '{"type":"object","properties":{"size":{"enum":[1.0,1e3,0.10,7]}}}';
    const pool = config(schema).replace(
      '"Command", "script": "true"',
      '"Pool", "instructions": {"inline": "Take it."}',
    );
    const { text } = convert(readText(pool), 'at').source;
    expect(text).toContain('1 | 1000 | 0.1 | 7');
    const more = edited(
      text,
      addField(
        { ...TAKE, key: 'agent:Take', path: [] },
        { name: 'more', schema: { type: 'string' }, required: false },
        1,
      ),
    );
    for (const at of [text, more]) {
      const back = read(convert(readText(at), 'barnum').source);
      expect(stringifyJson(schemaOf(back).properties.size)).toBe('{"enum":[1.0,1e3,0.10,7]}');
    }
  });

  test('for any number', () => {
    const number = fc.stringMatching(/^-?(0|[1-9]\d{0,17})(\.\d{1,22})?(e-?\d)?$/);
    fc.assert(
      fc.property(number, (digits) => {
        const at = read(convert(readText(config(`{"default": ${digits}}`)), 'at').source);
        expect(convert(at, 'barnum').source.text).toContain(`"default": ${digits} }`);
      }),
      { seed: SEED, numRuns: 50 },
    );
  });
});

test('a change of the last digit is written, and is a difference', () => {
  const changed = SCHEMA.replace('"const":500000000000000081', '"const":500000000000000082');
  expect(edited(config(SCHEMA), setSchema(TAKE, parsed(changed)))).toBe(config(changed));
  const changes = schemaChanges(parsed(SCHEMA), parsed(changed));
  expect(changes.map(({ after }) => printField(after))).toEqual(['optional any (const: 500000000000000082)']);
});

test('another spelling of the same number is no difference', () => {
  expect(schemaChanges(parsed('{"maximum": 1e2}'), parsed('{"maximum": 100.0}'))).toEqual([]);
});

test('the numbers of JSON5 become those of strict JSON', () => {
  expect(stringifyJson(parsed('[+1, .5, 2., 0x7FFFFFFFFFFFFFFF, -0x10]'))).toBe('[1,0.5,2.0,9223372036854775807,-16]');
});

test('a sample written 10.0 is a number, and 10 an integer', () => {
  expect(inferSchema(parsed('{"price": 10.0, "count": 10, "sizes": [1.0]}')).properties).toEqual({
    price: { type: 'number' },
    count: { type: 'integer' },
    sizes: { type: 'array', items: { type: 'number' } },
  });
});
