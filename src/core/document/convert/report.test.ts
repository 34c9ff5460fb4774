import { describe, expect, test } from 'vitest';
import { readText } from '../../testing/edit';
import { detectFormat, read } from '../read';
import { convert } from '.';
import { convertForExport } from './portable';

function design(flow, blocks = {}) {
  const names = new Set([...flow.replace(/\[(when|max)[^\]]*\]|-x/g, '').match(/\w+/g), ...Object.keys(blocks)]);
  const nodes = [...names].map((name) => blocks[name] ?? `agent ${name} {; model: x; }`);
  return readText(`topology t : [] {; ${nodes.join('; ')}; flow {; ${flow}; }; }`.replaceAll('; ', '\n'));
}
const config = (...steps) => readText(JSON.stringify({ entrypoint: steps[0].name, steps }));
const pool = (name, instructions, rest) => ({ name, action: { kind: 'Pool', instructions }, ...rest });
const command = (script) => ({ name: 'Run', action: { kind: 'Command', script } });
const leading = ({ report }) =>
  report.filter(({ altersRun }) => altersRun).map(({ message }) => message.split(/\. [A-Z]/)[0]);
const stepsOf = ({ source }) => JSON.parse(convert(read(source), 'barnum').source.text).steps;

const DECIDER = { a: 'agent a {; model: x; outputs {; v: yes | no; }; }' };

describe('the report on a config leads with', () => {
  test.each([
    ['a -> [b, c, d]; b -> e; c -> e; d -> e; e -> deployer', {}, ['e and deployer will run three times each']],
    [
      'a -> [b, c]; b -> d; c -> d; d -> [e, f]; e -> g; f -> g',
      {},
      ['d, f and e will run twice each', 'g will run four times'],
    ],
    ['a -> b [when a.v == yes]; a -> c [when a.v == no]; b -> d; c -> d', DECIDER, []],
    ['a -> b [when a.v == yes]; a -> c; b -> d; c -> d', DECIDER, ['d may run up to twice']],
    ['a -> ok -> ship', { ok: 'human ok {; }' }, ['No person will be asked at ok, so ship will run unapproved']],
    ['a -> b; b -> a [max 3]', {}, ['The loop from b back to a may never end']],
    ['a -> b; a -x-> medic', {}, ['If a fails, medic will not take over']],
    ['a -> b; b -> c [when a.v == yes]', DECIDER, ['b may hand over to c even when a.v == yes does not hold']],
  ])('%s', (flow, blocks, wanted) => {
    const conversion = convert(design(flow, blocks), 'barnum');
    expect(leading(conversion)).toEqual(wanted);
    expect(conversion.report.slice(0, wanted.length).every(({ altersRun }) => altersRun)).toBe(true);
  });
});

test.each(['at', 'barnum'])('a missing linked file is said to be missing, in %s', (format) => {
  const conversion = convert(config(pool('A', { link: 'a.md' }, { value_schema: { link: 'a.json' } })), format);
  expect(leading(conversion).toSorted()).toEqual([
    'What a.json holds is not in the result',
    'What a.md holds is not in the result',
  ]);
  expect(JSON.stringify(conversion.report)).not.toContain('holds the file’s content');
});

test('text that the compiler would refuse is reported as such, unless it is made portable', () => {
  const reading = design('a -> b', { a: 'agent a {; model: x; timeout: "5m"; }' });
  const [asWritten, portable] = [false, true].map((flag) => convertForExport(reading, 'at', { portable: flag }));
  expect([asWritten.isUnportable, leading(asWritten)]).toEqual([
    true,
    [expect.stringMatching(/will refuse or misread/)],
  ]);
  expect([portable.isUnportable, leading(portable)]).toEqual([undefined, []]);
});

test('portable output supplies and reports a description, which does not come back', () => {
  const steps = [
    pool('A', { inline: '# Job\n\nSort the "mail"\nby {kind}. Be quick.' }, { next: ['B'] }),
    pool('B', { inline: 'File it' }),
  ];
  const conversion = convertForExport(config(...steps), 'at', { portable: true });
  expect(conversion.source.text.match(/description: .*/g)).toEqual([
    'description: "Sort the mail by kind."',
    'description: "File it"',
  ]);
  expect(conversion.report.filter(({ message }) => message.includes('given the description'))).toHaveLength(2);
  expect(stepsOf(conversion)).toMatchObject(steps);
  expect(stepsOf(conversion).map(({ action }) => action['x-topology'])).toEqual([undefined, undefined]);
});

describe('a Command step', () => {
  test('has its script as commands if a list can hold it, and an edit to them is an edit to the script', () => {
    const conversion = convert(config(command("cd work\n./list.sh 'a b'")), 'at');
    const { text } = conversion.source;
    expect(text).toContain(`kind: inline\n    commands: ["cd work", "./list.sh 'a b'"]`);
    expect(leading(conversion)).toEqual([expect.stringMatching(/^Run will run its script with no task/)]);
    const edited = { source: { ...conversion.source, text: text.replace('cd work', 'cd play') } };
    expect(stepsOf(edited)).toMatchObject([command("cd play\n./list.sh 'a b'")]);
  });

  test('else has it in a comment, which is not counted as the user’s', () => {
    const script = `jq '[{kind: "A", value: .}]'\necho "}"`;
    const conversion = convert(config(command(script)), 'at');
    expect(conversion.source.text).toContain(`  #| jq '[{kind: "A", value: .}]'\n  #| echo "｝"\n  action Run {`);
    expect(leading(conversion)).toEqual(['Run will do nothing']);
    expect(stepsOf(conversion)).toMatchObject([command(script)]);
    expect(convert(read(conversion.source), 'barnum').report).toEqual([]);
  });
});

test.each([
  ['flow.json', '{"workflow": {"kind": "Chain", "first": {}, "rest": {}}}'],
  ['run.ts', 'import {\n  pipe,\n} from "@barnum/barnum";\nrunPipeline(pipe());'],
])('%s is recognised as a file of a later Barnum', (name, text) => {
  const { findings } = read({ format: detectFormat(name, text), text, files: new Map() });
  expect(findings.map(({ message }) => message)).toEqual([expect.stringContaining('for Barnum 0.3 or later')]);
});
