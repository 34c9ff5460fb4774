import { expect, test } from 'vitest';
import { applyCommand } from '../../../document/apply-command';
import { setField } from '../../../commands/entries';
import { renameNode } from '../../../commands/nodes';
import { updateSchema } from '../../../commands/schemas';
import { withField } from '../../../model/schema/edit';
import { edited, expectEdit, readText } from '../../../testing/edit';
import { DOCUMENT } from '../../../model/model';

const PLAIN = `topology t : [] {
  meta {
    version: "1"  # keep
  }

  agent a {
    output-schema {
      id: string  # keep
    }
  }
}
`;
const withLines = (text, ...lines) =>
  text.replace(
    /\}\n$/,
    () => `\n  extensions {\n    designer {\n${lines.map((line) => `      ${line}\n`).join('')}    }\n  }\n}\n`,
  );
const setId = (type) =>
  updateSchema({ key: 'agent:a', slot: 'outputSchema' }, (schema) => withField(schema, 'id', type, true));

test('a keyword that the DSL lacks is carried, and the data goes when the keyword goes', () => {
  const carrying = withLines(
    PLAIN,
    '"(topology)": {"version":1}',
    '"a": {"outputSchema":{"fields":{"id":{"type":"string","pattern":"^\\u005ba-z\\u005d\\u007b2\\u007d"}}}}',
  );
  expectEdit(setId({ type: 'string', pattern: '^[a-z]{2}' }), { before: PLAIN, after: carrying });
  expectEdit(setId({ type: 'string' }), { before: carrying, after: PLAIN });
  expectEdit(renameNode('agent:a', 'b'), {
    before: carrying,
    after: carrying.replace('agent a', 'agent b').replace('"a":', '"b":'),
  });
});

test('a brace with no partner gets a stand-in, which an edit by hand leaves working', () => {
  const text = edited(PLAIN, setField('agent:a', ['prompt'], 'Start with { and use {x}.'));
  expect(text).toContain('Start with ｛ and use {x}.');
  expect(text).toContain('"a": {"prompt":{"braces":true}}');
  expect(readText(text.replace('Start', 'Begin')).topology.nodes[0].entries).toEqual([
    { key: 'prompt', value: 'Begin with { and use {x}.' },
  ]);
});

test('of a block, only the field that cannot be spelled is carried', () => {
  const after = withLines(
    PLAIN,
    '"(topology)": {"version":1,"within":{"meta":{"fields":{"description":"one\\ntwo"}}}}',
  );
  expectEdit(setField(DOCUMENT, ['meta', 'description'], 'one\ntwo'), { before: PLAIN, after });
});

test('data of a later version, and lines that are not ours, are kept and have no effect', () => {
  const later = withLines(PLAIN, '"(topology)": {"version":2}', '"a": {"name":"other"}');
  const { reading } = applyCommand(readText(later), setField('agent:a', ['model'], 'opus'));
  expect([reading.topology.nodes[0].name, reading.findings.map(({ rule }) => rule)]).toEqual([
    'a',
    ['carried-unreadable'],
  ]);
  expect(reading.source.text).toContain('"a": {"name":"other"}');
  expect(edited(withLines(PLAIN, 'theme: dark'), setId({ type: 'string', minLength: 1 }))).toContain('theme: dark');
});
