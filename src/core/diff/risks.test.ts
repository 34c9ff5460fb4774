import { describe, expect, test } from 'vitest';
import { at, compared, told } from './testing/versions';

const risks = (before: string, after: string) => compared(before, after).changes.flatMap(({ risk }) => risk ?? []);

/** `«old¦new»` marks what differs. */
const sides = (text: string): [string, string] => [
  text.replace(/«(.*?)¦.*?»/g, '$1'),
  text.replace(/«.*?¦(.*?)»/g, '$1'),
];
const risksIn = (body: string) => risks(...(sides(body).map(at) as [string, string]));

const GATED = 'gates { gate g { after: b; before: c } }; agent a { }; agent b { }; agent c { }; agent d { }';

describe('risky', () => {
  test.each([
    ['agent a { tools: [Read«¦, Write»] }', 'It is given "Write", which creates and overwrites files.'],
    ['agent a { tools: ["Bash«(git log)¦»"] }', 'It is given "Bash", which runs any shell command.'],
    ['agent a { model: opus; «tools: [Read]¦» }', 'Without a list of tools it may use every tool.'],
    ['«¦agent a { tools: [Edit] }»', 'It is given "Edit", which changes files.'],
    ['agent a { permissions: «plan¦auto» }', 'Its permissions are wider: auto, where it was plan.'],
    ['agent a { «permissions: supervised¦» }', 'Its permissions are wider: autonomous, where it was supervised.'],
    ['agent a { «sandbox: docker¦» }', 'The sandbox is weaker: none, where it was docker.'],
    ['agent a { disallowed-tools: [Edit«, Bash¦»] }', 'No longer disallowed: "Bash".'],
    ['settings { deny: [Edit«, WebFetch¦»] }', 'No longer denied: "WebFetch".'],
    ['«settings { deny: [Edit] }¦»', 'No longer denied: "Edit".'],
    ['settings { allow: [Read«¦, Bash»] }', 'No approval is needed for "Bash", which runs any shell command.'],
    ['«gates { gate g { after: a } }¦»', 'What this gate checked now passes unchecked.'],
    ['«human h { }¦»', 'Nobody is asked to approve here.'],
    [
      'gates { gate g { «¦behavior: advisory» } }',
      'A failure no longer stops the flow: advisory, where it was blocking.',
    ],
    ['gates { gate g { after: «a¦b» } }', 'The gate no longer stands after "a".'],
    ['gates { gate g { run: "«a¦b».sh" } }', 'The script that runs is a different one.'],
    ['action a { commands: ["make«¦ deploy»"] }', 'The script that runs is a different one.'],
    ['hooks { «¦hook h { run: "x.sh" }» }', 'A new script runs.'],
    ['flow { a -> b [max «3¦10»] }', 'The loop may run 10 times, up from 3.'],
    ['flow { a -> b «[max 3]¦» }', 'The limit of 3 is gone.'],
    ['agent a { max-turns: «5¦50» }', 'The limit rises from 5 to 50.'],
    [`${GATED}; flow { a -> b -> c; «¦a -> c» }`, 'It bypasses gate "g": "c" can now be reached without it.'],
    [`${GATED}; flow { a -> b -> c -> d; «¦b -> d» }`, 'It bypasses gate "g": "d" can now be reached without it.'],
    [`${GATED}; flow { a -> b -> c; «¦a -> x -> c» }`, 'It bypasses gate "g": "c" can now be reached without it.'],
    [`${GATED}; flow { a -> b -> c; «¦b -x-> c» }`, 'It bypasses gate "g": "c" can now be reached without it.'],
    [`${GATED}; flow { a -> [b, d] -> c; «¦a -> c» }`, 'It bypasses gate "g": "c" can now be reached without it.'],
    [`${GATED}; flow { a -> b; «b -> c¦»; c -> d }`, 'It bypasses gate "g": a run now starts at "c".'],
    [
      `${GATED}; flow { a -> b -> c; a -> c «[when a.x == 1]¦» }`,
      'This edge bypasses gate "g", and is now taken in other cases.',
    ],
    [
      `${GATED}; flow { a -> b -> c -> d; a -x-> d; «¦a -> d» }`,
      'It bypasses gate "g": "d" can now be reached without it.',
    ],
    [
      'gates { gate g { after: b } }; flow { a -> b -> c; «¦a -> c» }',
      'It bypasses gate "g": "c" can now be reached without it.',
    ],
    ['human h { }; flow { a -> h -> c; «¦a -> c» }', 'It bypasses human "h": "c" can now be reached without it.'],
    [
      'agent a { outputs { v: ok | «bad¦poor» } }; flow { a -> b [when a.v == bad] }',
      'It breaks the condition of a → b when a.v == bad: "v" could never be bad.',
    ],
    [
      'schemas { schema s { m: string; «n: number¦» } }; agent a { outputs: s }; flow { a -> b [when a.n > 1] }',
      'It breaks the condition of a → b when a.n > 1: "n" would be gone.',
    ],
    [
      'agent a { output-schema { n: «number¦string» } }; agent b { input-schema { n: number } }; flow { a -> b }',
      'What "a" gives no longer fits what "b" takes.',
    ],
  ])('%s', (body, reason) => expect(risksIn(body)).toEqual([reason]));
});

const APPROVED = 'agent a { }; agent c { }; agent d { }; agent x { }; flow { a -> h -> c -> d }';
const FLOW = 'gates { gate g { after: b; before: c } }; agent c { }; agent d { }; flow { a -> b -> c -> d }';
const AROUND_HUMAN = 'It bypasses human "h": "c" can now be reached without it.';
const AROUND_GATE = 'It bypasses gate "g": "c" can now be reached without it.';
const WITHOUT_HUMAN = 'A run at this depth goes on without human "h".';

describe('a way around a gate or a person that is no edge', () => {
  test.each([
    [`human h { «¦on-timeout: skip» }; ${APPROVED}`, 'The run goes on when nobody answers: skip, where it was halt.'],
    [
      `human h { on-timeout: «fallback x¦skip» }; ${APPROVED}`,
      'The run goes on when nobody answers: skip, where it was fallback x.',
    ],
    [`human h { on-timeout: skip; «¦timeout: 1s» }; ${APPROVED}`, 'The run goes on when nobody answers within 1s.'],
    [`human h { on-timeout: skip; timeout: «1d¦2h» }; ${APPROVED}`, 'The run goes on when nobody answers within 2h.'],
    [`human h { on-timeout: «halt¦fallback c» }; ${APPROVED}`, AROUND_HUMAN],
    [`human h { on-timeout: fallback «x¦d» }; ${APPROVED}`, AROUND_HUMAN.replace('"c"', '"d"')],
    [`human h { on-timeout: «halt¦fallback x» }; ${APPROVED.replace('-> d', '-> d; x -> c')}`, AROUND_HUMAN],
    [`human h { on-timeout: fallback x }; ${APPROVED.replace('-> d', '-> d; «¦x -> c»')}`, AROUND_HUMAN],
    [`agent a { }; agent b { «¦on-fail: fallback c» }; ${FLOW}`, AROUND_GATE],
    [`agent a { on-fail: fallback «b¦c» }; agent b { }; ${FLOW}`, AROUND_GATE],
    [`agent a { }; «¦action b { on-fail: fallback c }»; ${FLOW}`, AROUND_GATE],
    ['agent a { on-fail: «fallback b¦skip» }', 'A failure is let through: skip, where it was fallback b.'],
    ['gates { gate g { on-fail: «halt¦fallback c» } }', 'A failure is let through.'],
    [`«¦meta { error-handler: c }»; agent a { }; agent b { }; ${FLOW}`, AROUND_GATE],
    [`schedule { «¦job nightly { agent: c }» }; agent a { }; agent b { }; ${FLOW}`, AROUND_GATE],
    [`«¦interface { entry: c }»; agent a { }; agent b { }; ${FLOW}`, 'It bypasses gate "g": a run now starts at "c".'],
    [`human h { }; depth { level 1 "quick" { omit: [d«¦, h»] } }; ${APPROVED}`, WITHOUT_HUMAN],
    [`human h { }; «¦depth { level 1 "quick" { omit: [h] } }»; ${APPROVED}`, WITHOUT_HUMAN],
    [`depth { level 1 "quick" { omit: [«¦g»] } }; ${FLOW}`, 'A run at this depth goes on without gate "g".'],
  ])('%s', (body, reason) => expect(risksIn(body)).toEqual([reason]));

  test.each([
    `human h { on-timeout: «halt¦fallback x» }; ${APPROVED}`,
    `human h { on-timeout: «halt¦fallback a» }; ${APPROVED}`,
    `human h { on-timeout: «halt¦fallback boss» }; human boss { }; ${APPROVED.replace('-> d', '-> d; boss -> c')}`,
    `human h { on-timeout: skip; timeout: «1h¦1d» }; ${APPROVED}`,
    `human h { }; depth { level 1 "quick" { omit: [h«¦, d»] } }; ${APPROVED}`,
    `agent a { «¦on-fail: fallback b» }; agent b { }; ${FLOW}`,
    `agent a { }; agent b { }; ${FLOW.replace('agent c { }', 'agent c { «¦on-fail: fallback d» }')}`,
  ])('is not: %s', (body) => {
    expect(told(...(sides(body).map(at) as [string, string]))).toHaveLength(1);
    expect(risksIn(body)).toEqual([]);
  });
});

describe('changed, but not risky', () => {
  test.each([
    'agent a { tools: [Read«¦, Grep»] }',
    'agent a { tools: [Read«, Bash¦»] }',
    'agent a { tools: ["Bash«¦(git log)»"] }',
    'agent a { permissions: «auto¦plan» }',
    'agent a { permissions: «auto¦autonomous» }',
    '«agent a { tools: [Bash] }¦»',
    'settings { «ask¦deny»: [Bash] }',
    'roles { run: "«Runs¦Walks»" }',
    'flow { a -> b [max «3¦2»] }',
    `${GATED}; flow { a -> b -> c -> d; «¦d -> c [max 2]» }`,
    `${GATED}; flow { a -> b -> c; «¦c -> a [max 2]» }`,
    `${GATED}; flow { a -> b -> c; «¦a -> d» }`,
    `${GATED}; flow { a -> b -> c -> d; a -x-> d; «¦b -x-> d» }`,
    `${GATED}; flow { a -> b -> c -> d -> e; a -x-> d; «¦d -> x -> e» }`,
    `${GATED}; flow { a -> b -> c -> d; a -x-> d; c -x-> fix; «¦fix -> d» }`,
    `${GATED}; flow { a -> b -> c -> d; «¦c -> x -> d» }`,
    `${GATED}; flow { a -> b -> c; «¦b -> c [when b.x == 1]» }`,
    'human h { }; agent s { }; flow { s -> a -> h -> c; h -> a [max 2]; «¦s -> x -> a» }',
    'agent a { outputs { v: ok | bad; «n: number¦» } }; flow { a -> b [when a.v == bad] }',
  ])('%s', (body) => {
    expect(told(...(sides(body).map(at) as [string, string]))).not.toEqual([]);
    expect(risksIn(body)).toEqual([]);
  });
});

describe('Barnum', () => {
  const step = (more: string) => sides(`{ "steps": [{ "name": "A", "next": [], ${more} }] }`);
  const taking = (schema: string) =>
    step(`"action": { "kind": "Command", "script": "x" }, "value_schema": { "type": "object", ${schema} }`);

  test('a changed script', () => {
    expect(told(...step('"action": { "kind": "Command", "script": "echo «a¦b»" }'))).toEqual([
      'changed action A: script ! The script that runs is a different one.',
    ]);
  });

  test.each([
    ['"properties": { "n": {} }«¦, "required": ["n"]»', true],
    ['"properties": { "n": { "type": "«number¦integer»" } }', true],
    ['"properties": { "n": { "minimum": «0¦1» } }', true],
    ['"properties": { "n": { "minimum": «1¦0» } }', false],
    ['"properties": { «¦"n": {}» }', false],
  ])('a value schema: %s', (schema, isRisky) => {
    expect(told(...taking(schema))).toEqual([
      `changed action A: input-schema.n${isRisky ? ' ! It now refuses input that it took before.' : ''}`,
    ]);
  });
});
