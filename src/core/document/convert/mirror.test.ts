import { describe, expect, test } from 'vitest';
import { applyCommand } from '../apply-command';
import { read } from '../read';
import { readText } from '../../testing/edit';
import { TOO_MANY_COPIES } from './copies';
import { mirrorEdit, mirrorKeys, mirrorOf } from './mirror';
import { ORDER_JSON, REVIEW_AT } from './testing/samples';

function throughMirror(text, edit, files = {}) {
  const reading = readText(text, files);
  const mirror = mirrorOf(reading);
  const edited = read({ ...mirror.source, text: edit(mirror.source.text) });
  return applyCommand(reading, mirrorEdit(mirror, edited));
}

const textAfter = (text, edit) => throughMirror(text, edit).reading.source.text;
const inJson = (change) => (text) => {
  const config = JSON.parse(text);
  change(config, Object.fromEntries(config.steps.map((step) => [step.name, step])));
  return JSON.stringify(config);
};
const newStep = { name: 'file', action: { kind: 'Pool', instructions: { inline: 'File it.' } } };

test.each([REVIEW_AT, ORDER_JSON])('a change of spacing in the mirror changes nothing', (text) => {
  expect(textAfter(text, (mirror) => `\n${mirror}\n`)).toBe(text);
});

describe('in the JSON mirror of an .at file', () => {
  const agent = '  agent file {\n    model: inherit\n    prompt {\n      File it.\n    }\n  }\n\n';

  test('a new step becomes an agent, and no other line changes', () => {
    expect(
      textAfter(
        REVIEW_AT,
        inJson(({ steps }) => steps.push(newStep)),
      ),
    ).toBe(REVIEW_AT.replace('  flow {', `${agent}  flow {`));
  });

  test('a new next entry becomes an ordinary edge', () => {
    const after = textAfter(
      REVIEW_AT,
      inJson((_, { draft }) => draft.next.push('send')),
    );
    expect(after).toBe(REVIEW_AT.replace('accept]\n', 'accept]\n    draft -> send\n'));
  });

  test('instructions and options change only their own lines', () => {
    const after = textAfter(REVIEW_AT, (text) =>
      text.replace('Write the letter.', 'Write it well.').replace('"max_retries": 2', '"max_retries": 5'),
    );
    expect(after).toBe(REVIEW_AT.replace('Write the letter.', 'Write it well.').replace('retry: 2', 'retry: 5'));
  });

  test('a renamed step keeps its block, role and conditions', () => {
    const rename = inJson((_, { draft, review }) => ([review.name, draft.next] = ['judge', ['judge']]));
    const { reading, keys } = throughMirror(REVIEW_AT, rename);
    expect(reading.source.text).toBe(REVIEW_AT.replaceAll(/\breview\b/g, 'judge'));
    expect(keys.get('agent:review')).toBe('agent:judge');
  });

  test('deleting the entry step keeps the sections and schemas that it carried', () => {
    const after = textAfter(
      REVIEW_AT,
      inJson((config, { review }) => (config.steps.shift(), (review.next = ['send']))),
    );
    expect(after).toBe(
      REVIEW_AT.replace(/ {2}agent draft \{[^]*?\n {2}\}\n/, '').replace(/ {4}(draft ->|review -> draft).*\n/g, ''),
    );
  });

  test.each([
    ['a syntax error', (text) => text.slice(0, -3), 'is never closed'],
    ['a half-written step', inJson(({ steps }) => steps.push({ name: 'x' })), 'needs the key "action"'],
  ])('%s leaves the source waiting', (_, edit, reason) => {
    expect(throughMirror(REVIEW_AT, edit).refusal).toContain(reason);
  });
});

describe('in the DSL mirror of a Barnum config', () => {
  test('a new agent becomes a step in the style of the file, and no other line changes', () => {
    const agent = 'agent File {\nmodel: inherit\nprompt { File it. }\n}\nflow {';
    const step = `    {
      name: 'File',
      action: {
        kind: 'Pool',
        instructions: { inline: 'File it.' },
      },
      next: [],
    },
`;
    expect(textAfter(ORDER_JSON, (text) => text.replace('flow {', agent))).toBe(
      ORDER_JSON.replace('  ],\n', `${step}  ],\n`),
    );
  });

  test('a new edge is a next entry, and retry is the option', () => {
    const after = textAfter(ORDER_JSON, (text) =>
      text.replace('flow {', 'flow {\nLog -> Pack-order').replace('retry: 1', 'retry: 4'),
    );
    expect(after).toBe(
      ORDER_JSON.replace('next: []', "next: ['Pack order']").replace('max_retries: 1', 'max_retries: 4'),
    );
  });

  test('a renamed node keeps what was carried for it', () => {
    const after = textAfter(ORDER_JSON, (text) =>
      text.replace(/(action|->) Log/g, '$1 Note').replace(/Pack-order( \{| ->)/g, 'Pack$1'),
    );
    expect(after).toBe(ORDER_JSON.replaceAll("'Log'", "'Note'").replaceAll("'Pack order'", "'Pack'"));
  });

  test('a prompt that is linked changes in its file', () => {
    const linked = ORDER_JSON.replace("inline: 'Pack it.'", "link: 'pack.md'");
    const { source } = throughMirror(linked, (text) => text.replace('Pack it.', 'Wrap it.'), {
      'pack.md': 'Pack it.\n',
    }).reading;
    expect([source.text, source.files.get('pack.md')]).toEqual([linked, 'Wrap it.\n']);
  });
});

test('each element has its key in the mirror', () => {
  const reading = readText(ORDER_JSON);
  expect(Object.fromEntries(mirrorKeys(reading.topology, mirrorOf(reading).topology))).toEqual({
    'agent:Pack order': 'agent:Pack-order',
    'action:Log': 'action:Log',
    'edge:Pack order -> Log': 'edge:Pack-order -> Log',
  });
});

test('a mirror that would hold too many copies of a linked file is blank, and says why', () => {
  const action = { kind: 'Pool', instructions: { link: './a.md' } };
  const steps = Array.from({ length: 51 }, (_, index) => ({ name: `s${index}`, action }));
  expect(mirrorOf(readText(JSON.stringify({ steps }), { 'a.md': 'a'.repeat(1_000_000) }))).toMatchObject({
    topology: { nodes: [] },
    findings: [{ rule: 'limit', message: TOO_MANY_COPIES }],
  });
});
