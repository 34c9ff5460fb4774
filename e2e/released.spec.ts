// What a released version stored must open in every later one. Each folder of `released` is named after its commit.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { Designer, expect, freshTest, test } from './support/designer';
import { test as servedTest } from './support/served';

const path = (name: string) => `e2e/released/21c96de/${name}`;
const stored = (name: string) => readFileSync(path(name), 'utf8');
const POSITIONS = ['translate(0px, 0px)', 'translate(0px, 192px)', 'translate(192px, 378px)'];

function command(...args: string[]) {
  const { status, stdout } = spawnSync(process.execPath, ['dist/cli/main.js', ...args], { encoding: 'utf8' });
  return { status, stdout };
}

test('browser storage of version 1 opens whole', async ({ browser, baseURL }) => {
  const state = stored('browser-storage.json').replaceAll('http://127.0.0.1:4747', new URL(baseURL!).origin);
  const context = await browser.newContext({ storageState: JSON.parse(state) });
  const page = await context.newPage();
  const designer = new Designer(page);
  const recent = page.getByRole('region', { name: 'Recent documents' });
  await page.goto('./');
  await expect(recent).toContainText('kept-order.jsonc');
  await recent.getByRole('button', { name: /^kept-loop\.at/ }).click();
  await designer.settled();
  await expect.poll(() => designer.positions()).toEqual(POSITIONS);
  expect((await designer.text()).trimEnd()).toMatch(/# typed and never saved$/);
  await context.close();
});

freshTest('a share link of version 1 opens with its positions', async ({ designer, page }) => {
  await page.goto(`./${stored('share-fragment.txt').trim()}`);
  await expect.poll(() => designer.positions()).toEqual(POSITIONS);
  expect(await designer.text()).toBe(stored('review-loop.at'));
});

servedTest('a positions file of version 1 places the cards', async ({ designer, disk, page }) => {
  for (const name of ['review-loop.at', 'review-loop.at.layout']) disk.write(name, stored(name));
  await page.goto(await disk.serve('review-loop.at'));
  await expect.poll(() => designer.positions()).toEqual(POSITIONS);
});

test('scenarios of version 1 pass', () => {
  expect(command('dry-run', path('review-loop.at'))).toEqual({ status: 0, stdout: expect.stringMatching(/1 .*pass/) });
});

for (const [original, carried] of [
  ['fan-out.at', 'fan-out.carried.json'],
  ['order-flow.jsonc', 'order-flow.carried.at'],
] as const) {
  test(`carried data of version 1 in ${carried} keeps its meaning`, () => {
    const { status, stdout } = command('diff', path(original), path(carried), '--json');
    expect([status, JSON.parse(stdout)]).toEqual([0, []]);
  });
}
