import { unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { findSecrets } from './secrets';
import { zipOf, ZipReader } from './zip';

const spaces = (count: number) => new Uint8Array(count).fill(32);
const bomb = zipSync({ 'big.at': spaces(30_000_000), 'small.at': spaces(3) });

test('a large file is refused by its size, and does not keep the others from being read', () => {
  const files = new ZipReader(bomb).read(['big.at', 'small.at', 'absent.at']);
  expect(Object.fromEntries(files)).toEqual({
    'big.at': expect.stringContaining('10 MB'),
    'small.at': expect.any(Array),
  });
  expect(Buffer.concat(files.get('small.at') as Uint8Array[]).toString()).toBe('   ');
});

test('a zip that understates a size is stopped at the limit', () => {
  const lying = Buffer.from(bomb);
  lying.writeUInt32LE(5, 22);
  lying.writeUInt32LE(5, lying.indexOf('PK\x01\x02') + 24);
  expect(() => new ZipReader(lying).read(['big.at'])).toThrow('limit of 10 MB');
});

test('many files under the limit cannot add up without end', () => {
  const zip = new ZipReader(
    zipSync(Object.fromEntries([1, 2, 3, 4, 5, 6].map((name) => [name, spaces(9_000_000)])), { level: 0 }),
  );
  expect(() => zip.read(zip.paths)).toThrow('limit of 50 MB');
});

test('a cut-off zip says so', () => {
  expect(() => new ZipReader(bomb.subarray(0, 500))).toThrow('damaged or cut off');
});

test('a link that climbs stays inside the zip, and still leads to its file', () => {
  const zip = zipOf(
    new Map([
      ['flow.at', 'x'],
      ['../shared/a.at', 'y'],
      ['parts/b.at', 'z'],
    ]),
  );
  expect(Object.keys(unzipSync(zip))).toEqual(['workflow/flow.at', 'shared/a.at', 'workflow/parts/b.at']);
});

const secretsIn = (text: string) => findSecrets({ format: 'at', text: '', files: new Map([['a.md', `\n${text}`]]) });

test.each([
  `Use sk-${'a1'.repeat(12)} here`,
  `ghp_${'x'.repeat(36)}`,
  'api-key: "hunter2hunter2"',
  '"script": "DB_PASSWORD=hunter22 ./run"',
  '"script": "curl -d \'{\\"token\\": \\"abcdef12\\"}\'"',
  'connection: "postgres://app:hunter2@db/main"',
  'KEY: sensitive "abc"',
  'Authorization: Bearer abcdefgh12345678abcd',
])('finds the secret in %s', (text) => {
  expect(secretsIn(text)).toEqual([{ file: 'a.md', line: 2, kind: expect.any(String) }]);
});

test.each([
  'api-key: "${ANTHROPIC_API_KEY}"',
  'KEY: secret "vault://team/key"',
  'KEY: sensitive "${KEY}"',
  'token: string',
  '"password": { "type": "string" }',
  'max-tokens: 200000',
  'agent risk-assessment-reviewer-2 { }',
  'TOKEN=$(cat token.txt)',
  'https://example.com:8080/a@b',
])('finds none in %s', (text) => {
  expect(secretsIn(text)).toEqual([]);
});
