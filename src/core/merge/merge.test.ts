import { describe, expect, test } from 'vitest';
import { conflictsIn, resolved } from '../base/text/conflicts';
import { slice } from '../base/text/edit';
import { connect } from '../commands/edges';
import { setField } from '../commands/entries';
import { addNode } from '../commands/nodes';
import { convert } from '../document/convert';
import { detectFormat } from '../document/read';
import { sequence } from '../model/command';
import { firstDifference } from '../model/equal';
import { edited, readText } from '../testing/edit';
import { mergeDocuments } from '.';
import { allReaderFindings } from '../model/reading';

/** A change to a text: pairs of what to find and what to put there. */
type Edit = string[];

function changed(text: string, edit: Edit) {
  for (let index = 0; index < edit.length; index += 2) {
    expect(text).toContain(edit[index]);
    text = text.replaceAll(edit[index], edit[index + 1]);
  }
  return text;
}

const merge = (base: string, mine: string, theirs: string) =>
  mergeDocuments(detectFormat(undefined, mine), { base, mine, theirs });

/** Also with CRLF line ends. */
function expectClean(base: string, mine: Edit, theirs: Edit, both: Edit = [...mine, ...theirs]) {
  const texts = [base, changed(base, mine), changed(base, theirs), changed(base, both)];
  for (const [a, b, c, text] of [texts, texts.map((one) => one.replaceAll('\n', '\r\n'))])
    expect(merge(a, b, c)).toMatchObject({ text, conflicts: 0 });
}

/** The two sides of each conflict. */
function conflictsOf(base: string, mine: Edit, theirs: Edit) {
  const { text } = merge(base, changed(base, mine), changed(base, theirs));
  return conflictsIn(text).map((conflict) => [slice(text, conflict.ours), slice(text, conflict.theirs)]);
}

const DESK = `topology desk : [pipeline] {
  # Writes the first draft.
  agent writer {
    model: sonnet
    tools: [Read]
    outputs { tone: warm | cold }
    prompt {
      Read the brief.
      Think.
      Write the draft.
    }
  }

  agent editor { model: opus }

  agent printer {
    model: haiku
  }

  flow {
    writer -> editor -> printer
  }
}
`;
const agent = (name: string, model = 'opus') => `  agent ${name} {\n    model: ${model}\n  }\n\n`;
const adding = (text: string): Edit => ['  flow {', `${text}  flow {`];
const flowing = (...lines: string[]): Edit => ['printer\n  }\n}', `printer\n    ${lines.join('\n    ')}\n  }\n}`];

describe('.at', () => {
  test('both add an agent and an edge, each with its comments', () => {
    const [a, b] = [`  # New\n${agent('a')}`, `  # New\n${agent('b')}`];
    expectClean(
      DESK,
      [...adding(a), ...flowing('printer -> a # To a')],
      [...adding(b), ...flowing('# To b', 'printer -> b')],
      [...adding(a + b), ...flowing('printer -> a # To a', '# To b', 'printer -> b')],
    );
  });

  test('both lengthen one chain', () =>
    expectClean(
      DESK,
      ['-> printer', '-> printer -> a'],
      ['-> printer', '-> printer -> b'],
      ['-> printer', '-> printer -> a\n    printer -> b'],
    ));

  test('a rename reaches the new uses of the old name, from either side', () => {
    const [rename, use] = [['writer', 'author'], flowing('writer -> printer [when writer.tone == warm]')];
    expectClean(DESK, rename, use, [...use, ...rename]);
    expectClean(DESK, use, rename);
  });

  test('so does a search and replace that also hits a path', () => {
    const base = changed(DESK, ['model: haiku', 'model: haiku\n    prompt: "prompts/printer.md"']);
    expectClean(base, ['flow {', 'flow {\n    editor -> writer\n    writer -> printer'], ['printer', 'press']);
  });

  test.each([
    ['tone', 'mood'],
    ['warm', 'kind'],
  ])('so does that of %s in a schema', (from, to) =>
    expectClean(DESK, flowing('writer -> printer [when writer.tone == warm]'), [from, to]),
  );

  test('changes on one line, and in one prompt', () => {
    expectClean(DESK, ['[Read]', '[Read, Grep]'], ['[Read]', '[Read, Bash]'], ['[Read]', '[Read, Grep, Bash]']);
    expectClean(DESK, ['the brief', 'the notes'], ['the draft', 'the text']);
    expectClean(DESK, ['desk', 'bureau'], ['[pipeline]', '[debate]']);
    const { text } = merge(
      DESK,
      changed(DESK, ['-> printer', '-> printer [max 2]']),
      changed(DESK, ['-> printer', '-> printer [when writer.tone == warm]']),
    );
    expect(readText(text).topology.edges).toMatchObject([{ to: 'editor' }, { max: 2, when: 'writer.tone == warm' }]);
  });

  test('a moved block takes the change that the other side made in it', () =>
    expectClean(
      DESK,
      ['haiku', 'opus'],
      [agent('printer', 'haiku'), '', '  # Writes', `${agent('printer', 'haiku')}  # Writes`],
      [agent('printer', 'haiku'), '', '  # Writes', `${agent('printer')}  # Writes`],
    ));

  test('comments of both sides stay, above what they are about', () => {
    expectClean(DESK, ['haiku', 'haiku # Cheap'], ['haiku', 'haiku # Quick'], ['haiku', 'haiku # Cheap # Quick']);
    expectClean(DESK, adding('  # The order\n'), adding(agent('a')), adding(`${agent('a')}  # The order\n`));
    expectClean(DESK, ['[Read]', '[Read] # Only'], ['    tools: [Read]\n', ''], ['tools: [Read]', '# Only']);
  });

  test('two frames for one agent are a conflict', () => {
    const framing = (title: string): Edit => ['  agent editor', `  # Frame: ${title}\n  agent editor`];
    const { text } = merge(DESK, changed(DESK, framing('Early')), changed(DESK, framing('Late')));
    const frameIn = (side) => readText(resolved(text, side)).topology.nodes[1].frame;
    expect([frameIn('ours'), frameIn('theirs')]).toEqual(['Early', 'Late']);
  });

  test('a conflict is as small as the lines that clash, and the rest is merged', () => {
    expect(conflictsOf(DESK, ['sonnet', 'opus', '[Read]', '[]'], ['sonnet', 'haiku'])).toEqual([
      ['    model: opus\n', '    model: haiku\n'],
    ]);
    expect(conflictsOf(DESK, ['Think.', 'Plan.'], ['Think.', 'Wait.'])).toEqual([['      Plan.\n', '      Wait.\n']]);
    expect(conflictsOf(DESK, ['[Read]', '[Grep]'], ['[Read]', '[Bash]'])).toHaveLength(1);
    expect(conflictsOf(DESK, adding(agent('a')), adding(agent('a', 'haiku')))).toHaveLength(1);
  });

  test.each([
    ['changed', ['haiku', 'opus'], agent('printer')],
    ['wrote a note on', ['  agent printer', '  # Keep\n  agent printer'], `  # Keep\n${agent('printer', 'haiku')}`],
    ['newly used', ['flow {', 'flow {\n    writer -> printer'], agent('printer', 'haiku')],
  ])('removing an agent that the other side %s is a conflict', (_, theirs, block) =>
    expect(conflictsOf(DESK, [agent('printer', 'haiku'), '', ' -> printer', ''], theirs)).toEqual([['', block]]),
  );

  test('two new names for one agent are a conflict, of which either side gives one agent', () => {
    const [mine, theirs] = ['author', 'scribe'].map((name) => changed(DESK, ['writer', name]));
    const { text } = merge(DESK, mine, theirs);
    expect([resolved(text, 'ours'), resolved(text, 'theirs')]).toEqual([mine, theirs]);
  });

  test('one new name for two agents is a conflict, of which either side keeps both agents', () => {
    const [mine, theirs] = ['writer', 'printer'].map((name) => changed(DESK, [name, 'main']));
    const { text } = merge(DESK, mine, theirs);
    expect([resolved(text, 'ours'), resolved(text, 'theirs')]).toEqual([mine, theirs]);
  });

  test("one side's new line ends and byte-order mark hold for the other's lines", () => {
    const windows = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
    const mine = changed(DESK, adding(agent('a')));
    expect(merge(DESK, mine, windows(DESK)).text).toBe(windows(mine));
  });

  test('a file that both added is merged from nothing', () =>
    expect(merge('', changed(DESK, adding(agent('a'))), changed(DESK, adding(agent('b'))))).toMatchObject({
      text: changed(DESK, adding(agent('a') + agent('b'))),
      conflicts: 0,
    }));

  test('a text that does not parse is not merged', () =>
    expect(merge(DESK, DESK.slice(0, -3), changed(DESK, ['haiku', 'opus']))).toBeUndefined());
});

describe('Barnum', () => {
  const step = (name: string, next = '') =>
    `    {\n      "name": "${name}",\n      "action": { "kind": "Command", "script": "run-${name.length}" },\n      "next": [${next}]\n    }`;
  const CONFIG = `{\n  "entrypoint": "Plan",\n  "steps": [\n${step('Plan', '"Act"')},\n${step('Act')}\n  ]\n}\n`;
  const appending = (text: string): Edit => ['\n  ]\n}', `${text}\n  ]\n}`];

  test('both add a step and an edge, each with its comments', () => {
    const [a, b] = [`,\n    // One\n${step('A')}`, `,\n    /* Two */\n${step('B')}`];
    expectClean(
      CONFIG,
      ['[]', '["A"]', ...appending(a)],
      ['[]', '["B"]', ...appending(b)],
      ['[]', '["A", "B"]', ...appending(a + b)],
    );
  });

  test('a comma goes before the comment at the end of its line', () =>
    expectClean(CONFIG, appending(' // Last'), appending(`,\n${step('B')}`), appending(`, // Last\n${step('B')}`)));

  test('a rename reaches the new uses of the old name', () =>
    expectClean(CONFIG, appending(`,\n${step('B', '"Act"')}`), ['"Act"', '"Run"']));

  test('a conflict, also in a key that Barnum ignores, leaves valid JSON on either side', () => {
    expect(conflictsOf(CONFIG, ['run-3', 'a'], ['run-3', 'b'])).toHaveLength(1);
    const note = (text: string): Edit => ['"name": "Act",', `"name": "Act",\n      "note": "${text}",`];
    expect(conflictsOf(CONFIG, note('a'), note('b'))).toEqual([['      "note": "a",\n', '      "note": "b",\n']]);
  });

  test('generated instructions and schemas come out as if one person had made both changes', () => {
    const base = convert(readText(DESK), 'barnum').source.text;
    const grow = (name: string) =>
      sequence(addNode('agent', { name }), connect('writer', name), connect(name, 'printer'));
    const reword = setField('agent:writer', ['prompt'], 'Be brief.');
    for (const [mine, theirs] of [
      [grow('a'), grow('b')],
      [reword, grow('b')],
      [grow('a'), reword],
    ]) {
      const { text, conflicts } = merge(base, edited(base, mine), edited(base, theirs));
      const [result, wanted] = [readText(text), readText(edited(edited(base, mine), theirs))];
      const asRun = ({ topology, source }) => topology.language.readAsRun(source).topology;
      expect([conflicts, allReaderFindings(result)]).toEqual([0, []]);
      expect(firstDifference(asRun(result), asRun(wanted))).toBeUndefined();
    }
  });
});
