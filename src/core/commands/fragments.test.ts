import { expect, test } from 'vitest';
import { edited, readText } from '../testing/edit';
import { insertFragment } from './fragments';

test('each copy gets the first free name after its own', () => {
  const text = `topology t : [] {\n${['a-10', 'a-1', 'a-2', 'a-4', 'b'].map((name) => `  agent ${name} {}\n`).join('')}}`;
  const { nodes } = readText(edited(text, insertFragment(readText(text).topology))).topology;
  expect(nodes.slice(5).map(({ name }) => name)).toEqual(['a-11', 'a-3', 'a-5', 'a-6', 'b-2']);
});

test('a reference follows a renamed schema, unless it is to a definition of its own', () => {
  const { topology } = readText('topology t : [] {\n  schemas { note { a: string } }\n}');
  const own = { $ref: '#/$defs/note', $defs: { note: { type: 'number' } } };
  const fragment = {
    ...topology,
    schemas: [{ key: 'schema:note', name: 'note', schema: { type: 'object' } }],
    nodes: [own, { $ref: '#/$defs/note' }].map((inputSchema, index) => ({
      key: `agent:n${index}`,
      kind: 'agent' as const,
      name: `n${index}`,
      entries: [],
      inputSchema,
    })),
  };
  expect(insertFragment(fragment)(topology)).toMatchObject({
    topology: { nodes: [{ inputSchema: own }, { inputSchema: { $ref: '#/$defs/note-2' } }] },
  });
});
