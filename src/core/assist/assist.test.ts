import { describe, expect, test } from 'vitest';
import { applyCommand } from '../document/apply-command';
import { isRefusal } from '../model/command';
import { instructionChanges } from '../commands/instructions';
import { edited, readText } from '../testing/edit';
import { slice } from '../base/text/edit';
import { definitionsAt, foldsIn, occurrenceAt, referencesAt, rename } from '.';
import { complete, hoverAt } from '../document/cursor-help';

const AT = `topology t : [pipeline] {
  # The types
  # of the design
  schemas {
    verdict {
      grade: pass | fail
      detail: ? depth
    }
    depth {
      score: number
    }
  }
  memory {
    store notes {
    }
  }
  agent review {
    model: opus
    description: "Reads *it*"
    memory: [notes]
    outputs: verdict
    on-fail: fallback review-two
  }
  agent review-two {
    model: haiku
  }
  flow {
    review -> review-two [when review.grade == fail]
    review -> review [when review.detail.score > 3, max 2]
  }
}
`;

const JSON5 = `{
  entrypoint: "Take",
  steps: [
    { name: "Take", next: ["Ship"],
      action: { kind: "Pool", instructions: { inline: "Say\\n[{\\"kind\\": \\"Ship\\", \\"value\\": {\\"kind\\": \\"Ship\\"}}]" } } },
    { name: "Ship", value_schema: { required: ["speed"], properties: { speed: { enum: ["slow", "fast"] } } },
      action: { kind: "Pool", instructions: { link: "ship.md" } }, next: ["Ship"] },
  ],
}
`;
const FILES = { 'ship.md': 'Ship it.\nOr again: [{"kind": "Ship", "value": {}}]\n' };

/** The reading of a text with one part replaced, and the offset of the `¦` in the replacement. */
function at(text: string, marked: string, old = marked.replace('¦', '')) {
  expect(text).toContain(old);
  const changed = text.replace(old, () => marked);
  return [readText(changed.replace('¦', ''), FILES), changed.indexOf('¦')] as const;
}

const labels = (...place: Parameters<typeof at>) =>
  complete(...at(...place))?.suggestions.map(({ label }) => label) ?? [];

describe('completion in .at', () => {
  const inAgent = (typed: string) => labels(AT, `model: haiku\n    ${typed}`, 'model: haiku');
  const inFlow = (typed: string) => labels(AT, `flow {\n    ${typed}`, 'flow {');

  test('keys that are not yet set, common ones first', () => {
    expect(inAgent('¦').slice(0, 3)).toEqual(['description', 'prompt', 'tools']);
    expect(inAgent('temp¦')).toContain('temperature');
    expect(inAgent('retry {\n ¦\n}')).toContain('backoff');
    expect(labels(AT, '¦memory {')).toEqual(expect.arrayContaining(['agent', 'meta']));
    expect(complete(readText(''), 0)?.suggestions[0].label).toBe('topology');
  });

  test('values and names', () => {
    expect(inAgent('behavior: ¦')).toEqual(['advisory', 'blocking']);
    expect(inAgent('background: t¦')).toEqual(['true', 'false']);
    expect(inAgent('on-fail: fallback ¦')).toEqual(['review', 'review-two']);
    expect(inAgent('memory: [\n ¦\n]')).toEqual(['notes']);
    expect(inAgent('outputs: ¦')).toEqual(['verdict', 'depth']);
    expect(labels(AT, 'score: array of ¦', 'score: number')).toEqual(expect.arrayContaining(['string', 'verdict']));
    expect(labels(AT, '[pipeline, ¦]', '[pipeline]')).toContain('fan-out');
  });

  test('a flow line, piece by piece', () => {
    expect(inFlow('review -> ¦')).toEqual(['review', 'review-two']);
    expect(inFlow('review -> [review, ¦]')).toEqual(['review', 'review-two']);
    expect(inFlow('review -> review [¦]').slice(0, 2)).toEqual(['when', 'max']);
    expect(inFlow('review -> review [when ¦]')).toEqual(['review']);
    expect(inFlow('review -> review [when review.¦]')).toEqual(['grade', 'detail']);
    expect(inFlow('review -> review [when review.detail.¦')).toEqual(['score']);
    expect(inFlow('review -> review [when review.grade ¦]')).toEqual(['==', '!=']);
    expect(inFlow('review -> review [when review.detail.score ¦]')).toContain('>=');
    expect(inFlow('review -> review [when review.grade == ¦]')).toEqual(['pass', 'fail']);
    expect(inFlow('review -> review [when review.grade == pass, ¦]')).not.toContain('when');
  });

  test('replaces what has been typed of the word', () => {
    const [reading, offset] = at(AT, 'when review.gr¦]', 'when review.grade == fail]');
    expect(slice(reading.source.text, complete(reading, offset)!.span)).toBe('gr');
  });

  test('nothing in comments, prompts and free text', () => {
    expect([inAgent('# mod¦'), inAgent('prompt {\n mod¦\n}'), inAgent('description: "a ¦"')]).toEqual([[], [], []]);
  });
});

describe('completion in Barnum', () => {
  test('keys, also while the text is broken', () => {
    expect(labels(JSON5, '{ name: "Take", "¦', '{ name: "Take", next: ["Ship"],')).toEqual([
      'next',
      'value_schema',
      'pre',
      'post',
      'finally',
      'options',
    ]);
    expect(labels(JSON5, 'options: { ¦ }, steps', 'steps')).toContain('max_concurrency');
    expect(labels(JSON5, 'speed: { ¦ enum', 'speed: { enum')).toEqual(expect.arrayContaining(['type', 'minimum']));
  });

  test('values and names', () => {
    expect(labels(JSON5, 'entrypoint: "T¦ake"')).toEqual(['Take', 'Ship']);
    expect(labels(JSON5, 'next: ["Ship", ¦]', 'next: ["Ship"]')).toEqual(['Take']);
    expect(labels(JSON5, 'kind: ¦', 'kind: "Pool"')).toEqual(['Pool', 'Command']);
    expect(labels(JSON5, 'required: ["¦"]', 'required: ["speed"]')).toEqual(['speed']);
    expect(labels(JSON5, '\\"kind\\": \\"¦Ship')).toEqual(['Ship']);
  });

  test('the fields of a carried condition', () => {
    const carried = 'action: { "x-topology": { edges: [{ to: "Ship", when: "value.¦" }] }, kind';
    expect(labels(JSON5, carried, 'action: { kind')).toEqual(['speed']);
  });
});

test.each([
  [AT, 'mo¦del: opus', '**model**: word'],
  [AT, 'on-f¦ail', '`fallback NODE`'],
  [AT, 'm¦ax 2', 'The most times'],
  [AT, 'score: num¦ber', 'Any number'],
  [AT, 'rev¦iew -> review-two', 'agent **review** · opus\nReads \\*it\\*\nGives:\n- **grade**: pass or fail'],
  [AT, 'review.de¦tail', 'optional field **detail**: depth'],
  [AT, '== fa¦il', '**fail**, one of pass or fail'],
  [JSON5, 'entry¦point', 'The step that a run starts with'],
  [JSON5, '["Sh¦ip"]', 'Pool step **Ship**\nTakes:\n- **speed**: slow or fast'],
])('hover %#', (text, marked, expected) =>
  expect(hoverAt(...at(text, marked))?.paragraphs.join('\n')).toContain(expected),
);

test.each([
  [AT, 'fallback review-t¦wo', 'agent ¦review-two', 3],
  [AT, 'when rev¦iew.grade', 'agent ¦review', 6],
  [AT, 'outputs: ver¦dict', '¦verdict {', 2],
  [AT, '? dep¦th', '¦depth {', 2],
  [AT, 'detail.sc¦ore', '¦score: number', 2],
  [AT, '== fa¦il', '| ¦fail', 2],
  [AT, '[no¦tes]', 'store ¦notes', 2],
  [JSON5, '\\"Sh¦ip', 'name: "¦Ship', 4],
  [JSON5, '["sp¦eed', '{ ¦speed', 2],
])('definition and references %#', (text, use, definition, count) => {
  expect(definitionsAt(...at(text, use)).map(({ from }) => from)).toEqual([at(text, definition)[1]]);
  expect(referencesAt(...at(text, use))).toHaveLength(count);
});

describe('rename', () => {
  const command = (text: string, marked: string, name: string) =>
    rename(occurrenceAt(...at(text, marked))!.named, name);

  test.each([
    ['agent rev¦iew', /review(?!-)/g],
    ['outputs: ver¦dict', /verdict/g],
    ['review.gr¦ade', /grade/g],
    ['sc¦ore: number', /score/g],
    ['== fa¦il', /(?<!-)fail/g],
    ['[no¦tes]', /notes/g],
  ])('%s, with all its uses', (marked, uses) =>
    expect(edited(AT, command(AT, marked, 'fresh'))).toBe(AT.replaceAll(uses, 'fresh')),
  );

  test('a field in a JSON Schema', () => {
    expect(edited(JSON5, command(JSON5, '{ sp¦eed', 'pace'))).toBe(JSON5.replaceAll('speed', 'pace'));
  });

  test('a step, in instructions too but not in their data', () => {
    const reading = readText(JSON5, FILES);
    expect(instructionChanges(reading.topology, 'Ship', 'Post')).toMatchObject([
      { step: 'Take', around: ['[{"kind": "', '", "value": {"kind": "Ship"}}]'] },
      { step: 'Ship', file: 'ship.md', around: ['Or again: [{"kind": "', '", "value": {}}]'] },
    ]);
    const result = applyCommand(reading, command(JSON5, '["Sh¦ip"]', 'Post'));
    if (isRefusal(result)) throw new Error(result.refusal);
    expect(result.reading.source.text).toBe(JSON5.replaceAll(/Ship(?!\\"\})/g, 'Post'));
    expect(result.reading.source.files.get('ship.md')).toBe(FILES['ship.md'].replace('"Ship"', '"Post"'));
  });
});

test('blocks and runs of comments fold', () => {
  const firstLines = (text: string) => foldsIn(readText(text)).map((fold) => slice(text, fold).split('\n')[0]);
  expect(firstLines(AT).slice(0, 4)).toEqual(['topology t : [pipeline] {', '# The types', 'schemas {', 'verdict {']);
  expect(firstLines('{\n "a": [\n 1], "b": "[", "c": {}\n}')).toEqual(['{', '[']);
});
