import { agent, agents, flow, topology, type Case } from './cases';

const ab = (body: string, ...rest: string[]) => topology(agent('a', body), agents('b'), flow('a -> b'), ...rest);
const line = (statement: string, body = 'outputs {;v: x | y | z;}') =>
  topology(agent('a', body), agents('b', 'c'), flow(statement, 'b -> c'));
const field = (text: string) =>
  topology(`schemas {;schema s {;${text};};}`, agent('a', 'output-schema {;all: s;}'), agents('b'), flow('a -> b'));
const hook = (name: string) => `hooks {;hook ${name} {;on: Stop;run: "x.sh";};}`;

export const PORTABILITY_CASES: Case[] = [
  {
    rule: 'root-form',
    text: '«library» l {;agent a {;model: opus;};}',
    mended: 'fragment l { agent a { invocation: manual',
  },
  { rule: 'root-form', text: '«topology t» {;}', mended: 'topology t : [] {' },
  { rule: 'root-form', text: '«fragment» {;}', mended: 'fragment untitled {' },
  { rule: 'root-form', text: `«# topology old : [debate] {»;${ab('')}`, mended: '[debate] ... {' },
  { rule: 'missing-version', code: 'V91', text: '«topology t : []» { }', mended: '{ meta { version: "0.1.0" } }' },
  {
    rule: 'missing-version',
    code: 'V91',
    text: ab('', '«orchestrator» {;handles: [];}'),
    mended: 'orchestrator { model: inherit',
  },
  { rule: 'manual-spelling', text: `import «oven» from ./oven.at;${ab('')}`, mended: 'import "./oven.at" as oven }' },
  {
    rule: 'manual-spelling',
    text: ab('', 'params {;param «n» {;type: number;default: 3;};}'),
    mended: 'params { n: number = 3 }',
  },
  { rule: 'manual-spelling', text: ab('', 'artifacts {;«menu» {;type: json;};}'), mended: 'artifact menu {' },
  {
    rule: 'shared-line',
    code: 'V90',
    text: topology('agent a { model: opus, «tools»: [Read] }', agents('b'), flow('a -> b')),
    mended: 'opus tools: [Read] }',
  },
  { rule: 'shared-line', code: 'V90', text: line('a -> b «a -> c»'), mended: 'a -> b;a -> c' },
  {
    rule: 'late-brace',
    text: topology('agent a # note;«{»;model: opus;}', agents('b'), flow('a -> b')),
    mended: 'agent a { # note model',
  },
  { rule: 'long-gap', text: ab(`«»${';'.repeat(1500)}`).replace('sonnet;«»', 'sonnet«»'), mended: 'model: sonnet }' },
  { rule: 'unknown-key', code: 'V102', text: ab('«maxTokens»: 5'), says: '"max-tokens"', mended: 'max-tokens: 5' },
  { rule: 'unknown-key', code: 'V102', text: ab('«members»: [b]'), says: 'belongs to group', mended: '# members: [b]' },
  {
    rule: 'unknown-key',
    code: 'V102',
    text: ab('', '«use» oven {;model: opus;}'),
    mended: '# use oven { # model: opus # }',
  },
  { rule: 'lone-brace', text: ab('# closes «}» early'), mended: '# closes ) early' },
  { rule: 'lone-brace', text: ab('description: "opens «{» only"'), mended: 'opens ( only' },
  { rule: 'prompt-form', code: 'V89', text: ab('prompt: «"Say hi to {NAME}"»'), mended: 'prompt { Say hi to {NAME} }' },
  { rule: 'prompt-form', code: 'V89', text: ab('prompt: «"p/a.md"»'), mended: 'Follow the instructions in p/a.md.' },
  { rule: 'prompt-form', text: ab('«prompt» { Fix #1 now }'), mended: 'prompt { Fix #1 now }' },
  { rule: 'prompt-form', text: ab('«prompt»: {;# Title;Go.;}'), mended: 'prompt { # Title' },
  { rule: 'comment-in-value', text: ab('description: «"say \\"x #y\\" now"»'), mended: `"say 'x #y' now"` },
  { rule: 'comment-in-value', text: ab("skip: not it's «# why»"), mended: "# why skip: not it's }" },
  { rule: 'quoted-word', text: ab('timeout: «"5m"»'), mended: 'timeout: 5m' },
  { rule: 'quoted-word', text: ab('', 'roles {;a: «writes things»;}'), mended: 'a: "writes things"' },
  { rule: 'list-spelling', text: ab('tools: «Read, Write»'), mended: 'tools: [Read, Write]' },
  { rule: 'list-spelling', text: ab('', 'group g {;«members»: [;a, # first;b;];}'), mended: '# first members: [a, b]' },
  { rule: 'list-spelling', text: ab('reads: [«"a, b"»]'), says: 'splits it' },
  { rule: 'ignored-field', text: ab('role: «scribe»', 'roles {;scribe: "Writes";}'), mended: 'a: "Writes"' },
  { rule: 'ignored-field', text: ab('', 'memory {;«workspace»: "w/";}'), mended: 'workspace { path: "w/" }' },
  {
    rule: 'dropped-key',
    text: line('a -> b [when a.p95 > 1]', 'outputs {;«p95»: number;}'),
    mended: 'a.p-nine-five > 1',
  },
  { rule: 'dropped-key', text: ab('', 'env {;«S3_BUCKET»: "x";}') },
  { rule: 'schema-keyword', text: ab('outputs: s', 'schemas {;«s» {;n: number;};}'), mended: 'schema s {' },
  { rule: 'type-spelling', text: field('f: «list»'), mended: 'f: array of string' },
  { rule: 'type-spelling', text: field('«f?»: string'), mended: 'f: ? string' },
  { rule: 'type-spelling', text: field('f: «enum(x, y)»'), mended: 'f: x | y' },
  { rule: 'type-spelling', text: field('f: «"x" | "y"»'), mended: 'f: x | y' },
  { rule: 'type-spelling', text: field('f: «array of ref(s)»'), mended: 'f: array of s' },
  { rule: 'type-spelling', text: field('f: «array of x | y»'), mended: 'f: array of string' },
  { rule: 'type-spelling', text: field('«f»: {;g: number;}'), mended: 'f: s-f } schema s-f { g: number }' },
  {
    rule: 'schema-reference',
    text: ab('outputs: «s»', 'schemas {;schema s {;n: ? number;};}'),
    mended: 'output-schema { n: ? number }',
  },
  {
    rule: 'schema-reference',
    text: ab('input-schema: «s»', 'schemas {;schema s {;n: number;};}'),
    mended: 'input-schema { n: number }',
  },
  { rule: 'flow-spelling', text: line('«[a, b] -> c»').replace(';b -> c', ''), mended: 'a -> c;b -> c' },
  {
    rule: 'flow-spelling',
    code: 'V92',
    text: line('«a -> b [when a.v != x] [max 2]»'),
    mended: '[when a.v != x, max 2]',
  },
  { rule: 'flow-spelling', text: line('«a -> b [max: 2]»'), mended: '[max 2]' },
  { rule: 'flow-spelling', text: line('«a -> [b, c] [tolerance 1]»'), mended: 'a -> [b, c] [tolerance: 1]' },
  { rule: 'flow-spelling', text: line('«a -> c [ max 2] -> b [max 1]»'), mended: 'a -> c [max 2];c -> b [max 1]' },
  { rule: 'flow-spelling', text: line('«a -> b [colour red]»'), mended: '# colour red;a -> b;' },
  {
    rule: 'flow-spelling',
    text: topology(agents('a', 'racer', 'b'), flow('«a -> [racer, b]»')),
    mended: 'a -> racer;a -> b',
  },
  { rule: 'join-on-edge', text: line('a -> b [«join all»]'), mended: 'agent b { model: sonnet join: all }' },
  { rule: 'condition-spelling', text: line('a -> b [when «a.v == "x"»];a -> c'), mended: '[when a.v == x]' },
  {
    rule: 'condition-spelling',
    text: line('a -> b [when «a.paper == x»];a -> c', 'outputs {;paper: x | y;}'),
    mended: 'a.paper==x',
  },
  {
    rule: 'condition-spelling',
    text: line('a -> b [when «a.v == race-lost»];a -> c', 'outputs {;v: race-lost | won;}'),
    mended: 'v: race_lost | won',
  },
  {
    rule: 'undeclared-output',
    text: line('a -> b [when «a.n > 5»]', 'output-schema {;n: number;}'),
    mended: 'outputs { n: number }',
  },
  {
    rule: 'undeclared-output',
    text: line('a -> b [when «a.v == x»];a -> c [when a.v != x]', 'output-schema {;v: string;}'),
    mended: 'outputs { v: x | other }',
  },
  {
    rule: 'undeclared-output',
    text: line('a -> b [when a.ok == true];a -> c [when a.ok == false]', 'outputs {;ok: «boolean»;}'),
    mended: 'ok: true | false',
  },
  {
    rule: 'covered-without-equals',
    text: line('a -> b [when a.v == x];a -> c [when «a.v != x»]'),
    mended: 'a -> c [when a.v == y];b -> c;a -> c [when a.v == z]',
  },
  {
    rule: 'covered-without-equals',
    text: topology(
      agent('a', 'outputs {;v: x | y;}'),
      agents('b', 'c'),
      flow('a -> b [when a.v == x]', 'a -> c [when a.v == y]', 'b -> c [when «a.v == x»]'),
    ),
    mended: 'b -> c [when a.v == y]',
  },
  { rule: 'structure-in-prose', text: ab('prompt {;«agent» replies look like {x};}'), mended: '`agent` replies' },
  { rule: 'structure-in-prose', text: ab('prompt {;«flowchart» uses {x};}'), mended: '`flowchart` uses' },
  {
    rule: 'structure-in-prose',
    text: ab('prompt {;Never use «tools»: [Bash];};tools: [Read]'),
    mended: '`tools`: [Bash]',
  },
  { rule: 'hook-scope', text: ab(hook('h'), hook('«h»')), mended: 'hook h-global' },
  {
    rule: 'hook-scope',
    text: topology(agent('a', hook('h')), agent('b', hook('i').replace('hook i', '«hook» i')), flow('a -> b')),
    mended: 'hooks { } }',
  },
  {
    rule: 'shadowed-block',
    text: ab('', '«environments» {;dev {;x: "1";};}', '# mine;env {;A: "1";}'),
    mended: '# mine env { A: "1" } environments',
  },
  { rule: 'shadowed-block', text: ab('«extensions» {;codex {;x: 1;};}'), mended: 'extensions { } agent a' },
  {
    rule: 'shadowed-block',
    text: ab('variants {;variant v {;weight: 1;«prompt» {;One;};};};prompt {;Two;}'),
    mended: 'prompt { Two } variants',
  },
];
