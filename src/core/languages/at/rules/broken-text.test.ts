import { expect, test } from 'vitest';
import { fixed } from '../../../checks/testing/findings';
import { check } from '../../../document/check';
import { firstDifference } from '../../../model/equal';
import { readText } from '../../../testing/edit';

const TEXT = `topology mend : [pipeline] {
  meta {
    version: "1.0.0"
  }
  agent finder {
    model: sonnet
    prompt {
      Find what is wrong.
    }
    outputs {
      found: yes | no
    }
  }

  agent fixer {
    model: sonnet # for now
    outputs { done: yes | no }
    retry {
      max: 2
    }
  }
  agent teller { model: sonnet }
  gates {
    gate tests {
      after: fixer
      run: "true"
    }
  }
  flow {
    finder -> fixer [when finder.found == yes]
    finder -> teller [when finder.found == no]
  }
}
`;
const faultsIn = (text) => check(readText(text)).filter(({ severity }) => severity !== 'info');
const lineAt = (offset) => TEXT.slice(0, offset).split('\n').length;

test.each([...TEXT.matchAll(/[{}]/g)].map(({ 0: brace, index }) => [brace, lineAt(index), index]))(
  'without the %s of line %i, there is one finding, and its fix gives the design back',
  (brace, _line, index) => {
    for (const lineEnd of ['\n', '\r\n']) {
      const broken = (TEXT.slice(0, index) + TEXT.slice(index + 1)).replaceAll('\n', lineEnd);
      const faults = faultsIn(broken);
      expect(faults).toMatchObject([{ rule: 'syntax', fixes: [{ title: `Add the missing "${brace}"` }] }]);
      const mended = fixed(readText(broken), faults[0].fixes[0]);
      expect(mended.findings).toEqual([]);
      expect(firstDifference(mended.topology, readText(TEXT).topology)).toBeUndefined();
    }
  },
);

test('a fault that has nothing to do with the brace is still told', () => {
  const broken = TEXT.replace('agent fixer {', 'agent fixer').replace('-> teller', '-> teler');
  expect(faultsIn(broken).map(({ rule }) => rule)).toEqual(['syntax', 'unwired-agent', 'unknown-node']);
});

test('a broken flow line does not make its agents unwired, but hides no other', () => {
  const broken = TEXT.replace('== no]', '== no').replace('  gates', '  agent idle { model: sonnet }\n  gates');
  expect(faultsIn(broken).map(({ rule, node }) => [rule, node])).toEqual([
    ['unwired-agent', 'idle'],
    ['syntax', undefined],
  ]);
});

test.each([
  ['```json\n', '{"steps": []}\n', '```\n', 'Remove the fence'],
  [
    'Here it is:\r\n\r\n```jsonc\r\n',
    '{"steps": []}\r\n',
    '```\r\nEnjoy!',
    'Remove the fence and the words outside it',
  ],
  ['', '{"steps": []}\n', '```', 'Remove the fence'],
  [
    'It takes {"id": 1}. Install it:\n```sh\nnpm i\n```\nThen save:\n```json\n',
    '{\n  "steps": []\n}\n',
    "```\nRun it:\n```sh\nbarnum run --entrypoint-value '{}'\n```\n",
    'Remove the fence and the words outside it',
  ],
  ['```\n', TEXT.replace('wrong.', 'wrong.\n```\nls\n```'), '```', 'Remove the fence'],
])('a Markdown fence is named and can be removed: %j', (before, text, after, title) => {
  const faults = faultsIn(before + text + after);
  expect(faults).toMatchObject([{ message: expect.stringContaining('Markdown code fence'), fixes: [{ title }] }]);
  expect(fixed(readText(before + text + after), faults[0].fixes[0]).source.text).toBe(text);
});
