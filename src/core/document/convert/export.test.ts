import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { check } from '../check';
import { read } from '../read';
import { printBarnum } from '../../languages/barnum/write';
import { validateValue } from '../../model/schema/validator';
import { corpusFiles, corpusText, hasCorpus } from '../../testing/corpus';
import { readText } from '../../testing/edit';
import { meetsCondition, OPERATORS, parseCondition } from '../../model/condition';
import { member } from '../../model/json';
import { outputOf } from '../../model/outputs';
import { selfContained } from '../../model/schema/references';
import { convert, printReport } from '.';
import { languageOf } from '../languages';
import { ORDER_JSON, REVIEW_AT } from './testing/samples';
import { SEED } from '../../testing/seed';

const topologyOf = (body) => `topology t : [] {\n${body}\n}`;
const stepsIn = (text) => Object.fromEntries(JSON.parse(text).steps.map((step) => [step.name, step]));
const exported = (body) => convert(readText(topologyOf(body)), 'barnum').source.text;
const agents = (...names) => names.map((name) => `agent ${name} { model: opus }`).join('\n');

test('the export reads like a config that a person would write', () => {
  const config = JSON.parse(convert(readText(REVIEW_AT), 'barnum', { plain: true }).source.text);
  expect(config.entrypoint).toBe('draft');
  expect(config.steps[0].options).toEqual({ max_retries: 2 });
  expect(config.steps[1]).toEqual({
    name: 'review',
    action: {
      kind: 'Pool',
      instructions: {
        inline: `Your role: You are a strict editor

Judge the letter.

## What to return (generated from the topology)

Return a JSON array with one task, \`{"kind": STEP, "value": VALUE}\`, for each of these steps that applies:

- "draft": if and only if \`outcome\` in the value is "revise", but at most 3 times in one run.
- "send": if and only if \`outcome\` in the value is "accept".

The value is your result: an object with \`outcome\`, \`score\`. If none applies, return \`[]\`.`,
      },
    },
    next: ['draft', 'send'],
  });
  expect(config.steps[2].value_schema).toEqual({
    type: 'object',
    required: ['outcome', 'score'],
    properties: { outcome: { type: 'string', const: 'accept' }, score: { type: 'number' } },
  });
  expect(validateValue(config.steps[0].value_schema, {})).toEqual([]);
});

test('the report says what is lost, weakened and carried', () => {
  expect(printReport(convert(readText(REVIEW_AT), 'barnum').report))
    .toBe(`weakened: edge review -> draft: The loop from review back to draft may never end. Barnum does not count, and no agent remembers how much of max 3 is used.
weakened: edge draft -> review: It is always taken in .at. In Barnum "next" only permits it, and the instructions ask for it.
carried: topology: 5 comments are not shown in the result.
carried: topology: The name, patterns, meta and roles have no effect in Barnum.
carried: agent draft: model has no effect in Barnum.
carried: agent review: model has no effect in Barnum.
carried: agent send: model has no effect in Barnum.
carried: schema verdict: Barnum has no named schemas: each step that needs it gets a copy.
The first line changes what a run does.
2 weakened, 6 carried.
`);
  const { source, report } = convert(readText(REVIEW_AT), 'barnum', { plain: true });
  expect(source.text).not.toContain('x-topology');
  expect(new Set(report.map(({ effect }) => effect))).toEqual(new Set(['lost', 'weakened']));
});

test('the report on a config names what the DSL will not do', () => {
  const text = ORDER_JSON.replace('next: []', "next: ['Log']").replace('steps: [', 'steps: [{ next: [] },');
  expect(printReport(convert(readText(text), 'at').report))
    .toBe(`lost: topology: A step without a name is not converted.
weakened: edge Log -> Log: AgenTopology will refuse the loop from Log back to Log. One of its edges needs a max, and none is invented.
weakened: agent Pack order: After Pack order, Log will always run, once. In Barnum the step chooses; in .at an edge with no condition is always taken.
weakened: action Log: Log will do nothing. The DSL cannot hold its script as commands, so a stub is scaffolded, and the script stands in a comment.
weakened: action Log: After Log, Log will always run, once. In Barnum the step chooses; in .at an edge with no condition is always taken.
carried: topology: 3 comments are not shown in the result.
carried: agent Pack order: The DSL does not allow this name, so there it is Pack-order.
carried: agent Pack order: It is the entrypoint. In .at a run starts where the flow does.
carried: agent Pack order: Of its value_schema the DSL cannot say the details of id.
carried: action Log: The DSL has no place for script.
The first 5 lines change what a run does.
1 lost, 4 weakened, 5 carried.
`);
});

test('the value_schema of an edge’s target accepts an output exactly when the condition holds', () => {
  const literals = ['yes', '"no"', '0', '2', '2.5', '-1', 'true', '"2"'];
  const values = fc.constantFrom('yes', 'no', '2', 0, 2, 2.5, 3, -1, true, false, null, {}, []);
  const types = fc.constantFrom('string', 'number', 'integer', 'boolean', 'yes | no', '0 | 2', 'object', 'inner');
  const field = fc.oneof(values, values, fc.record({ x: values }));
  const output = fc.record({ x: field, y: field }, { requiredKeys: [] });
  const condition = fc.tuple(
    fc.constantFrom('x', 'x', 'x.x', 'y'),
    fc.constantFrom(...OPERATORS),
    fc.constantFrom(...literals),
  );
  const verdicts = { true: 0, false: 0 };
  const property = fc.property(
    types,
    types,
    fc.boolean(),
    condition,
    fc.array(output, { minLength: 30 }),
    (type, inner, optional, parts, outputs) => {
      const when = `a.${parts.join(' ')}`;
      const reading = readText(
        topologyOf(
          `schemas { schema inner { x: ? ${inner} } }\nagent a { output-schema { x: ${optional ? '? ' : ''}${type} } }\nagent b {}\nflow { a -> b [when ${when}] }`,
        ),
      );
      const given = selfContained(reading.topology, outputOf(reading.topology, reading.topology.nodes[0]));
      const { b } = stepsIn(convert(reading, 'barnum').source.text);
      const parsed = parseCondition(when);
      for (const value of outputs) {
        const holds =
          validateValue(given, value).length === 0 && meetsCondition(parsed, parsed.path.reduce(member, value));
        expect(validateValue(b.value_schema, value).length === 0, `${when} on ${JSON.stringify(value)}`).toBe(holds);
        verdicts[holds]++;
      }
    },
  );
  fc.assert(property, { seed: SEED, numRuns: 150 });
  expect(Math.min(verdicts.true, verdicts.false)).toBeGreaterThan(100);
});

test('a prompt that names a file is pointed to, and comes back as a path', () => {
  const text = exported('agent a { prompt: "prompts/a.md" }');
  expect(stepsIn(text).a.action.instructions.inline).toBe(
    'Your job: follow the instructions in the file prompts/a.md.',
  );
  expect(convert(readText(text), 'at').source.text).toContain('prompt: "prompts/a.md"');
});

test('a topology without edges is not mistaken for a config that came from Barnum', () => {
  const text = exported(
    'meta { version: "1.0.0" }\nagent a {\nmodel: opus\ninvocation: manual\ndescription: "Builds"\n}',
  );
  expect(stepsIn(text).a.action.instructions.inline).toBe('Your role: Builds');
});

describe('where a run starts', () => {
  test.each([
    ['a loop back is no way in', 'b -> c\na -> b\nc -> a [max 2]', 'a'],
    ['a bounded way in is one', 'b -> c\na -> b [max 2]', 'a'],
    ['a root that another leads to is none', 'b -> c\na -> b [max 2]\na -> a [max 2]', 'a'],
    ['without a root, the first edge', 'b -> a\na -> b', 'b'],
    ['never at the end of an error edge', 'c -> b\na -x-> c\na -> b', 'a'],
  ])('%s', (_, flow, entrypoint) => {
    expect(JSON.parse(exported(`${agents('a', 'b', 'c', 'rollback')}\nflow {\n${flow}\n}`)).entrypoint).toBe(
      entrypoint,
    );
  });
});

describe('generated scripts', () => {
  /** Runs a Command step as Barnum does, and checks its response against `next` and the targets' schemas. */
  function run(steps, name, value = {}) {
    const input = JSON.stringify({ kind: name, value });
    const { status, stdout, stderr } = spawnSync('sh', ['-c', steps[name].action.script], {
      input,
      encoding: 'utf8',
      cwd: tmpdir(),
    });
    const tasks = status === 0 ? JSON.parse(stdout) : undefined;
    for (const task of tasks ?? []) {
      expect(steps[name].next).toContain(task.kind);
      expect(validateValue(steps[task.kind].value_schema, task.value)).toEqual([]);
    }
    return { tasks, stderr };
  }

  const AWKWARD = { ok: 'yes', note: `it's "$HOME" \`id\` %s \\n \n é "value":` };

  test('an action runs its commands in order, off standard output, and starts its successors', () => {
    const steps = stepsIn(
      exported(
        `action go { commands: ["echo 'one $x'", "cat", "echo two # 2"] }\n${agents('a', 'b')}\nflow { go -> [a, b] }`,
      ),
    );
    const tasks = ['a', 'b'].map((kind) => ({ kind, value: {} }));
    expect(run(steps, 'go')).toEqual({ tasks, stderr: 'one $x\ntwo\n' });
  });

  test('an action’s empty value does not open its successor to values that break a condition', () => {
    const steps = stepsIn(
      exported(
        `action go { commands: [true] }\n${agents('a')}\nagent b { outputs { ok: yes | no } }\nflow {\ngo -> a -> b\nb -> a [when b.ok == no, max 2]\n}`,
      ),
    );
    expect(run(steps, 'go').tasks).toEqual([{ kind: 'a', value: {} }]);
    expect(['no', 'yes'].map((ok) => validateValue(steps.a.value_schema, { ok }).length === 0)).toEqual([true, false]);
  });

  test('an action’s commands share one shell', () => {
    const steps = stepsIn(exported('action go { commands: ["cd /", "word=here", "echo $word $PWD"] }'));
    expect(run(steps, 'go').stderr).toBe('here /\n');
  });

  test('an action stops at a command that fails', () => {
    const steps = stepsIn(exported(`action go { commands: ["false", "echo late"] }\n${agents('a')}\nflow { go -> a }`));
    expect(run(steps, 'go')).toEqual({ tasks: undefined, stderr: '' });
  });

  test.each([
    ['a conditional exit', `${agents('a')}\nflow { go -> a [when a.x == 1] }`],
    ['a successor that needs fields', 'agent a { input-schema { id: string } }\nflow { go -> a }'],
  ])('an action with %s is a Pool step', (_, rest) => {
    expect(stepsIn(exported(`action go { commands: [ls] }\n${rest}`)).go.action.instructions.inline).toContain('- ls');
  });

  const gated = (gate) =>
    stepsIn(
      exported(
        `agent a { outputs { ok: yes | no } }\n${agents('b')}\ngates { gate g { after: a\nbefore: b\n${gate} } }\nflow { a -> b [when a.ok == yes] }`,
      ),
    );

  test('a gate takes the condition of its edge and forwards its input unchanged', () => {
    const steps = gated('run: "echo checked"');
    expect([steps.a.next, steps.g.value_schema.properties.ok.const]).toEqual([['g'], 'yes']);
    expect(run(steps, 'g', AWKWARD)).toEqual({ tasks: [{ kind: 'b', value: AWKWARD }], stderr: 'checked\n' });
  });

  test.each(['check.sh', 'check'])('a gate’s script %s is run by bash, with no execute bit', (name) => {
    const path = join(mkdtempSync(join(tmpdir(), 'gate-')), name);
    writeFileSync(path, '[[ $1 == now ]] && echo checked');
    expect(run(gated(`run: "${path} now"`), 'g', AWKWARD).stderr).toBe('checked\n');
    rmSync(dirname(path), { recursive: true });
  });

  test('a gate that fails blocks, unless it is advisory', () => {
    expect(run(gated('run: "false"'), 'g', AWKWARD).tasks).toBeUndefined();
    expect(run(gated('run: "false"\nbehavior: advisory'), 'g', AWKWARD).tasks).toHaveLength(1);
  });

  test('several roots are started by one step, and their names stay text', () => {
    const names = [`it's "$(echo no)"`, '`echo no` %s \\ $HOME'];
    const { topology } = readText(topologyOf(`${agents('a', 'b', 'c')}\nflow { [a, b] -> c }`));
    const renamed = (name) => names['ab'.indexOf(name)] ?? name;
    const { text } = printBarnum({
      ...topology,
      nodes: topology.nodes.map((node) => ({ ...node, name: renamed(node.name) })),
      edges: topology.edges.map((edge) => ({ ...edge, from: renamed(edge.from) })),
    }).source;
    const tasks = names.map((kind) => ({ kind, value: AWKWARD }));
    expect(run(stepsIn(text), JSON.parse(text).entrypoint, AWKWARD).tasks).toEqual(tasks);
  });
});

describe.skipIf(!hasCorpus)('the corpus', () => {
  const errorsOf = (reading) =>
    check(reading)
      .filter(({ severity }) => severity === 'error')
      .map(({ message }) => message);

  test('the export of each file without errors has none, read with its carried data or as Barnum reads it', () => {
    const sound = corpusFiles('.', /\.at$/)
      .map((path) => readText(corpusText(path)))
      .filter((reading) => errorsOf(reading).length === 0);
    expect(sound.length).toBeGreaterThan(10);
    for (const reading of sound) {
      const { source } = convert(reading, 'barnum');
      expect(
        [...errorsOf(read(source)), ...errorsOf(languageOf(source.format).readAsRun(source))],
        reading.topology.name,
      ).toEqual([]);
    }
  });
});
