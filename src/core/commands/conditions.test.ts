import { expect, test } from 'vitest';
import { edited, readText, refusalOf } from '../testing/edit';
import { printCondition } from '../model/condition';
import { addTestedField, operatorsFor, startingCondition, testableFields } from './conditions';

const TEXT = `schemas {
  schema place {
    city: string
  }
}
agent early {
  output-schema {
    home: place
    tags: array of string
  }
}
agent judge {
  outputs {
    verdict: pass | fail
    score: number
  }
}
agent later {
  outputs {
    done: boolean
  }
}
action ship {}
flow {
  early -> judge
  judge -> ship [when judge.verdict == pass]
  judge -> later
  ship -> later
}`;

const { topology } = readText(TEXT);
const edge = topology.edges[2];
const fields = testableFields(topology, edge);

test('offers the comparable fields of the source and of what ran before it, with operators by type', () => {
  expect(fields.map((field) => [[field.node, ...field.path].join('.'), operatorsFor(field).length])).toEqual([
    ['judge.verdict', 2],
    ['judge.score', 6],
    ['early.home.city', 2],
  ]);
});

test('starts with a value that no sibling edge takes, and with none for free text', () => {
  const starts = fields.map((field) => startingCondition(topology, edge, field));
  expect(starts.map((start) => start && printCondition(start))).toEqual([
    'judge.verdict == fail',
    'judge.score > 0',
    undefined,
  ]);
});

test('a new field goes with the fields that its node already has', () => {
  expect(edited(TEXT, addTestedField('edge:early -> judge', 'ok', { type: 'boolean' }))).toBe(
    TEXT.replace('array of string\n', 'array of string\n    ok: boolean\n').replace(
      'early -> judge',
      'early -> judge [when early.ok == true]',
    ),
  );
  expect(refusalOf(TEXT, addTestedField(edge.key, 'score', { type: 'number' }))).toContain('already a field');
  expect(refusalOf(TEXT, addTestedField('edge:ship -> later', 'ok', { type: 'boolean' }))).toContain('Only an agent');
});

test('a schema with many fields of its own type offers all its plain fields, and only so many nested ones', () => {
  const selves = Array.from({ length: 100 }, (_, index) => `f${index}: tree`).join('\n');
  const { topology } = readText(
    `topology t : [] {\nschemas { tree {\n${selves}\nleaf: string\n} }\nagent a { outputs: tree }\nflow { a -> b }\n}`,
  );
  const paths = testableFields(topology, topology.edges[0]).map(({ path }) => path.join('.'));
  expect([paths[0], paths.at(-1), paths.length]).toEqual(['f0.f0.leaf', 'leaf', 20]);
});
