import { symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { workspace } from './testing/workspace';

const SOUND = `topology desk : [pipeline] {
  schemas {
    note {
      mood: string
      length: number
    }
  }
  agent drafter {
    model: sonnet
    outputs: note
  }
  agent sender {
    model: haiku
  }
  flow {
    drafter -> sender [when drafter.length > 3]
  }
}
`;
const step = (name, rest = {}) => ({ name, action: { kind: 'Pool', instructions: { inline: 'Work.' } }, ...rest });
const LINKED = JSON.stringify({ entrypoint: 'A', steps: [step('A', { value_schema: { link: './s/a.json' } })] });

describe('check', () => {
  test.each(['\n', '\r\n', '\r'])('shows a finding at its place, under its source line, after %j', async (end) => {
    const { command } = workspace({ 'a.at': SOUND.replace('-> sender', '-> sendr').replaceAll('\n', end) });
    const { code, out } = await command('check', '@a.at');
    expect(code).toBe(1);
    expect(out).toMatch(/^a\.at:16:16: error: .*sendr.*V3\]\n {8}drafter -> sendr \[.*\]\n {19}\^{5}\n/m);
  });

  test('prints the findings of each file as JSON', async () => {
    const { command } = workspace({ 'a.at': SOUND, 'b.JSON': '{"steps": [' });
    const { code, out } = await command('check', '@a.at', '@b.JSON', '--json');
    const [sound, broken] = JSON.parse(out);
    expect(code).toBe(1);
    expect(sound.findings.filter(({ severity }) => severity !== 'info')).toEqual([]);
    expect(broken).toMatchObject({
      file: 'b.JSON',
      findings: [{ rule: 'syntax', code: null, severity: 'error', line: 1, column: 11, node: null }],
    });
  });

  test('fails on a warning only with --strict', async () => {
    const { command } = workspace({ 'a.at': SOUND.replace('model: haiku', 'model: haiku\n    temprature: 1') });
    expect((await command('check', '@a.at')).code).toBe(0);
    expect((await command('check', '@a.at', '--strict')).code).toBe(1);
  });

  test('finds links beside the real file, and says which is missing', async () => {
    const { command, path } = workspace({ 'real/c.json': LINKED, 'real/s/a.json': '{}', 'alone.json': LINKED });
    symlinkSync(path('real/c.json'), path('alias.json'));
    expect((await command('check', '@alias.json')).code).toBe(0);
    expect(await command('check', '@alone.json')).toMatchObject({
      code: 1,
      out: expect.stringContaining('missing-link'),
    });
  });

  test.each([
    ['absent.at', /No such file/],
    ['folder', /There is no .at file or Barnum config in the folder/],
    ['latin.at', /not UTF-8/],
    ['huge.at', /limit of 10 MB/],
  ])('exits 2 on %s and still checks the rest', async (name, reason) => {
    const { command } = workspace({
      'a.at': SOUND,
      'folder/x': '',
      'latin.at': Uint8Array.of(0xe9, 0x20),
      'huge.at': '#'.repeat(name === 'huge.at' ? 10_000_001 : 0),
    });
    const { code, out, err } = await command('check', `@${name}`, '@a.at', '--json');
    expect([code, JSON.parse(out).length]).toEqual([2, 1]);
    expect(err).toMatch(reason);
  });

  test("keeps a file's control characters off the terminal, and cuts a long line", async () => {
    const { command } = workspace({ 'a.json': `{"steps": [], ${' '.repeat(5000)}"\\u001b[2J": 1, \u001b}` });
    const { out } = await command('check', '@a.json');
    expect(out).not.toContain('\u001b');
    expect(out.length).toBeLessThan(600);
  });
});

describe('inspect', () => {
  test('prints the graph', async () => {
    const { code, out } = await workspace({ 'a.txt': SOUND }).command('inspect', '@a.txt');
    expect(code).toBe(0);
    expect(JSON.parse(out)).toEqual([
      {
        file: 'a.txt',
        format: 'at',
        name: 'desk',
        nodes: [
          { id: 'drafter', kind: 'agent' },
          { id: 'sender', kind: 'agent' },
        ],
        edges: [{ from: 'drafter', to: 'sender', when: 'drafter.length > 3', max: null }],
        schemas: [{ name: 'note', fields: ['mood', 'length'] }],
      },
    ]);
  });

  test('follows includes through includes', async () => {
    const { command } = workspace({
      'a.at': 'topology t : [] {\n include "./parts/b.at"\n}',
      'parts/b.at': 'fragment b {\n include "./c.at"\n}',
      'parts/c.at': 'fragment c {\n agent deep {\n model: opus\n }\n}',
    });
    expect(JSON.parse((await command('inspect', '@a.at')).out)[0].nodes).toEqual([{ id: 'deep', kind: 'agent' }]);
  });

  test('gives what it could read of a broken file, and exits 1', async () => {
    const { code, out, err } = await workspace({ 'a.at': SOUND.slice(0, -2) }).command('inspect', '@a.at');
    expect([code, JSON.parse(out)[0].nodes.length]).toEqual([1, 2]);
    expect(err).toContain('[syntax]');
  });
});

describe('convert', () => {
  test('prints the result alone on standard output, and converts back', async () => {
    const { command, write } = workspace({ 'a.at': SOUND });
    const { code, out, err } = await command('convert', '@a.at', '--to', 'barnum');
    expect([code, JSON.parse(out).entrypoint]).toEqual([0, 'drafter']);
    expect(err).toMatch(/^carried: /m);
    write('b.json', out);
    expect((await command('convert', '@b.json', '--to', 'at')).out).toContain(
      'drafter -> sender [when drafter.length > 3]',
    );
    expect((await command('convert', '@a.at', '--to', 'barnum', '--plain')).out).not.toContain('x-topology');
  });

  test('goes on after an error, but not after a syntax error', async () => {
    const { command } = workspace({ 'a.at': SOUND.replace('-> sender', '-> sendr'), 'b.at': SOUND.slice(0, -2) });
    expect(await command('convert', '@a.at', '--to', 'barnum')).toMatchObject({
      code: 0,
      err: expect.stringContaining('V3'),
    });
    expect(await command('convert', '@b.at', '--to', 'barnum')).toMatchObject({ code: 1, out: '' });
  });

  test('a picture has the layers that are named, and a wrong name is a wrong call', async () => {
    const text = 'topology t : [] {\n memory {\n  store notes { }\n }\n agent a {\n  memory: [notes]\n }\n}\n';
    const { command } = workspace({ 'a.at': text });
    const drawn = (...flags: string[]) => command('convert', '@a.at', '--to', 'mermaid', ...flags);
    const results = [await drawn('--layers', 'all'), await drawn('--layers', 'starts,hooks'), await drawn()];
    expect(results.map(({ out }) => out.includes('notes'))).toEqual([true, false, false]);
    expect(await drawn('--layers', 'stores')).toMatchObject({ code: 2, err: expect.stringContaining('starts, uses') });
  });

  test.each(['barnum', 'mermaid'])('with -o, does not replace its own input with %s', async (format) => {
    const { command, text } = workspace({ 'a.at': SOUND });
    expect(await command('convert', '@a.at', '--to', format, '-o', '@a.at')).toMatchObject({
      code: 2,
      err: expect.stringContaining('is the file being converted'),
    });
    expect(text('a.at')).toBe(SOUND);
  });

  test('with -o, writes linked files beside the result and replaces none', async () => {
    const { command, text } = workspace({ 'c.json': LINKED, 's/a.json': '{}', 'new/x': '', 'old/s/a.json': 'mine' });
    expect(await command('convert', '@c.json', '--to', 'barnum', '-o', '@new/c.json')).toMatchObject({
      code: 0,
      out: '',
    });
    expect([text('new/c.json'), text('new/s/a.json')]).toEqual([LINKED, '{}']);
    expect((await command('convert', '@c.json', '--to', 'barnum', '-o', '@old/c.json')).err).toContain('left as it is');
    expect(text('old/s/a.json')).toBe('mine');
    expect((await command('convert', '@c.json', '--to', 'at', '-o', '@absent/c.at')).code).toBe(2);
  });
});

describe('dry-run', () => {
  const scenario = (length, visits) => ({ responses: { drafter: [{ mood: 'calm', length }] }, expect: { visits } });
  const runWith = (json, ...flags) =>
    workspace({ 'a.at': SOUND, 's.json': JSON.stringify(json) }).command(
      'dry-run',
      '@a.at',
      '--scenario',
      '@s.json',
      ...flags,
    );

  test('prints the attempts as JSON', async () => {
    const { code, out } = await runWith(scenario(4, ['drafter', 'sender']), '--json');
    expect(code).toBe(0);
    expect(JSON.parse(out).attempts).toMatchObject([
      { node: 'drafter', outcome: 'accepted', spawned: [{ kind: 'sender', value: { mood: 'calm', length: 4 } }] },
      { node: 'sender', outcome: 'accepted', spawned: [] },
    ]);
  });

  test('exits 1 on a failed expectation, and says why', async () => {
    const { code, out } = await runWith(scenario(2, ['drafter', 'sender']));
    expect(code).toBe(1);
    expect(out).toContain('not to sender: length is 2');
    expect(out).toContain('Visit 2 should be sender, but the run ends before it.');
  });

  test('runs the scenarios kept beside the file, and names the edges that none takes', async () => {
    const kept = JSON.stringify({ version: 1, scenarios: [{ name: 'short', ...scenario(1, ['drafter']) }] });
    const { code, out } = await workspace({ 'a.at': SOUND, 'a.at.scenarios.json': kept }).command('dry-run', '@a.at');
    expect(code).toBe(0);
    expect(out).toBe(
      'pass short\nNo scenario takes drafter -> sender [when drafter.length > 3]\n1 of 1 scenario passed.\n',
    );
  });

  test.each([
    [{ expects: {} }, /has the key "expects"/],
    [{ responses: { drafter: {} } }, /responses\.drafter must be a list/],
    [{ start: [{ value: 1 }] }, /start\[0\]\.kind must be a string/],
    [{ version: 2 }, /version 2/],
    [{ scenarios: [] }, /holds no scenario/],
  ])('refuses the scenario %j', async (json, message) => {
    expect(await runWith(json)).toMatchObject({ code: 2, err: expect.stringMatching(message) });
  });
});

test.each([[['check']], [['check', 'a', '--loud']], [['--port', '70000']], [['chekc']], [['chekc', 'a.at']]])(
  'the wrong call %j exits 2',
  async (args) => {
    expect(await workspace().command(...args)).toMatchObject({
      code: 2,
      out: '',
      err: expect.stringContaining('--help'),
    });
  },
);

test('a syntax error names the invisible character that causes it', async () => {
  const { command } = workspace({ 'pasted.at': 'topology t : [] {\nflow {\na -> b [max 2,\u00A0race]\n}\n}\n' });
  expect((await command('inspect', '@pasted.at')).err).toMatch(/^pasted.at:3:1: .* invisible character here, U\+00A0/);
});
