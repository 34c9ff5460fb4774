import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { handOffsIn } from '../../dry-run/real-run/overlay';
import { describeTally, standingOf } from '../../dry-run/real-run/tally';
import { recordingOf, scenarioFrom } from '../../dry-run/real-run/to-scenario';
import { StateLogReader } from '../../languages/barnum/run/state-log';
import { readText } from '../../testing/edit';
import { read } from '../read';
import { runnable } from '../runners';
import { project } from './testing/project';

const DESIGN = `topology t : [] {
agent a { description: "Do a." }
agent b {}
agent c {}
agent redo { skip: a.by == a }
agent tell {}
flow {
[a, b] -> c
c -x[Stale]-> redo
redo -> tell
}
}`;

test('the log of an export is a run of its design, with joins, failures, skips and outputs', async () => {
  const reading = readText(DESIGN);
  const folder = project();
  folder.exportDesign(reading);
  const { main } = await import(pathToFileURL(folder.path('route.mjs')).href);
  const failure = { error: 'Stale', message: 'Too old.' };
  const agent = ({ kind }) =>
    JSON.stringify([
      kind === 'c' ? { kind: 'c.failed', value: failure } : { kind: `${kind}.output`, value: { by: kind } },
    ]);
  const runScript = (script, input) =>
    script.startsWith('node') ? main(script.split(' ').slice(2), () => input) : '[]';
  const { config, log: entries } = await folder.start(agent, { runScript }).run();
  const reader = new StateLogReader();
  for (const entry of [{ kind: 'Config', config }, ...entries]) reader.add(`${JSON.stringify(entry)}\n`);
  const log = reader.log();

  const tallies = [...standingOf(log).byNode].map(([name, tally]) => `${name} ${describeTally(tally)}`);
  expect(tallies).toEqual(['a ran', 'b ran', 'c failed', 'redo skipped', 'tell ran']);
  expect([log.tasks[2].value(), log.tasks[2].answer()]).toEqual([{ a: { by: 'a' }, b: { by: 'b' } }, failure]);
  for (const { topology } of [reading, read(log.source())]) {
    const taken = [...handOffsIn(topology, log, Infinity).counts.keys()].map(({ from, to }) => `${from} ${to}`);
    expect(taken).toEqual(['a c', 'b c', 'c redo', 'redo tell']);
  }
  expect(log.source().text).toContain('Do a.');
  expect(log.source().text).not.toContain('a.output');
  const design = runnable(reading);
  const { responses } = scenarioFrom(design, recordingOf(log, design)).scenario;
  expect(responses).toMatchObject({ c: [{ $fail: 'Stale' }], tell: [{ by: 'tell' }] });
});
