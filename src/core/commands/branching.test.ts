import { expect, test } from 'vitest';
import { check } from '../document/check';
import { edited, expectEdit, readText, refusalOf } from '../testing/edit';
import { chooseBranch, fillRoute } from './branching';

const design = (flow: string, fields = '') => `topology t : [pipeline] {
  meta { version: "1.0.0" }
  agent a {
    model: opus${fields}
  }
  agent b { model: opus }
  agent c { model: opus }
  flow {
    ${flow}
  }
}`;

test('a route takes over the plain edge to its target, and otherwise adds one', () => {
  const command = fillRoute('a', 'b', { when: 'a.v == x' });
  expectEdit(command, { before: design('a -> b'), after: design('a -> b [when a.v == x]') });
  expect(edited(design('a -> b [when a.v == y]'), command)).toContain(
    'a -> b [when a.v == y]\n    a -> b [when a.v == x]',
  );
});

test.each([
  ['', 'route'],
  ['\n    output-schema {\n      route: string\n    }', 'next-route'],
])('a fork becomes a choice, with no finding', (fields, name) => {
  const text = edited(design('a -> [b, c]', fields), chooseBranch('agent:a'));
  expect(text).toContain(`${name}: b | c`);
  expect(readText(text).topology.edges.map(({ when }) => when)).toEqual([`a.${name} == b`, `a.${name} == c`]);
  expect(check(readText(text))).toEqual([]);
  expect(refusalOf(text, chooseBranch('agent:a'))).toContain('no condition');
});

test('an agent whose output is a named schema can choose too', () => {
  const text = design('a -> [b, c]', '\n    outputs: note').replace(
    '  agent a',
    '  schemas { note { text: string } }\n  agent a',
  );
  expect(check(readText(edited(text, chooseBranch('agent:a')))).filter(({ severity }) => severity !== 'info')).toEqual(
    [],
  );
});
