import { expect, test } from 'vitest';
import { nodeNamed } from '../model/lookup';
import type { NodeKind } from '../model/model';
import { edited, expectEdit, readText, refusalOf } from '../testing/edit';
import { changeKind, kindsInsteadOf, lostAs } from './kinds';

const TEXT = `topology t : [] {
  orchestrator { handles: [] }
  agent a {}
  # Checks the work.
  agent b {
    model: opus
    description: "Checks"  # kept
    on-fail: skip
    mine: 1
    outputs: { ok: yes | no }
  }
  agent c {}
  flow {
    a -> b
    b -> c [when b.ok == yes]
  }
}
`;

function lost(text: string, name: string, kind: NodeKind) {
  const { topology } = readText(text);
  return lostAs(topology, nodeNamed(topology, name)!, kind);
}

test('changes the keyword, and only the fields that the new kind lacks or needs', () => {
  const after = TEXT.replace('agent b', 'action b')
    .replace('handles: []', 'handles: [b]')
    .replace('    model: opus\n', '')
    .replace('outputs: { ok: yes | no }', 'kind: inline');
  expectEdit(changeKind('agent:b', 'action'), { before: TEXT, after });
});

test('says what is lost, also a value that the new kind does not have', () => {
  expect(lost(TEXT, 'b', 'action')).toEqual(['model', 'output (tested by 1 condition)']);
  expect(lost(TEXT, 'b', 'gate')).toEqual(['model', 'on-fail', 'output (tested by 1 condition)']);
  expect(lost(TEXT, 'a', 'human')).toEqual([]);
});

test('any kind becomes any other, and keeps its comments and its place in the flow', () => {
  const plain = TEXT.replace(' [when b.ok == yes]', '');
  const { topology } = readText(plain);
  for (const first of kindsInsteadOf(topology, nodeNamed(topology, 'b')!)) {
    const text = edited(plain, changeKind('agent:b', first));
    const changed = readText(text).topology;
    for (const second of kindsInsteadOf(changed, nodeNamed(changed, 'b')!)) {
      const result = edited(text, changeKind(`${first}:b`, second));
      expect(result).toMatch(new RegExp(`# Checks the work.\\s+${second} b \\{`));
      expect(result).toContain('# kept');
      expect(result).toMatch(second === 'gate' ? /after: a\s+before: c/ : /^(?=.*a -> b)(?=.*b -> c)/s);
      expect(result.includes('handles: [b]')).toBe(second === 'action');
    }
  }
});

test('a Pool step becomes a Command step with its schema and successors', () => {
  const step = {
    name: 'A',
    value_schema: { type: 'object' },
    action: { kind: 'Pool', instructions: { inline: 'Do.' } },
    next: ['A'],
  };
  const text = JSON.stringify({ steps: [step] }, null, 2);
  expect(lost(text, 'A', 'action')).toEqual(['instructions']);
  expect(JSON.parse(edited(text, changeKind('agent:A', 'action'))).steps).toEqual([
    { ...step, action: { kind: 'Command', script: "echo '[]'" } },
  ]);
  expect(refusalOf(text, changeKind('agent:A', 'human'))).toBe('"A" cannot become a human.');
});
