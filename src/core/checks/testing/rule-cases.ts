import { agent, agents, flow, topology, type Case } from './cases';

const ab = (body: string, ...rest: string[]) => topology(agent('a', body), agents('b'), flow('a -> b'), ...rest);
/** `a` gives the fields, and the lines route on them. */
export const routed = (fields: string, ...lines: string[]) =>
  topology(agent('a', `output-schema {;${fields};}`), agents('b', 'c'), flow(...lines, 'b -> c'));
export const handed = (gives: string, takes: string) =>
  topology(agent('a', `output-schema {;${gives};}`), agent('b', `input-schema {;${takes};}`), flow('«a -> b»'));
export const joined = (join: string, first: string, second: string) =>
  topology(
    agent('a', 'output-schema {;v: x | y;}'),
    agents('b', 'c'),
    agent('d', `join: «${join}»`),
    flow(`a -> b ${first}`, `a -> c ${second}`, 'b -> d', 'c -> d'),
  );

export function config(instructions: object | string, next = '"Ship"', schema = '{"type":"object","required":["id"]}') {
  const given = JSON.stringify(typeof instructions === 'string' ? { inline: instructions } : instructions);
  return `{"entrypoint":"Take","steps":[;{"name":"Take","action":{"kind":"Pool","instructions":${given}},"next":[${next}]},;{"name":"Ship","value_schema":${schema},"action":{"kind":"Command","script":"x"}}]}`;
}

const twins = (routedOn: string, declared: string) =>
  ab(`outputs {;v: ${routedOn};};output-schema {;v: «${declared}»;}`);

export const RULE_CASES: Case[] = [
  { rule: 'duplicate-name', code: 'V1', text: ab('', 'human «a» {;}'), says: 'earlier agent', mended: 'human a-2 {' },
  {
    rule: 'duplicate-name',
    text: config('', '').replace('"name":"Ship"', '"name":«"Take"»'),
    says: 'earlier step',
    mended: '"Take2"',
  },
  {
    rule: 'reserved-name',
    code: 'V2',
    text: topology(agents('«search»', 'b'), flow('search -> b')),
    mended: 'search-agent -> b',
  },
  {
    rule: 'unknown-node',
    code: 'V3',
    text: topology(agents('a', 'writer'), flow('a -> «wirter»')),
    says: 'Did you mean "writer"',
    mended: 'a -> writer',
  },
  {
    rule: 'unknown-node',
    code: 'V3',
    text: topology(agents('b'), flow('«a» -> b [when a.n > 1]')),
    mended: 'agent a { model: sonnet outputs { n: number } }',
  },
  { rule: 'unknown-node', text: config('', '«"Shop"»'), mended: '"next":["Ship"]' },
  {
    rule: 'unknown-reference',
    code: 'V32',
    text: topology(agent('a', 'on-fail: «fallback wirter»'), agents('writer'), flow('a -> writer')),
    mended: 'fallback writer',
  },
  { rule: 'unknown-reference', code: 'V71', text: ab('produces: [«menu»]'), mended: 'artifacts { artifact menu { } }' },
  { rule: 'unknown-reference', code: 'V122', text: ab('machine: «"mini"»'), mended: 'machine mini {' },
  {
    rule: 'unknown-reference',
    text: config('').replace('"Take"', '«"take"»'),
    says: 'no step',
    mended: '"entrypoint":"Take"',
  },
  ...["'bug'", '“bug”', '‘it’s a bug’', "'a, b'", '"bug”'].map((value) => ({
    rule: 'other-quotes',
    text: routed('kind: string', `a -> b [when «a.kind == ${value}»]`),
    mended: `[when a.kind == "${value.slice(1, -1)}"]`,
  })),
  { rule: 'other-quotes', text: ab('description: «“Reads it”»'), mended: 'description: "Reads it"' },
  { rule: 'other-quotes', text: ab("prompt: «'a.md'»"), mended: 'prompt: "a.md"' },
  { rule: 'other-quotes', text: ab("tools: [Read, «'Grep'»]"), mended: 'tools: [Read, Grep]' },
  { rule: 'other-quotes', text: ab("outputs {;v: «'x' | y»;}"), mended: 'v: x | y' },
  { rule: 'condition-type', text: routed('n: number', 'a -> b [when «a.n > 1e-7»]'), mended: 'a.n > 0.0000001' },
  {
    rule: 'outputs-differ',
    text: twins('x | y', 'x | y | z'),
    says: 'x, y or z here',
    mended: 'output-schema { v: x | y }',
  },
  { rule: 'outputs-differ', text: twins('x | y', 'number'), mended: 'output-schema { v: x | y }' },
  {
    rule: 'spent-bound',
    text: routed('v: x | y', 'a -> a [when a.v == x, max «2»]', 'a -> b [when a.v == y]'),
    says: 'no edge leaves "a" when a.v == x',
  },
  {
    rule: 'endless-retries',
    text: config('').replace('{', '{"options":{"max_retries":1,"max_concurrency":«1»},'),
    mended: '"max_concurrency":20',
  },
  { rule: 'bad-schema', text: config('', '"Ship"', '{"pattern":«"^[\\\\w-.]+$"»}'), mended: '^[\\\\w\\\\-.]+$' },
  {
    rule: 'bad-schema',
    text: config('', '"Ship"', '{"$defs":{"é":{}},"$ref":«"#/$defs/é"»}'),
    mended: '#/$defs/%C3%A9',
  },
  { rule: 'shape', text: config('', '"Ship"', '{"minimum":«-0x10»}'), mended: '"minimum":-16' },
  { rule: 'shape', text: config('a«\u2028»b'), mended: 'a\\u2028b' },
  { rule: 'duplicate-declaration', code: 'V70', text: ab('', 'artifacts {;artifact m {;};artifact «m» {;};}') },
  { rule: 'bad-value', code: 'V30', text: ab('timeout: «1h30m»'), mended: 'timeout: 90m' },
  { rule: 'bad-value', code: 'V34', text: ab('temperature: «3»'), says: 'from 0 to 2', mended: 'temperature: 2' },
  { rule: 'bad-value', code: 'V35', text: ab('thinking: «hihg»'), mended: 'thinking: high' },
  { rule: 'bad-value', code: 'V101', text: ab('runs: «sesion»'), mended: 'runs: session' },
  { rule: 'bad-value', text: ab('background: «yes»'), mended: 'background: true' },
  { rule: 'bad-value', text: ab('«timeout»: [5m]'), says: 'one value' },
  {
    rule: 'missing-field',
    code: 'V7',
    text: topology('agent «a» {;}', agents('b'), flow('a -> b')),
    mended: 'agent a { model: opus }',
  },
  { rule: 'misspelt-key', code: 'V102', text: ab('«tols»: [Read]'), mended: 'tools: [Read]' },
  { rule: 'misspelt-key', code: 'V24', text: ab('', 'memory {;«pantry» {;};}'), mended: '# pantry {' },
  {
    rule: 'misplaced-block',
    code: 'V98',
    text: ab('', '«gate» g {;after: a;}'),
    mended: 'gates { gate g { after: a } }',
  },
  { rule: 'duplicate-field', text: routed('«n»: string;n: number', 'a -> b'), says: 'line 9', mended: '{ n: number }' },
  { rule: 'duplicate-field', text: ab('tools: [Read];«tools»: [Write]'), mended: 'tools: [Read] }' },
  {
    rule: 'duplicate-section',
    code: 'V23',
    text: ab('', '«flow» {;b -> a [max 1];}'),
    mended: 'flow { a -> b b -> a [max 1] } }',
  },

  { rule: 'bad-condition', text: routed('n: number', 'a -> b [when «a.n = 1»]'), mended: 'a.n == 1' },
  {
    rule: 'bad-condition',
    text: routed('n: number', 'a -> b [when «a.n > 1 and a.n < 5»]'),
    says: 'no and, or or not',
  },
  {
    rule: 'unknown-field',
    code: 'V5',
    text: routed('score: number', 'a -> b [when «a.scroe > 1»]'),
    mended: 'a.score > 1',
  },
  {
    rule: 'unknown-field',
    code: 'V5',
    text: routed('score: number', 'a -> b [when «a.ok != true»];a -> c'),
    says: 'It has score',
    mended: 'ok: boolean',
  },
  {
    rule: 'unknown-field',
    text: `${routed('r: s', 'a -> b [when «a.r.total > 1»]').slice(0, -2)}schemas {;s {;n: number;};};}`,
    says: '"a.r" has no field "total"',
    mended: 'total: number',
  },
  { rule: 'unknown-field', text: routed('n: number', 'a -> b [when «a.n.m > 1»]'), says: 'It is a number' },
  {
    rule: 'condition-type',
    text: routed('score: string', 'a -> b [when «a.score > 80»]'),
    says: '">" needs a number, but a.score is a string',
  },
  { rule: 'condition-type', text: routed('n: number', 'a -> b [when «a.n > "80"»]'), mended: 'a.n > 80' },
  { rule: 'condition-type', text: routed('ok: boolean', 'a -> b [when «a.ok == yes»];a -> c'), mended: 'a.ok == true' },
  { rule: 'condition-type', text: routed('l: list', 'a -> b [when «a.l == 1»]'), says: 'is a list' },
  {
    rule: 'condition-type',
    text: routed('v: pass | fail', 'a -> b [when «a.v == fial»];a -> c'),
    says: 'never fial: it is pass or fail',
    mended: 'a.v == fail',
  },
  {
    rule: 'condition-type',
    text: routed('v: pass | fail', 'a -> b [when «a.v == maybe»];a -> c'),
    mended: 'pass | fail | maybe',
  },
  { rule: 'bad-skip', text: ab('skip: «b.done == yes»'), says: '"b" has no output "done"' },
  { rule: 'optional-field', text: routed('n: ? number', 'a -> b [when «a.n > 1»]'), mended: '{ n: number }' },
  {
    rule: 'not-run-yet',
    text: topology(
      agents('s', 'b', 'c'),
      agent('a', 'output-schema {;n: number;}'),
      flow('s -> [a, b]', 'b -> c [when «a.n > 1»]'),
    ),
    says: 'no path leads',
  },

  {
    rule: 'unrouted-value',
    text: routed('n: number', 'a -> b [when «a.n < 50»]', 'a -> c [when a.n > 50]'),
    says: 'when a.n is 50',
    mended: 'a -> b [when a.n == 50]',
  },
  {
    rule: 'unrouted-value',
    text: routed('n: number', 'a -> b [when «a.n <= 49»]', 'a -> c [when a.n >= 50]'),
    says: 'values above 49 and below 50',
  },
  {
    rule: 'unrouted-value',
    text: routed('n: number', 'a -> b [when «a.n > 80»]', 'a -> c [when a.n > 90]'),
    says: 'values up to 80',
    mended: 'a.n <= 80',
  },
  {
    rule: 'unrouted-value',
    text: routed('ok: boolean', 'a -> b [when «a.ok == true»]'),
    says: 'a.ok is false',
    mended: 'a.ok == false',
  },
  {
    rule: 'unrouted-value',
    code: 'V15',
    text: topology(agent('a', 'outputs {;v: x | y | z;}'), agents('b'), flow('a -> b [when «a.v == x»]')),
    says: 'is y or z',
    mended: 'a -> b [when a.v == z]',
  },
  { rule: 'impossible-condition', text: routed('n: integer', 'a -> b [when «a.n == 1.5»]'), says: 'an integer' },
  {
    rule: 'impossible-condition',
    text: routed('n: number', 'a -> b [when a.n > 80]', 'b -> c [when «a.n < 50»]'),
    says: '"b" runs only when a.n > 80',
  },
  {
    rule: 'attribute-order',
    code: 'V12',
    text: routed('n: number', 'a -> b [«max 2», when a.n > 1]'),
    mended: '[when a.n > 1, max 2]',
  },
  { rule: 'lone-race', code: 'V41', text: routed('n: number', 'a -> b [«race»]'), mended: 'a -> b b -> c' },
  {
    rule: 'bad-reflection',
    code: 'V62',
    text: routed('n: number', 'a -> b [max 1]', 'b -> a [«reflection»]'),
    mended: '[max 3, reflection]',
  },
  {
    rule: 'bad-weights',
    code: 'V61',
    text: routed('n: number', 'a -> b [weight «0.6»]', 'a -> c [weight 0.2]'),
    says: 'add up to 0.8',
    mended: '[weight 0.75]',
  },

  {
    rule: 'unbounded-loop',
    code: 'V6',
    text: routed('n: number', 'a -> b', '«c -> a»'),
    says: 'a -> b -> c -> a',
    mended: 'c -> a [max 3]',
  },
  { rule: 'unwired-agent', code: 'V4', text: ab('', agents('«c»')), mended: 'invocation: manual' },
  { rule: 'unreachable-node', text: ab('', 'human «h» {;}'), says: 'not in the flow' },
  {
    rule: 'unreachable-node',
    text: topology(agents('a', 'b', '«c»', 'd'), flow('a -> b', 'c -> d')).replace('version', 'entry: a;version'),
    says: 'from the entry, "a"',
  },
  {
    rule: 'unreachable-node',
    text: config('', '').replace('"name":"Ship"', '"name":«"Ship"»'),
    says: 'entrypoint, "Take"',
  },
  {
    rule: 'impossible-join',
    text: joined('all', '[when a.v == x]', '[when a.v == y]'),
    says: 'only when a.v == x',
    mended: 'join: any',
  },
  { rule: 'impossible-join', text: joined('2-of-2', '[when a.v == x]', '[when a.v != x]'), mended: 'join: any' },
  { rule: 'impossible-join', text: joined('3-of-4', '', ''), says: 'it has only 2', mended: 'join: any' },
  {
    rule: 'impossible-join',
    text: routed('v: x | y', 'a -> b [when a.v == x]', 'a -> c [when a.v == y, join «all»]'),
    mended: 'join any',
  },
  { rule: 'bad-quorum', code: 'V60', text: ab('join: «3-of-2»'), mended: 'join: all' },
  { rule: 'duplicate-edge', text: routed('n: number', 'a -> b', '«a -> b»'), mended: 'flow { a -> b b -> c }' },
  {
    rule: 'read-before-write',
    code: 'V11',
    text: topology(agent('a', 'reads: [«"n.md"»]'), agent('b', 'writes: ["n.md"]'), flow('a -> b')),
  },

  { rule: 'unknown-schema', code: 'V47', text: routed('n: «int»', 'a -> b'), mended: 'n: integer' },
  { rule: 'unknown-schema', code: 'V47', text: routed('n: «string[]»', 'a -> b'), mended: 'n: array of string' },
  { rule: 'unknown-schema', code: 'V47', text: ab('outputs: «verdict»'), mended: 'schemas { verdict { } }' },
  { rule: 'duplicate-schema', text: ab('outputs: s', 'schemas {;s {;n: number;};«s» {;};}'), mended: 'n: number } }' },
  { rule: 'unused-schema', text: ab('', 'schemas {;«s» {;next: ? s;};}'), mended: 'a -> b }' },
  {
    rule: 'bad-schema',
    text: config('', '"Ship"', '{"properties":{"id":{"type":«"text"»}}}'),
    says: 'properties.id.type',
  },
  {
    rule: 'hand-off',
    text: handed('n: string', 'm: number').replace('flow {;«a -> b»', 'gates {;gate g {;};};flow {;«a -> g» -> b'),
    says: '"b" needs "m"',
    mended: 'm: number',
  },
  {
    rule: 'hand-off',
    text: handed('n: string', 'n: number'),
    says: '"b" takes "n" as a number, but "a" gives a string',
  },
  {
    rule: 'hand-off',
    text: handed('n: string', 'm: number'),
    says: '"b" needs "m", which "a" does not give',
    mended: 'n: string m: number',
  },
  {
    rule: 'hand-off',
    text: handed('n: ? string', 'n: string'),
    says: 'may leave out',
    mended: 'output-schema { n: string }',
  },
  { rule: 'hand-off', text: handed('l: array of string', 'l: array of number'), says: '"l[]"' },
  { rule: 'hand-off', text: handed('v: x | y | z', 'v: x | y'), says: 'gives x, y or z' },

  {
    rule: 'unhandled-action',
    code: 'V9',
    text: topology('orchestrator {;model: opus;}', 'action «go» {;}', agents('a'), flow('go -> a')),
    mended: 'handles: [go]',
  },
  { rule: 'empty-prompt', code: 'V10', text: ab('«prompt» {;}'), mended: 'agent a { model: sonnet }' },
  {
    rule: 'tools-both-ways',
    code: 'V14',
    text: ab('tools: [Read, Bash];«disallowed-tools»: [Bash]'),
    mended: 'tools: [Read] }',
  },
  {
    rule: 'bounce-back',
    code: 'V25',
    text: ab('', 'gates {;gate g {;before: b;on-fail: «bounce-back»;};}'),
    mended: 'on-fail: halt',
  },
  { rule: 'conflicting-fields', code: 'V101', text: ab('independent: true;runs: «inline»'), mended: 'runs: subagent' },
  { rule: 'conflicting-fields', code: 'V105', text: routed('n: number', 'a -> b [guard: «g»]') },
  { rule: 'conflicting-fields', code: 'V111', text: ab('', 'action go {;unit-from: «"T-[0-9]+"»;}') },
  { rule: 'conflicting-fields', code: 'V149', text: routed('n: number', 'a -> b [«finish»]'), mended: 'a -> b b' },
  { rule: 'conflicting-fields', code: 'V163', text: ab('never-reads: [x];ask-reads: «[x]»') },
  {
    rule: 'two-default-providers',
    code: 'V17',
    text: ab('', 'providers {;p {;models: [sonnet];default: true;};q {;default: «true»;};}'),
    mended: 'q { }',
  },
  {
    rule: 'unserved-model',
    code: 'V22',
    text: ab('fallback-chain: [«haiku»]', 'providers {;p {;models: [sonnet];};}'),
    mended: '[sonnet, haiku]',
  },
  { rule: 'missing-issuer', code: 'V80', text: ab('', 'providers {;p {;models: [sonnet];auth {;type: «oidc»;};};}') },
  { rule: 'exposed-secret', code: 'V51', text: ab('', 'env {;PIN: «sensitive "0000"»;}') },
  { rule: 'bad-hook', code: 'V100', text: ab('', 'hooks {;hook h {;on: Stop;type: «http»;};}'), says: 'needs "url"' },
  {
    rule: 'bad-job',
    code: 'V20',
    text: ab('', 'schedule {;job j {;cron: "* * * * *";every: «"day"»;};}'),
    mended: '*" }',
  },
  {
    rule: 'incomplete-metering',
    code: 'V28',
    text: ab('', '«metering» {;track: [cost];pricing: none;}'),
    mended: 'format: jsonl',
  },
  { rule: 'bad-replay', code: 'V69', text: ab('', 'checkpoint {;strategy: «none»;replay {;};}'), mended: 'every-node' },
  {
    rule: 'incomplete-store',
    code: 'V83',
    text: ab('', 'memory {;store «s» {;type: entity;};}'),
    mended: 'scope: agent',
  },
  {
    rule: 'artifact-cycle',
    code: 'V72',
    text: ab('', 'artifacts {;artifact m {;depends-on: [«m»];};}'),
    mended: 'depends-on: []',
  },
  { rule: 'bad-parameter', text: ab('', 'params {;n: «integer = 3»;}') },
  { rule: 'bad-hook', code: 'V107', text: ab('', 'hooks {;hook h {;on: Stop;run: "x";matcher: «"(Read"»;};}') },
  {
    rule: 'conflicting-fields',
    code: 'V116',
    text: ab('decides: [price]', 'decisions: «[price, date]»'),
    says: '"date"',
  },
  { rule: 'bad-import', code: 'V73', text: ab('', 'import «"parts/x.at"» as x'), mended: '"./parts/x.at"' },
  {
    rule: 'bad-include',
    code: 'V8',
    text: ab('', 'include «"./f.at"»'),
    files: { 'f.at': 'fragment { defaults { } }' },
    says: 'cannot hold "defaults"',
  },

  {
    rule: 'kind-not-in-next',
    text: config('Return [{"kind": "«Shop»", "value": {...}}]'),
    says: 'only to "Ship"',
    mended: '\\"kind\\": \\"Ship\\"',
  },
  {
    rule: 'kind-not-in-next',
    text: config('Return [{"kind": "«Ship»", "value": {"id": 1}}]', ''),
    mended: '"next":["Ship"]',
  },
  {
    rule: 'kind-not-in-next',
    text: config({ link: 'a.md' }).replace('"a.md"', '«"a.md"»'),
    files: { 'a.md': '# A\n\n[{"kind": "Post"}]' },
    says: 'kind "Post"',
    mended: 'a.md',
  },
  {
    rule: 'ignored-by-script',
    text: config('').replace(
      '"script":"x"}',
      '"script":"x","x-topology":{"version":1,"edges":[{"to":"Take","max":3,"chosen":true}]}},"next":[«"Take"»]',
    ),
    says: 'the bound on this edge has no effect',
    mended: '"script":"x"},"next"',
  },
  { rule: 'bad-example', text: config('Return `[{"kind": "«Ship»", "value": {"no": 1}}]`'), says: '"id"' },
];
