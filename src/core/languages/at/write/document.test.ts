import { describe, expect, test } from 'vitest';
import { sequence } from '../../../model/command';
import { connect, placeGateOnEdge, updateEdge } from '../../../commands/edges';
import { removeEntry, renameEntry, setField, setHeader } from '../../../commands/entries';
import { addNode, removeElements, renameNode } from '../../../commands/nodes';
import { addSchema, updateSchema } from '../../../commands/schemas';
import { withField, withFieldMoved, withFieldRenamed } from '../../../model/schema/edit';
import { edited, expectEdit, refusalOf } from '../../../testing/edit';
import { blankSource } from '../../../document/read';

describe('fields', () => {
  test.each([
    ['a value keeps its comment', ['model'], 'opus', '  model:   haiku  # cheap', '  model:   opus  # cheap'],
    ['and its quotes', ['model'], 'opus', '  model: "haiku"', '  model: "opus"'],
    ['the repeat that wins is set', ['model'], 'c', '  model: a\n  model: b', '  model: a\n  model: c'],
    ['all repeats are removed', ['model'], undefined, '  model: a\n  phase: 1\n  model: b', '  phase: 1'],
    [
      'a new field goes above the blocks',
      ['description'],
      'Hi',
      '  model: a\n  prompt { x }',
      '  model: a\n  description: "Hi"\n  prompt { x }',
    ],
    ['a half-typed field is completed', ['model'], 'a', '  model:', '  model: a'],
    ['list items keep their quotes', ['reads'], ['a', 'c'], '  reads: ["a"]', '  reads: ["a", "c"]'],
    [
      'a long list keeps its comments',
      ['tools'],
      ['B', 'C'],
      '  tools: [\n    A,\n    B  # b\n  ]',
      '  tools: [\n    B,  # b\n    C\n  ]',
    ],
    [
      'a prompt keeps its margin',
      ['prompt'],
      'a\n\n b',
      '  prompt { # why\n      x\n  }',
      '  prompt { # why\n      a\n\n       b\n  }',
    ],
    ['blocks are made on the way', ['scale', 'max'], '4', '  model: a', '  model: a\n  scale {\n    max: 4\n  }'],
  ])('%s', (_, path, value, before, after) => {
    expectEdit(setField('agent:a', path, value), {
      before: `agent a {\n${before}\n}\n`,
      after: `agent a {\n${after}\n}\n`,
    });
  });

  test('a one-line block is opened up before it grows', () => {
    expectEdit(setField('agent:a', ['phase'], '1'), {
      before: 'fragment {\n\tagent a { model: x }\n}',
      after: 'fragment {\n\tagent a {\n\t\tmodel: x\n\t\tphase: 1\n\t}\n}',
    });
  });

  test('a renamed block keeps its comments', () => {
    expectEdit(renameEntry('document', ['hooks', 'hook a'], 'hook b'), {
      before: 'hooks {\n  hook a { # why\n    on: Stop\n  }\n}',
      after: 'hooks {\n  hook b { # why\n    on: Stop\n  }\n}',
    });
  });

  test('a removed section leaves the comment above it, and one blank line', () => {
    expectEdit(removeEntry('document', ['env']), {
      before: 'meta { a: 1 }\n\n# keep\nenv { B: 2 }\n\nagent a {}\n',
      after: 'meta { a: 1 }\n\n# keep\n\nagent a {}\n',
    });
  });
});

describe('flow', () => {
  const flow = (...lines: string[]) => `flow {\n${lines.map((line) => `  ${line}\n`).join('')}}\n`;

  test.each([
    [
      updateEdge('edge:a -> b', { when: 'a.x == y' }),
      ['a -> b -> c -> d  # main'],
      ['a -> b [when a.x == y]  # main', 'b -> c -> d'],
    ],
    [updateEdge('edge:b -> c', { max: 2 }), ['a->b->c'], ['a->b->c [max 2]']],
    [
      updateEdge('edge:a -> b', { max: 3 }),
      ['a -> b    [when a.x == y,  max 2]'],
      ['a -> b    [when a.x == y,  max 3]'],
    ],
    [updateEdge('edge:a -> b', { when: undefined }), ['a -> b    [when a.x == y]'], ['a -> b']],
    [removeElements(['edge:a -> c']), ['a -> [b, c, d]   [race]'], ['a -> [b, d]   [race]']],
    [removeElements(['edge#2:a -> b']), ['a -> b [max 1]', 'a -> b [max 2]'], ['a -> b [max 1]']],
    [updateEdge('edge:b -> c', { to: 'd' }), ['[a, b] -> c'], ['a -> c', 'b -> d']],
    [sequence(connect('a', 'b'), connect('b', 'c', { onError: '' })), [], ['a -> b', 'b -x-> c']],
  ])('edit %#', (command, before, after) => expectEdit(command, { before: flow(...before), after: flow(...after) }));
});

describe('schemas', () => {
  const target = { key: 'schema:s' };
  const schema = (body: string) => `schemas {\n  schema s {\n${body}\n  }\n}\n`;

  test('a moved field takes its comments along', () => {
    expectEdit(
      updateSchema(target, (old) => withFieldMoved(old, 'b', 0)),
      {
        before: schema('    a: string\n    # about b\n    b: number # unit'),
        after: schema('    # about b\n    b: number # unit\n    a: string'),
      },
    );
  });

  test('a renamed field keeps the spelling of its type', () => {
    expectEdit(
      updateSchema(target, (old) => withFieldRenamed(old, 'a', 'z')),
      {
        before: schema('    a?: enum(x, y) # why'),
        after: schema('    z?: enum(x, y) # why'),
      },
    );
  });

  test('additions follow the spelling of the file', () => {
    expect(
      edited(
        schema('    a?: string'),
        updateSchema(target, (old) => withField(old, 'b', { type: 'array' }, false)),
      ),
    ).toContain('b?: list');
    expect(edited(schema('    a: string'), addSchema('t'))).toContain('schema t {');
    expect(edited('agent a {}', addSchema('t'))).toContain('\n  t {');
  });
});

test('a blank file grows into a tidy one', () => {
  const steps = [
    addNode('agent', { name: 'a' }),
    addNode('agent', { name: 'b' }),
    connect('a', 'b'),
    addNode('gate', { name: 'g' }),
    placeGateOnEdge('gate:g', 'edge:a -> b'),
    setHeader({ name: 'demo' }),
  ];
  expect(steps.reduce(edited, blankSource('at').text)).toBe(`topology demo : [pipeline] {
  meta {
    version: "0.1.0"
  }

  agent a {
    model: sonnet
  }

  agent b {
    model: sonnet
  }

  gates {
    gate g {
      on-fail: halt
      after: a
      before: b
    }
  }

  flow {
    a -> b
  }
}
`);
});

describe('rename', () => {
  test('changes every use, and no name that only starts the same', () => {
    const text = (name: string) => `meta { error-handler: ${name} }
      agent ${name} { }  # review
      agent review-two { on-fail: fallback ${name}  skip: ${name}.ok == review }
      group g { members: [review-two, ${name}] }
      gates { gate k { after: ${name} before: review-two } }
      flow { ${name}   -> [review-two, g] [when ${name}.x == "review.x"] }`;
    expectEdit(renameNode('agent:review', 'check'), { before: text('review'), after: text('check') });
  });

  test('takes the role along, as a copy if another agent has it too', () => {
    expect(edited('roles { rev: "R" }\nagent rev {}', renameNode('agent:rev', 'x'))).toBe(
      'roles { x: "R" }\nagent x {}',
    );
    expect(edited('roles { rev: "R" }\nagent rev {}\nagent rev-2 {}', renameNode('agent:rev', 'x'))).toMatch(
      /rev: "R"\s+x: "R"/,
    );
  });

  test.each([
    ['agent a {}\nagent b {}', 'b', 'already taken'],
    ['agent a {}', 'plan', 'reserved word'],
    ['agent a {}', 'two words', 'cannot hold a space'],
    ['agent a {}\nflow { a -> }', 'b', 'syntax errors first'],
  ])('is refused in %j', (text, name, reason) => {
    expect(refusalOf(text, renameNode('agent:a', name))).toContain(reason);
  });
});

test('deleting a node takes its edges and its places in lists', () => {
  expectEdit(removeElements(['agent:b']), {
    before: 'agent a {}\n\nagent b {}\n\ngroup g { members: [a, b] }\nflow {\n  a -> b -> g\n  a -> g\n}\n',
    after: 'agent a {}\n\ngroup g { members: [a] }\nflow {\n  a -> g\n}\n',
  });
});
