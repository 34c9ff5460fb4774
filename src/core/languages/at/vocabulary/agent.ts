import { CONDITION_SUBJECTS } from '../../../model/condition';
import {
  block,
  boolean,
  duration,
  integer,
  list,
  namedBlock,
  newer,
  number,
  oneOf,
  prompt,
  string,
  word,
} from '../../../model/vocabulary/build';
import type { Row } from '../../../model/rows';
import * as shared from './shared';

const PERMISSIONS =
  'autonomous supervised interactive unrestricted auto plan confirm bypass default acceptEdits dontAsk bypassPermissions';

const FAILURE: readonly Row[] = [
  shared.timeout,
  shared.onFail,
  integer('retry', 'How often to try again after a failure: a count, or a block.', {
    rows: [
      integer('max', 'How often to try again.', { default: '1', common: true }),
      oneOf('backoff', 'none linear exponential', 'How the wait grows between tries.', { code: 'V33' }),
      duration('interval', 'The first wait.', { code: 'V33' }),
      duration('max-interval', 'The longest wait.', { code: 'V33' }),
      boolean('jitter', 'Whether waits are varied at random.'),
      list('non-retryable', 'Error types that are never retried.'),
    ],
  }),
  block('circuit-breaker', 'Stops calling the agent for a while after repeated failures.', [
    integer('threshold', 'The failures that open it.', { default: '1', range: shared.POSITIVE, code: 'V57' }),
    duration('window', 'The time in which failures are counted.', { default: '1m', code: 'V57' }),
    duration('cooldown', 'How long it stays open.', { default: '30s', code: 'V57' }),
  ]),
  shared.fallbackChain,
  word('compensates', 'The node whose work this agent undoes on failure.', { refers: 'node', refersCode: 'V58' }),
];

const SINCE_0_2_5: readonly Row[] = newer(
  shared.file,
  string('place', 'The directory that its session starts in.'),
  shared.machine,
  string('color', "Its colour in the platform's interface."),
  string('initial-prompt', 'The first message of its session.'),
  oneOf('runs', 'subagent session inline fork', 'How it is started.', { code: 'V101' }),
  oneOf('permission-mode', 'default acceptEdits plan auto dontAsk bypassPermissions', 'The mode of its session.', {
    code: 'V113',
  }),
  boolean('independent', 'Whether it must work without the context of its caller.'),
  boolean('omit-claude-md', "Whether it starts without the project's context file."),
  list('decides', 'The decisions that it holds.'),
  list('custodian-of', 'The brain stores that it keeps in order.', {
    refers: 'store',
    refersCode: 'V88',
    rows: [list('does', 'The upkeep that it does.', { suggestions: ['link', 'tag', 'index', 'dedupe', 'heal'] })],
  }),
  list('never-reads', 'Paths that it may never read.'),
  list('ask-reads', 'Paths that it may read only after asking.'),
  integer('max-subagents', 'The most subagents that it may start.', { range: shared.POSITIVE, code: 'V156' }),
  shared.maxCost,
  word('output-into', 'The record that its output is appended to.', { refers: 'record', refersCode: 'V159' }),
  duration('wall-time', 'How long the whole run may take; for the entry agent.', { code: 'V161' }),
);

export const AGENT: readonly Row[] = [
  { ...shared.model, common: true, requiredCode: 'V7' },
  shared.description,
  prompt('prompt', 'What the agent is told to do.', { common: true }),
  list('tools', 'The only tools that it may use.', { ...shared.TOOL_LIST, common: true }),
  list('disallowed-tools', 'Tools that it may not use; instead of tools.', shared.TOOL_LIST),
  word('role', 'A label only: compilers take the role whose key is, or begins, the name of the agent.', {
    refers: 'role',
    refersCode: false,
  }),
  number('phase', 'Its place in the order of work.'),
  oneOf('permissions', PERMISSIONS, 'How much it may do without asking.', {
    default: 'autonomous',
    code: 'V27',
    severity: 'warning',
  }),
  list('skills', 'The skills that it is given.', { refers: 'skill', refersCode: 'V99', refersSeverity: 'warning' }),
  list('mcp-servers', 'The MCP servers that it may call.', {
    refers: 'server',
    refersCode: 'V99',
    refersSeverity: 'warning',
  }),
  list('reads', 'The paths that it reads.'),
  list('writes', 'The paths that it writes.'),
  list('produces', 'The artifacts that it makes.', { refers: 'artifact', refersCode: 'V71' }),
  list('consumes', 'The artifacts that it needs.', { refers: 'artifact', refersCode: 'V71' }),
  list('memory', 'The stores that it uses.', { refers: 'store', refersCode: 'V86', eitherWay: true }),
  word('retrieval', 'How it searches its stores.', { refers: 'retrieval', refersCode: 'V86' }),
  word('skip', 'When to leave it out: not TAG, or a condition.', {
    mentions: { refers: 'node', pattern: new RegExp(String.raw`^not\s+([\w-]+)|${CONDITION_SUBJECTS.source}`, 'dg') },
  }),
  oneOf('invocation', 'auto manual', 'Whether the flow starts it, or a person.', { default: 'auto' }),
  shared.behavior,
  oneOf('isolation', 'worktree', 'Gives it a git worktree of its own.'),
  boolean('background', 'Whether the flow goes on while it runs.', { default: 'false' }),
  shared.sandbox,
  shared.join,
  ...FAILURE,
  word('rate-limit', 'How often it may be called.', {
    form: { pattern: /^0*[1-9]\d*\/(sec|min|hour|day)$/, name: 'a rate such as 60/min (per sec, min, hour or day)' },
    code: 'V66',
  }),
  ...shared.SAMPLING,
  integer('max-turns', 'The most turns that it may take.'),
  block('scale', 'Runs several copies side by side.', [
    oneOf('mode', 'auto fixed config', 'How the number of copies is decided.', { default: 'auto' }),
    oneOf('by', 'batch-count doc-count token-volume source-count', 'What the number of copies follows.'),
    integer('min', 'The fewest copies.', { default: '1' }),
    integer('max', 'The most copies.', { default: '1' }),
    integer('batch-size', 'The items that each copy takes.'),
  ]),
  block('variants', 'Versions of the agent that share its traffic.', [
    namedBlock('variant', 'One version.', [
      number('weight', 'Its share of the traffic. The shares add up to 1.', { default: '0', common: true }),
      number('temperature', 'How varied its answers are.', { range: { min: 0, max: 2 } }),
      shared.model,
      prompt('prompt', 'What this version is told to do.'),
    ]),
  ]),
  shared.hooks,
  shared.extensions,
  ...SINCE_0_2_5,
];
