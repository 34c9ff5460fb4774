import { describe, expect, test } from 'vitest';
import { applyCommand } from '../apply-command';
import { read } from '../read';
import { readText } from '../../testing/edit';
import { TOO_MANY_COPIES } from './copies';
import { generatedIn, mirrorClashes, mirrorEdit, mirrorKeys, mirrorOf, unkeptEdits } from './mirror';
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

  const judged = (text) => text.replaceAll(/\breview\b/g, 'judge');

  test.each(['draft', 'review', 'send'])(
    'retyping only the name of %s takes its edges and conditions along',
    (name) => {
      const rename = inJson((_, steps) => (steps[name].name = 'judge'));
      expect(textAfter(REVIEW_AT, rename)).toBe(REVIEW_AT.replaceAll(new RegExp(`\\b${name}\\b`, 'g'), 'judge'));
    },
  );

  const WITH_ROLES = REVIEW_AT.replace('editor"', 'editor"  # be kind\n    send: "You post it"').replace(
    'outputs: verdict',
    'outputs: verdict\n    role: review',
  );

  test('the role of a renamed step keeps its place and its comment, and the field that names it follows', () => {
    const rename = inJson((_, { review }) => (review.name = 'judge'));
    expect(textAfter(WITH_ROLES, rename)).toBe(judged(WITH_ROLES));
  });

  test.each([0, 1, 2])('a rename holds when a step is also added at place %i', (place) => {
    const edit = inJson(({ steps }, { review }) => ((review.name = 'judge'), steps.splice(place, 0, newStep)));
    expect(textAfter(WITH_ROLES, edit)).toBe(judged(WITH_ROLES).replace('  flow {', `${agent}  flow {`));
  });

  test('a refusal names its line also after a rename has been followed', () => {
    const edit = (name) => (text) =>
      text.replace('"name": "review"', `"name": "${name}"`).replace('This step ends', 'That step ends');
    expect(throughMirror(REVIEW_AT, edit('review')).refusal).toMatch(/^Line \d+: This part is generated/);
    expect(throughMirror(REVIEW_AT, edit('r'.repeat(900)))).toEqual(throughMirror(REVIEW_AT, edit('review')));
  });

  test('deleting the entry step keeps the sections and schemas that it carried', () => {
    const after = textAfter(
      REVIEW_AT,
      inJson((config, { review }) => (config.steps.shift(), (review.next = ['send']))),
    );
    expect(after).toBe(
      REVIEW_AT.replace(/ {2}# The first try.\n {2}agent draft \{[^]*?\n {2}\}\n\n/, '').replace(
        / {4}(draft ->|review -> draft).*\n/g,
        '',
      ),
    );
  });

  test.each([
    ['a syntax error', (text) => text.slice(0, -3), 'is never closed'],
    ['an empty name', inJson((_, { review }) => (review.name = '')), 'A name cannot be empty.'],
    ['a half-written step', inJson(({ steps }) => steps.push({ name: 'x' })), 'needs the key "action"'],
  ])('%s leaves the source waiting', (_, edit, reason) => {
    expect(throughMirror(REVIEW_AT, edit).refusal).toContain(reason);
  });
});

describe('generated text in the JSON mirror', () => {
  const WITH_JOBS = REVIEW_AT.replace(
    '  flow {',
    `  agent filer {
    model: haiku
    prompt: "file.md"
  }
  action post {
    kind: inline
    description: "Posts it"
  }
  action log {
    kind: inline
    commands: ["echo done"]
  }
  gates {
    gate lint {
      after: draft
      before: review
      run: "lint.sh"
    }
  }
  flow {`,
  ).replace('accept]\n', 'accept]\n    send -> filer -> post -> log\n');
  const typing = (name, edit) =>
    inJson((_, { [name]: { action } }) => (action.instructions.inline = edit(action.instructions.inline)));

  test.each([
    [
      'a sentence at the very end',
      'draft',
      (text) => `${text} Be brief.`,
      'Write the letter.',
      'Write the letter. Be brief.',
    ],
    [
      'a sentence at the end, under a role',
      'review',
      (text) => `${text}Be kind.`,
      'Judge the letter.',
      'Judge the letter. Be kind.',
    ],
    ['a role', 'review', (text) => text.replace('editor', 'editor of letters'), 'editor"', 'editor of letters"'],
    ['a description', 'post', (text) => text.replace('Posts it', 'Mails it'), 'Posts it', 'Mails it'],
    ["the end of an action's text", 'post', (text) => `${text} today`, 'Posts it', 'Posts it today'],
    ['all of the instructions', 'review', () => 'Grade it.', 'Judge the letter.', 'Grade it.'],
  ])('%s goes to what it came from', (_, name, edit, before, after) => {
    expect(textAfter(WITH_JOBS, typing(name, edit))).toBe(WITH_JOBS.replace(before, after));
  });

  test.each([
    ['the hand-off', typing('draft', (text) => text.replace('always', 'never')), 'generated from the edges'],
    ['a label', typing('review', (text) => text.replace('Your role', 'Your rol')), 'paragraph is generated'],
    ['text beside a prompt file', typing('filer', (text) => `${text} Be brief.`), 'is the file file.md'],
    ['a script', inJson((_, { log }) => (log.action.script += '; ls')), 'script is generated'],
    ['where a gate leads', inJson((_, { lint }) => (lint.next = [])), 'to the step that it guards'],
    ['a schema', inJson((_, { send }) => (send.value_schema.title = 'x')), 'schema is generated'],
  ])('an edit of %s is refused', (_, edit, reason) => {
    expect(throughMirror(WITH_JOBS, edit).refusal).toContain(reason);
  });

  test('a sentence at the very end does not run into a list', () => {
    const listing = WITH_JOBS.replace('Write the letter.', '- Greet\n      - Sign');
    expect(
      textAfter(
        listing,
        typing('draft', (text) => `${text} Be brief.`),
      ),
    ).toBe(listing.replace('- Sign', '- Sign\n\n      Be brief.'));
  });

  test('a search and replace may pass through it', () => {
    const rename = (text) => text.replaceAll('score', 'marks');
    expect(textAfter(REVIEW_AT, rename)).toBe(rename(REVIEW_AT));
  });

  test('is found, without the prompts', () => {
    const mirror = mirrorOf(readText(WITH_JOBS));
    const texts = generatedIn(mirror).map(({ span }) => mirror.source.text.slice(span.from, span.to));
    expect(texts).toContain('Your role: You are a strict editor');
    expect(texts).toContainEqual(expect.stringMatching(/^## What to return.*return `\[\]`\.$/));
    expect(texts).toContainEqual(expect.stringContaining('echo done'));
    expect(texts.join()).not.toContain('the letter');
  });

  test('a step behind a gate can be renamed', () => {
    const rename = inJson((_, { lint, review }) => ([review.name, lint.next] = ['judge', ['judge']]));
    expect(textAfter(WITH_JOBS, rename)).toBe(WITH_JOBS.replaceAll(/\breview\b/g, 'judge'));
  });

  test('emptying the next that leads to a gate only removes the edge', () => {
    const after = textAfter(
      WITH_JOBS,
      inJson((_, { draft }) => (draft.next = [])),
    );
    expect(after.replace(/ *# always\n/, '')).toBe(WITH_JOBS.replace(/ *draft -> review.*\n/, ''));
  });
});

test('a step added where providers are declared gets one of their models', () => {
  const text = REVIEW_AT.replace(
    '  roles {',
    '  providers {\n    acme {\n      models: [big, small]\n    }\n  }\n  roles {',
  );
  expect(
    textAfter(
      text,
      inJson(({ steps }) => steps.push(newStep)),
    ),
  ).toContain('agent file {\n    model: big\n');
});

test.each([
  ['steps', inJson(({ steps }) => steps.reverse()), 1],
  ['next entries', inJson((_, { review }) => review.next.reverse()), 1],
  ['nothing', inJson(({ steps }) => steps.unshift(newStep)), 0],
])('a new order of %s is said not to be kept', (_, edit, count) => {
  const mirror = mirrorOf(readText(REVIEW_AT));
  expect(unkeptEdits(mirror, read({ ...mirror.source, text: edit(mirror.source.text) }))).toHaveLength(count);
});

describe('a draft that the source has moved on from', () => {
  const mirror = mirrorOf(readText(REVIEW_AT));
  const draft = read({ ...mirror.source, text: mirror.source.text.replace('Judge the letter.', 'Judge it.') });
  const clashesWith = (now) => mirrorClashes(now.topology, mirror, draft, mirrorOf(now));

  test('is merged with other changes, and follows a rename', () => {
    const now = readText(REVIEW_AT.replaceAll(/\breview\b/g, 'judge').replace('opus', 'haiku'));
    expect(clashesWith(now)).toEqual([]);
    expect(applyCommand(now, mirrorEdit(mirror, draft, mirrorOf(now))).reading.source.text).toBe(
      now.source.text.replace('Judge the letter.', 'Judge it.'),
    );
  });

  test('clashes with a newer change to the same field, and with a removal', () => {
    expect(clashesWith(readText(REVIEW_AT.replace('Judge the', 'Weigh the')))).toEqual(['prompt of review']);
    const without = REVIEW_AT.replace(/ {2}agent review \{[^]*?\n {2}\}\n/, '').replace(
      /flow \{[^}]*/,
      'flow {\ndraft -> send\n',
    );
    expect(clashesWith(readText(without))).toEqual(['review']);
  });
});

describe('in the DSL mirror of a Barnum config', () => {
  test.each([
    ['an edge', (text) => text.replace('-> Log', '-> Log [when value.id != x]')],
    ['a new edge', (text) => text.replace('flow {', 'flow {\nLog -> Pack-order [when value.id != x]')],
  ])('a condition on %s leaves the choice to the step, and no schema changes', (_, edit) => {
    const { topology, source } = throughMirror(ORDER_JSON, edit).reading;
    expect(topology.edges.filter(({ when }) => when)).toMatchObject([{ when: 'value.id != x', chosen: true }]);
    expect(source.text.match(/value_schema.*/g)).toEqual(ORDER_JSON.match(/value_schema.*/g));
  });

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

  test('retyping only a declared name takes its edges along', () => {
    const after = textAfter(ORDER_JSON, (text) => text.replace('agent Pack-order', 'agent Pack'));
    expect(after).toBe(ORDER_JSON.replaceAll("'Pack order'", "'Pack'"));
  });

  test('a node that is renamed and edited keeps its comments when another is added further up', () => {
    const add = (text) => text.replace('agent Pack-order', 'agent File { model: inherit }\nagent Pack-order');
    const edit = (name) => (text) => add(text).replace('action Log {', `action ${name} {\ndescription: "Logs it"`);
    expect(textAfter(ORDER_JSON, edit('Note'))).toBe(textAfter(ORDER_JSON, edit('Log')).replaceAll("'Log'", "'Note'"));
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
