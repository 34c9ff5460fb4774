import { describe, expect, test, vi } from 'vitest';
import { repository, workspace } from './testing/workspace';
import { writeWhole } from './write-whole';

vi.mock('./write-whole', { spy: true });

const including = (name: string) => `topology ${name} : [pipeline] {
  meta { version: "1.0.0" }
  include "../shared/crew.at"
  agent lead { model: opus }
  flow { lead -> cook }
}
`;
const CREW = 'fragment crew {\n  agent cook {\n    model: opus\n    phase: 1\n    timeout: soon\n  }\n}\n';
const CONFIG = `{
  "entrypoint": "A",
  "steps": [
    { "name": "A", "action": { "kind": "Pool", "instructions": { "inline": "Go." } }, "next": [] }
  ]
}
`;
const FILES = {
  'flows/a.at': including('a'),
  'flows/b.at': including('b'),
  'shared/crew.at': CREW,
  'run.json': CONFIG,
  'package.json': '{"name":"x"}',
};

describe('check', () => {
  test('gives each finding once, under the file that has it', async () => {
    const { command } = workspace(FILES);
    const { code, out } = await command('check', '@.', '@flows/a.at', '--json');
    const records = JSON.parse(out);
    expect(code).toBe(1);
    expect(records.map(({ file }) => file)).toEqual(['flows/a.at', 'flows/b.at', 'run.json', 'shared/crew.at']);
    const errors = records.flatMap(({ file, findings }) =>
      findings.filter(({ severity }) => severity === 'error').map(({ line }) => `${file}:${line}`),
    );
    expect(errors).toEqual(['shared/crew.at:5']);
    expect((await command('check', '@.')).out).toMatch(/^1 error, .* in 4 files\.$/m);
  });

  test('reads nothing outside the folder', async () => {
    const { code, out, err } = await workspace(FILES).command('check', '@flows');
    expect(code).toBe(1);
    expect(out).toContain('The included file "../shared/crew.at" is missing');
    expect(err).toMatch(/It is outside the folder .*\n.* or a folder that holds both files/);
  });

  test('refuses a folder without documents, and fails on a document that cannot be read', async () => {
    const latin = Uint8Array.of(0xe9);
    const { command } = workspace({
      'none/a.json': '{}',
      'bad/a.at': latin,
      'data/x.json': latin,
      'data/y.json': CONFIG,
    });
    expect(await command('check', '@none')).toMatchObject({ code: 2, err: expect.stringContaining('There is no .at') });
    expect(await command('check', '@bad')).toMatchObject({ code: 2, err: expect.stringContaining('not UTF-8') });
    expect(await command('check', '@data')).toMatchObject({ code: 0, err: expect.stringContaining('Skipped data/x') });
  });

  test.each(['import "./oven.at" as oven', 'import oven from ./oven.at'])('finds the file of %s', async (line) => {
    const { command, write } = workspace({ 'a.at': `topology t : [pipeline] {\n  ${line}\n}\n` });
    const { code, out } = await command('check', '@a.at');
    expect(code).toBe(1);
    expect(out).toMatch(/a\.at:2:\d+: error: The imported file "\.\/oven\.at" is missing\. \[missing-import, V8\]/);
    write('oven.at', 'topology oven : [pipeline] {\n}\n');
    expect((await command('check', '@a.at')).out).not.toContain('missing-import');
  });

  test('--format github escapes, and names files from the top of the repository', async () => {
    const { command } = repository({ 'sub/a,b:c.json': CONFIG.replace('"next": []', '"next": ["5%\\n::x"]') });
    process.chdir('sub');
    const { code, out } = await command('check', '.', '--format', 'github');
    expect(code).toBe(1);
    expect(out).toMatch(
      /^::error file=sub\/a%2Cb%3Ac\.json,line=4,endLine=4,col=96,endColumn=104,title=unknown-node::.*"5%25%0A::x"/m,
    );
    expect(out.split('\n').filter((line) => !/^::(error|warning|notice) /.test(line))).toHaveLength(2);
  });
});

test('dry-run replays the scenarios of each document that has some', async () => {
  const scenario = (visits: string[]) => JSON.stringify({ responses: { A: [[]] }, expect: { visits } });
  const { command } = workspace({
    'a.json': CONFIG,
    'a.json.scenarios.json': scenario(['A']),
    'b/b.json': CONFIG,
    'b/b.json.scenarios.json': scenario(['A', 'A']),
    'c/c.json': CONFIG,
  });
  const { code, out } = await command('dry-run', '@.');
  expect(code).toBe(1);
  expect(out).toMatch(
    /^a\.json\n {2}pass .*^b\/b\.json\n {2}FAIL .*1 of 2 scenarios passed in 2 files; 1 file has none/ms,
  );
  expect(JSON.parse((await command('dry-run', '@.', '--json')).out)).toMatchObject([
    { file: 'a.json', scenarios: [{ passed: true, attempts: [{ node: 'A' }] }] },
    { file: 'b/b.json', scenarios: [{ passed: false }] },
  ]);
  expect((await command('dry-run', '@c')).code).toBe(2);
  expect((await command('dry-run', '@.', '--scenario', '@a.json.scenarios.json')).code).toBe(2);
});

describe('fmt', () => {
  const UNTIDY = {
    'a.at': '\uFEFFtopology t : [pipeline] {\r\n# Why\r\nagent a {model:opus}   # Who\r\n}',
    'b/c.jsonc': '{"steps":[ // None yet\n]}',
    'package.json': '{"name":"x"}',
  };

  test('keeps comments and line ends, and has nothing to do the second time', async () => {
    const { command, text } = workspace(UNTIDY);
    expect(await command('fmt', '--check', '@.')).toMatchObject({
      code: 1,
      out: 'a.at\nb/c.jsonc\n2 of 2 files would change.\n',
    });
    expect(text('a.at')).toBe(UNTIDY['a.at']);
    expect((await command('fmt', '@.', '@a.at')).code).toBe(0);
    expect(text('a.at')).toBe('\uFEFFtopology t : [pipeline] {\r\n  # Why\r\n  agent a { model: opus } # Who\r\n}\r\n');
    expect(text('b/c.jsonc')).toBe('{\n  "steps": [ // None yet\n  ]\n}\n');
    expect(text('package.json')).toBe(UNTIDY['package.json']);
    expect((await command('fmt', '--check', '@.')).code).toBe(0);
  });

  test('writes nothing when one file has a syntax error', async () => {
    const { command, text } = workspace({ ...UNTIDY, 'z.at': 'topology t : [pipeline] {' });
    expect(await command('fmt', '@.')).toMatchObject({
      code: 1,
      err: expect.stringMatching(/^z\.at:1:.*No file was changed\.\n$/s),
    });
    expect(text('a.at')).toBe(UNTIDY['a.at']);
  });

  test('puts back what it wrote when a later write fails', async () => {
    const { command, text } = workspace(UNTIDY);
    const real = await vi.importActual('./write-whole');
    vi.mocked(writeWhole).mockImplementationOnce(real.writeWhole).mockRejectedValueOnce(new Error('The disk is full.'));
    expect(await command('fmt', '@.')).toMatchObject({
      code: 2,
      err: 'Cannot write b/c.jsonc. The disk is full. No file was changed.\n',
    });
    expect(text('a.at')).toBe(UNTIDY['a.at']);
  });
});
