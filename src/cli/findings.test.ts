import { expect, test } from 'vitest';
import { workspace } from './testing/workspace';

const FILES = {
  'designs/main.at': 'topology t : [pipeline] {\n  meta {\n    version: "1.0.0"\n  }\n  include "./parts/crew.at"\n}\n',
  'designs/parts/crew.at': 'fragment crew {\n  agent a {\n    model: sonnet\n  }\n  flow {\n    a -> nobody\n  }\n}\n',
};

test('an error in an included file is printed with that file’s path, line and text', async () => {
  const { code, out } = await workspace(FILES).command('check', '@designs/main.at');
  expect(code).toBe(1);
  expect(out).toMatch(/^designs\/parts\/crew\.at:6:10: error: .*\n +a -> nobody\n +\^{6}\n/m);
});

test('with --json it stands under that file, and the named files keep their records, in order', async () => {
  const { out } = await workspace(FILES).command('check', '--json', '@designs/main.at', '@designs/main.at');
  const message = '"parts/crew.at" has 1 error, listed under that file.';
  const named = { file: 'designs/main.at', findings: [{ rule: 'faulty-file', severity: 'error', line: 5, message }] };
  const included = {
    file: 'designs/parts/crew.at',
    partOf: 'designs/main.at',
    findings: [{ rule: 'unknown-node', line: 6, column: 10 }],
  };
  expect(JSON.parse(out)).toMatchObject([named, named, included, included]);
});
