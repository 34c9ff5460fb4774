import { existsSync, readdirSync, rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { shellQuote } from '../../base/text/shell';
import { readText } from '../../testing/edit';
import { project } from './testing/project';

// Each hook is a process of its own here, as in a real run.

function exported(body) {
  const folder = project();
  folder.exportDesign(readText(`topology t : [] {\n${body}\n}`));
  const asked = [];
  const agent = ({ kind, value }) => {
    asked.push({ kind, ...value });
    return JSON.stringify([{ kind: `${kind}.output`, value: { by: kind } }]);
  };
  return { ...folder, asked, agent, names: () => asked.map(({ kind }) => kind) };
}

const stateFile = (folder) => `.runs/${readdirSync(folder.path('.runs')).find((name) => name.endsWith('.json'))}`;

describe('a person', () => {
  const APPROVAL = (fields = '') =>
    `human ok {\ndescription: "Read it"\n${fields}\n}\nagent ship {}\nagent redo {}\nflow {\nok -> ship\nok -x[Refused]-> redo\n}`;

  async function whenWaiting(folder) {
    for (;;) {
      const status = await folder.shell('node route.mjs status');
      if (status.includes('waits for a person')) return status;
      await sleep(100);
    }
  }

  test('is waited for, and the run says how to answer', async () => {
    const folder = exported(APPROVAL());
    const { script } = JSON.parse(folder.text('config.json')).steps.find(({ name }) => name === 'ok').action;
    expect(script).toContain('node route.mjs approve ok');
    await expect(folder.shell('node route.mjs approve ok')).rejects.toThrow('No run is waiting for "ok"');
    const running = folder.start(folder.agent, { value: { draft: 7 } }).run();
    expect(await whenWaiting(folder)).toMatch(/Read it[^]*"draft": 7/);
    expect(folder.names()).toEqual([]);
    await folder.shell('node route.mjs approve ok');
    expect([(await running).dropped, folder.names()]).toEqual([0, ['ship']]);
  });

  test('who refuses sends the run along the error edge', async () => {
    const folder = exported(APPROVAL());
    const running = folder.start(folder.agent).run();
    await whenWaiting(folder);
    await folder.shell('node route.mjs refuse ok');
    await running;
    expect(folder.names()).toEqual(['redo']);
  });

  test('who does not answer in time halts the run', async () => {
    const folder = exported(APPROVAL('timeout: 1s'));
    const { errors } = await folder.start(folder.agent).run();
    expect([errors, folder.names()]).toEqual([['The run halted: ok failed: Nobody answered in time.'], []]);
  });

  test('has to give the fields that a condition tests', async () => {
    const folder = exported(
      'human ok {}\nagent a {}\nagent b {}\nflow {\nok -> a [when ok.way == a]\nok -> b [when ok.way == b]\n}',
    );
    const running = folder.start(folder.agent).run();
    await whenWaiting(folder);
    await expect(folder.shell('node route.mjs approve ok')).rejects.toThrow('a JSON object with way');
    await folder.shell(`node route.mjs approve ok '{"way": "b"}'`);
    await running;
    expect(folder.names()).toEqual(['b']);
  });
});

test('a gate’s script is run by bash, and sends the work back with what it printed', async () => {
  const folder = exported(
    'agent a {}\naction ship { commands: ["cd sub", "touch shipped"] }\ngates { gate g {\nafter: a\nrun: "sub/check.sh"\non-fail: bounce-back\n} }\nflow { a -> ship }',
  );
  folder.write('sub/check.sh', '[[ -e seen ]] || { touch seen; echo "Too long." >&2; exit 1; }', 0o644);
  const { dropped } = await folder.start(folder.agent).run();
  expect(folder.asked.map(({ feedback }) => feedback)).toEqual([undefined, 'Too long.']);
  expect([dropped, existsSync(folder.path('sub/shipped'))]).toEqual([0, true]);
});

test('a command that overruns its timeout has failed', async () => {
  const folder = exported(
    'action slow {\ncommands: ["sleep 30"]\ntimeout: 1s\n}\nagent b {}\nflow { slow -x[Timeout]-> b }',
  );
  await folder.start(folder.agent).run();
  expect(folder.asked).toMatchObject([{ kind: 'b', input: { error: 'Timeout', node: 'slow' } }]);
});

test('an edge marked finish ends the run, though another edge has yet to pass its gate', async () => {
  const folder = exported(
    'agent a {}\nagent b {}\nagent c {}\ngates { gate g { before: c } }\nflow {\na -> b [finish]\na -> c\n}',
  );
  const { dropped } = await folder.start(folder.agent).run();
  expect([dropped, folder.names()]).toEqual([0, ['a']]);
});

describe('the state of a run', () => {
  const JOIN = 'agent a {}\nagent b {}\nagent c {}\nflow {\n[a, b] -> c\n}';
  const until = (name) => (running) => (running[0]?.kind === name ? undefined : running[0]);

  test('survives a stop, and is not shared with a second run', async () => {
    const folder = exported(JOIN);
    const stopped = await folder.start(folder.agent).run(until('b'));
    await folder.start(folder.agent).run();
    await stopped.resume().run();
    expect(folder.names()).toEqual(['a', 'a', 'b', 'c', 'b', 'c']);
    expect(folder.asked.at(-1).input).toEqual({ a: { by: 'a' }, b: { by: 'b' } });
  });

  test('goes on when Barnum was stopped before it could log what the script had decided', async () => {
    const folder = exported('agent a {}\nagent b {}\nflow { a -> b }');
    const stopped = await folder.start(folder.agent).run(until('a'));
    const hook = { kind: 'Success', input: stopped.log.at(-1).value, next: [{ kind: 'a.output', value: 1 }] };
    await folder.shell('node route.mjs post', JSON.stringify(hook));
    const { dropped } = await stopped.resume().run();
    expect([dropped, folder.names(), folder.asked.at(-1).input]).toEqual([0, ['a', 'b'], 1]);
  });

  test.each([
    ['cut off', (folder, file) => folder.write(file, folder.text(file).slice(0, 100))],
    ['changed', (folder, file) => folder.write(file, folder.text(file).replace('"by":"a"', '"by":"z"'))],
    ['deleted', (folder, file) => rmSync(folder.path(file))],
  ])('stops the run when it is %s', async (_, damage) => {
    const folder = exported(JOIN);
    const stopped = await folder.start(folder.agent).run(until('b'));
    const file = stateFile(folder);
    damage(folder, file);
    const { errors, dropped } = await stopped.resume().run();
    expect(errors.at(-1)).toContain(`${file} is damaged or missing, so the run stops`);
    expect([folder.names(), dropped > 0]).toEqual([['a'], true]);
  });
});

test('names and values stay text', async () => {
  const names = [`it's "$(touch no)"`, '__proto__', '../`touch no`\ntouch no #'];
  const reading = readText(
    'topology t : [] {\nagent a {}\nagent b {}\nhuman c {}\nagent d {}\nflow { [a, b] -> d -> c }\n}',
  );
  const renamed = (name) => names['abc'.indexOf(name)] ?? name;
  const { nodes, edges } = reading.topology;
  const topology = {
    ...reading.topology,
    nodes: nodes.map((node) => ({ ...node, name: renamed(node.name) })),
    edges: edges.map((edge) => ({ ...edge, from: renamed(edge.from), to: renamed(edge.to) })),
  };
  const folder = project();
  folder.exportDesign({ ...reading, topology });
  const value = `$HOME \`touch no\` %s \\n é\n`;
  const inputs = [];
  const running = folder
    .start((task) => (inputs.push(task.value.input), JSON.stringify([{ kind: `${task.kind}.output`, value }])))
    .run();
  const approve = () =>
    folder.shell(`node route.mjs approve ${shellQuote(names[2])}`).catch(() => sleep(300).then(approve));
  await approve();
  expect((await running).errors).toEqual([]);
  expect(Object.entries(inputs.at(-1))).toEqual(names.slice(0, 2).map((name) => [name, value]));
  expect(existsSync(folder.path('no'))).toBe(false);
});
