import { describe, expect, test } from 'vitest';
import { parseJson5 } from '../../model/json5';
import { applyFix } from '../apply-fix';
import { setField } from '../../commands/entries';
import { edited, readText } from '../../testing/edit';
import { textAt } from '../../model/entries';
import { firstDifference } from '../../model/equal';
import { nodeNamed } from '../../model/lookup';
import { convert } from '.';
import { ORDER_JSON, REVIEW_AT } from './testing/samples';
import { allReaderFindings } from '../../model/reading';

const to = (format, text) => convert(readText(text), format).source.text;
const rules = (text) => allReaderFindings(readText(text)).map(({ rule }) => rule);
const edgesOf = (text) =>
  readText(text).topology.edges.map(({ from, to: target, when }) => [from, target, when].join(' ').trim());
const promptOf = (text, name) => textAt(nodeNamed(readText(text).topology, name).entries, 'prompt');
const fixed = (text, title) => {
  const reading = readText(text);
  const fix = allReaderFindings(reading)
    .flatMap(({ fixes = [] }) => fixes)
    .find((candidate) => candidate.title === title);
  return applyFix(reading, fix).reading.source.text;
};

describe('in a config converted from .at', () => {
  function byHand(change) {
    const config = JSON.parse(to('barnum', REVIEW_AT));
    change(Object.fromEntries(config.steps.map((step) => [step.name, step])), config);
    return JSON.stringify(config, null, 2);
  }

  test('a removed next entry stays removed, and its carried data can be removed or attached to another', () => {
    const json = byHand(({ review }) => (review.next = ['draft']));
    expect(edgesOf(to('at', json))).toEqual(['draft review', 'review draft review.outcome == revise']);
    expect(rules(json)).toEqual(['carried-orphan', 'generated-out-of-date', 'generated-out-of-date']);
    expect(rules(fixed(fixed(json, 'Remove the carried data'), 'Generate the out-of-date parts again'))).toEqual([]);

    const moved = byHand(({ review }) => (review.next = ['draft', 'review']));
    expect(edgesOf(fixed(moved, 'Attach it to the edge to "review"'))).toContain(
      'review review review.outcome == accept',
    );
  });

  test.each([
    ['before the generated part', (text) => text.replace('Write the letter.', 'Be brief.'), 'Be brief.'],
    ['after it', (text) => `${text}\n\nSign it.`, 'Write the letter.\n\nSign it.'],
    ['in the place of everything', () => 'Be brief.', 'Be brief.'],
  ])('a prompt reworded %s comes back so', (_, reword, prompt) => {
    const json = byHand(({ draft: { action } }) => (action.instructions.inline = reword(action.instructions.inline)));
    expect(promptOf(to('at', json), 'draft')).toBe(prompt);
  });

  test('a reworded generated part is the user’s, and is not generated a second time', () => {
    const json = byHand(
      ({ draft: { action } }) =>
        (action.instructions.inline = action.instructions.inline.replace(': always', ': every time')),
    );
    const instructions = (text) => JSON.parse(text).steps[0].action.instructions;
    expect(rules(json)).toEqual([]);
    expect(instructions(to('barnum', to('at', json)))).toEqual(instructions(json));
  });

  test('a deleted generated part is not revived by a later edit', () => {
    const json = byHand(({ draft, send }) => ((draft.action.instructions.inline = 'Write.'), delete send.value_schema));
    const { steps } = JSON.parse(edited(json, setField('agent:draft', ['prompt'], 'Write more.')));
    expect([steps[0].action.instructions.inline, steps[2].value_schema]).toEqual(['Write more.', undefined]);
  });

  test('a changed generated schema becomes the step’s own', () => {
    const json = byHand(({ send }) => (send.value_schema.properties.score.minimum = 5));
    const at = to('at', json);
    expect(at).toContain('input-schema {');
    expect(JSON.parse(to('barnum', at)).steps[2].value_schema).toEqual(JSON.parse(json).steps[2].value_schema);
  });

  test.each([
    ['where Barnum reads it', () => byHand(({ draft, review }) => ([review.name, draft.next] = ['judge', ['judge']]))],
    ['by search and replace', () => to('barnum', REVIEW_AT).replaceAll(/\breview\b/g, 'judge')],
  ])('a step renamed %s keeps its edges, conditions and role', (_, rename) => {
    const wanted = readText(REVIEW_AT.replaceAll(/\breview\b/g, 'judge')).topology;
    expect(firstDifference(readText(to('at', rename())).topology, wanted)).toBeUndefined();
  });

  test('a deleted entry step stays deleted, and the other steps keep what is theirs', () => {
    const at = to(
      'at',
      byHand(({ review }, config) => (config.steps.shift(), (config.entrypoint = 'review'), (review.next = ['send']))),
    );
    expect(at).not.toContain('draft');
    expect(edgesOf(at)).toEqual(['review send review.outcome == accept']);
    expect([promptOf(at, 'review'), at.includes('model: opus')]).toEqual(['Judge the letter.', true]);
    expect(readText(at).topology.schemas.map(({ name }) => name)).toEqual(['verdict']);
  });
});

describe('in an .at file converted from Barnum', () => {
  // As strict JSON, so that no comment or spelling is carried beside what these tests look at.
  const at = to('at', JSON.stringify(parseJson5(ORDER_JSON).value));
  const back = (text) => parseJson5(to('barnum', text)).value;

  test('only what the DSL cannot say is carried', () => {
    expect(at).toBe(`topology workflow : [] {
  meta {
    version: "1.0.0"
  }

  agent Pack-order {
    model: inherit
    retry: 1
    input-schema {
      id: string
    }
    prompt {
      Pack it.
    }
  }

  # Its script in Barnum, which does not run here. Editing this copy changes nothing.
  #| cat >> log; echo []
  action Log {
  }

  flow {
    Pack-order -> Log
  }

  extensions {
    designer {
      "(topology)": {"version":1}
      "Pack-order": {"name":"Pack order","entrypoint":true,"value_schema":{"fields":{"id":{"type":"string","pattern":"^O-"}}},"chooses":true}
      "Log": {"fields":{"script":"cat >> log; echo \\u005b\\u005d"}}
    }
  }
}
`);
  });

  test('a removed edge and a reworded prompt come back so', () => {
    const [step] = back(at.replace('Pack-order -> Log', '').replace('Pack it.', 'Wrap it.')).steps;
    expect([step.next, step.action.instructions]).toEqual([[], { inline: 'Wrap it.' }]);
  });

  test('a link comes back with its file, unless what it held was reworded', () => {
    const linked = readText(ORDER_JSON.replace("inline: 'Pack it.'", "link: 'pack.md'"), { 'pack.md': 'Pack it.\n' });
    const text = convert(linked, 'at').source.text;
    expect(back(text).steps[0].action.instructions).toEqual({ link: 'pack.md' });
    expect(convert(readText(text), 'barnum').source.files).toEqual(linked.source.files);
    expect(back(text.replace('Pack it.', 'Wrap it.')).steps[0].action.instructions).toEqual({ inline: 'Wrap it.\n' });
  });

  test('a field keeps its other keywords only while it keeps its type', () => {
    expect(back(at.replace('id: string', 'id: string\nn: ? number')).steps[0].value_schema.properties).toEqual({
      id: { type: 'string', pattern: '^O-' },
      n: { type: 'number' },
    });
    expect(back(at.replace('id: string', 'id: integer')).steps[0].value_schema.properties).toEqual({
      id: { type: 'integer' },
    });
  });

  test('the data of a renamed node has no effect until it is attached again', () => {
    const renamed = at.replace(/(action|->) Log/g, '$1 Note');
    expect([rules(renamed), to('barnum', renamed).includes('Log')]).toEqual([['carried-orphan'], false]);
    expect(back(fixed(renamed, 'Attach it to "Note"')).steps[1].action.script).toBe('cat >> log; echo []');
  });

  test('a deleted entry step is not revived as the entrypoint', () => {
    const config = back(at.replace(/agent Pack-order \{[^]*?\n {2}\}/, '').replace('Pack-order -> Log', ''));
    expect(config).toEqual({
      steps: [{ name: 'Log', action: { kind: 'Command', script: 'cat >> log; echo []' }, next: [] }],
    });
  });
});
