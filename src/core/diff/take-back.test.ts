import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyCommand } from '../document/apply-command';
import { whyNotTakenBack } from '../document/taking-back';
import { isRefusal } from '../model/command';
import { commandFor, commandPlan } from '../testing/random-commands';
import { SEED } from '../testing/seed';
import { compare } from './index';
import { subjectOf } from './report/report';
import { takeBack } from './take-back';
import { RELEASE_AFTER, RELEASE_BEFORE } from './testing/release';
import { at, compared, version } from './testing/versions';

const subjects = ({ changes }) => changes.map(subjectOf);
function takenBack(comparison, change) {
  const result = applyCommand(comparison.now.reading, takeBack(comparison, change));
  return isRefusal(result) ? result : compare(comparison.old, { label: 'new', reading: result.reading });
}

const step = (fields) => `{"steps": [{"name": "A", "action": {"kind": "Pool", "instructions": "Go"}, ${fields}}]}`;
const linking = '{"steps": [{"name": "A", "action": {"kind": "Pool", "instructions": {"link": "a.md"}}}]}';
const including = at('include "crew.at"');
const crew = (model) => ({ 'crew.at': `fragment crew {\nagent a { model: ${model} }\n}` });

test.each([
  ['a rename, a list, a prompt and an edge', RELEASE_BEFORE, RELEASE_AFTER],
  [
    'nodes and schemas that come and go',
    at('agent a { model: x };schemas { schema s { x: string } }'),
    at('action b { }'),
  ],
  [
    'terms of edges, and sections',
    at('meta { version: "1" };settings { deny: [x] };flow { a -> b [when a.x == y, max 2] }'),
    at('meta { version: "2";description: "d" };memory { x: y };flow { a -> b [max 3] }'),
  ],
  [
    'fields of outputs',
    at('agent a { outputs { x: p | q;y: string };retry { max: 2 } }'),
    at('agent a { outputs { x: p | r;z: number };retry { max: 3;backoff: linear } }'),
  ],
  [
    'parts of a JSON Schema',
    step('"value_schema": {"type": "object", "required": ["x"], "properties": {"x": {"items": {"minimum": 1}}}}'),
    step('"value_schema": {"type": "object", "title": "T", "properties": {"x": {"items": {"minimum": 2}}, "y": {}}}'),
  ],
  ['a linked file', [linking, { 'a.md': 'Be kind.' }], [linking, { 'a.md': 'Be brief.' }]],
  ['an included file', [including, crew('x')], [including, crew('y')]],
])('each change goes alone and the others stay: %s', (_, one, other) => {
  for (const comparison of [compared(one, other), compared(other, one)]) {
    expect(comparison.changes.length).toBeGreaterThan(0);
    for (const change of comparison.changes) {
      const after = takenBack(comparison, change);
      expect(after.refusal, subjectOf(change)).toBeUndefined();
      const others = subjects(comparison).filter((subject) => subject !== subjectOf(change));
      if (change.change === 'renamed') expect(after.changes).toHaveLength(others.length);
      else expect(subjects(after).toSorted()).toEqual(others.toSorted());
    }
  }
});

test('only the place of the change is written, and an edge waits for its node', () => {
  const comparison = compared(RELEASE_BEFORE, RELEASE_AFTER);
  expect(takenBack(comparison, comparison.changes[0]).now.reading.source.text).toBe(
    RELEASE_AFTER.replace(', Bash', ''),
  );
  const cut = compared(at('agent a { };agent b { };flow { a -> b }'), at('agent a { }'));
  expect(takenBack(cut, cut.changes.at(-1)).refusal).toBe('First take back the removal of "b".');
});

test('a change that the edit would leave standing is refused', () => {
  const unread = compared(linking.replace('a.md', 'b.md'), [linking, { 'a.md': 'Be kind.' }]);
  expect(whyNotTakenBack(unread, unread.changes[0])).toBeDefined();
  const plain = compared(RELEASE_BEFORE, RELEASE_AFTER);
  expect(plain.changes.map((change) => whyNotTakenBack(plain, change))).toEqual(Array(4).fill(undefined));
});

const CONFIG = `{"entrypoint": "A", "steps": [
  {"name": "A", "action": {"kind": "Pool", "instructions": "Plan the work."}, "next": ["B", "C"]},
  {"name": "B", "action": {"kind": "Command", "script": "make"}, "next": ["C"], "options": {"max_retries": 2}},
  {"name": "C", "value_schema": {"type": "object", "required": ["x"], "properties": {"x": {"type": "string"}}},
   "action": {"kind": "Pool", "instructions": "Judge what was made."}, "next": []}
]}`;

test.each([
  ['a topology', RELEASE_BEFORE],
  ['a config', CONFIG],
])('after any edits to %s, taking back one change after another leads to the old version', (_, text) => {
  const old = version(text);
  let taken = 0;
  fc.assert(
    fc.property(fc.array(commandPlan, { minLength: 1, maxLength: 4 }), (plans) => {
      const reading = plans.reduce((before, plan) => {
        const command = commandFor(before.topology, plan);
        return (command && applyCommand(before, command).reading) ?? before;
      }, old.reading);
      let comparison = compare(old, { label: 'new', reading });
      for (let round = 0; round < 40 && comparison.changes.length > 0; round++, taken++) {
        const from = comparison;
        comparison = from.changes.map((change) => takenBack(from, change)).find((one) => !isRefusal(one)) ?? from;
      }
      expect(subjects(comparison)).toEqual([]);
    }),
    { seed: SEED, numRuns: 40 },
  );
  expect(taken).toBeGreaterThan(20);
});
