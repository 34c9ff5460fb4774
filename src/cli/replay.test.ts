import { expect, test } from 'vitest';
import { asLog, MIXED_RUN, submitted, succeeded } from '@core/dry-run/real-run/testing/logs';
import { workspace } from './testing/workspace';

const FINALLY = [submitted(7, 'Merge', 4, {}, { kind: 'Finally', finally_for: 6 }), succeeded(7)];
const designOf = (flow, ...names) =>
  `topology t : [pipeline] {\n${names.map((name) => `agent ${name} { model: x }\n`).join('')}flow {\n${flow}\n}\n}\n`;

test('lists the attempts in order of completion, without finally hooks and a cut-off line', async () => {
  const { command } = workspace({ 'run.log': `${asLog([...MIXED_RUN, ...FINALLY])}{"kind":"TaskComp` });
  const { code, out, err } = await command('replay', '@run.log', '--json');
  const { attempts, ...rest } = JSON.parse(out);
  expect(attempts.map(({ node, outcome }) => `${node} ${outcome}`)).toEqual([
    'Split accepted',
    'Work invalid-response',
    'Work timeout',
    'Work accepted',
    'Work failed',
    'Merge accepted',
  ]);
  expect(rest).toMatchObject({ status: 'unfinished', unfinished: [{ node: 'Work', task: 3 }], neverRan: ['Spare'] });
  expect([code, err]).toEqual([0, 'warning: The last line is cut off, and is left out.\n']);
  expect((await command('replay', '@run.log')).out).toContain('  5. Work (try 2): failed, dropped\n');
});

test('compares the run with a design', async () => {
  const { command } = workspace({
    'run.log': asLog(MIXED_RUN),
    'same.at': designOf('Split -> Work', 'Split', 'Work', 'Merge', 'Spare'),
    'other.at': designOf('Split -> Work', 'Split', 'Work'),
  });
  expect(await command('replay', '@run.log', '--design', '@same.at')).toMatchObject({
    code: 0,
    err: 'warning: The run took Work -> Merge, which is no edge of same.at.\n',
  });
  expect(await command('replay', '@run.log', '--design', '@other.at')).toMatchObject({
    code: 1,
    err: expect.stringContaining('Only the log has Merge and Spare.'),
  });
});

test.each([
  ['', /It is empty/],
  ['{"steps": []}', /not a Barnum state log/],
  [asLog(MIXED_RUN.with(2, 'oops')), /Line 3 is not JSON/],
])('a file that is no log gives exit 2: %#', async (text, message) => {
  const { command } = workspace({ 'run.log': text });
  expect(await command('replay', '@run.log')).toEqual({ code: 2, out: '', err: expect.stringMatching(message) });
});
