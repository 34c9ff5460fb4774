// Rows that more than one kind of block has.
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
  string,
  word,
} from '../../../model/vocabulary/build';
import type { FieldRow, Row } from '../../../model/rows';

export const MODELS = ['opus', 'sonnet', 'haiku', 'inherit'];
/** The options of a list of tools, in which `mcp.maps.route` and `mcp__maps__route` name the server `maps`. */
export const TOOL_LIST = {
  suggestions: ['Read', 'Write', 'Edit', 'Glob', 'Grep', 'Bash', 'WebFetch', 'WebSearch'],
  mentions: { refers: 'server', pattern: /^mcp\.([\w-]+)(?=\.|$)|^mcp__([\w-]+?)(?=__|$)/dg },
};
export const POSITIVE = { min: 1 };

const HOOK_EVENTS = `AgentStart AgentStop ToolUse Error SessionStart SessionEnd ConfigChange InstructionsLoaded
  Notification PermissionRequest PostToolUse PostToolUseFailure PreCompact PreToolUse Stop SubagentStart SubagentStop
  TaskCompleted TeammateIdle UserPromptSubmit WorktreeCreate WorktreeRemove`.split(/\s+/);

export const description = string('description', 'What it is for, in a sentence.', { common: true });
export const model = word('model', 'The model to run on: any id, or inherit.', { suggestions: MODELS });
export const timeout = duration('timeout', 'How long it may take before it counts as failed.', { code: 'V30' });
export const fallbackChain = list('fallback-chain', 'Models to try, in order, when the first is unavailable.', {
  suggestions: MODELS,
});
export const sandbox = oneOf('sandbox', 'true false docker none network-only', 'How commands are confined.');

export const behavior = oneOf('behavior', 'advisory blocking', 'Whether a failure stops the flow or is only noted.', {
  default: 'blocking',
  code: 'V103',
});

export const onFail = oneOf('on-fail', 'halt retry skip continue', 'What happens when it fails.', {
  refers: 'node',
  refersAfter: 'fallback',
  code: 'V31',
  refersCode: 'V32',
});

export const join = oneOf('join', 'all any all-done none-failed', 'Which incoming branches it waits for.', {
  form: { pattern: /^\d+-of-\d+$/, name: 'a quorum such as 3-of-5' },
  code: 'V39',
});

export const file = string('file', 'Where its generated file goes, relative to the project.', {
  form: { pattern: /^(?![/~]|[A-Za-z]:|(.*[/\\])?\.\.([/\\]|$))./, name: 'a relative path inside the project' },
  code: 'V97',
});

export const machine = string('machine', 'The machine that it runs on.', { refers: 'machine', refersCode: 'V122' });
export const rule = string('rule', 'The id of the rule that it enforces.', { refers: 'rule', refersCode: 'V144' });
export const strength = oneOf('strength', 'refuse detect hope none', 'How firmly it is enforced.', { code: 'V104' });
export const bypass = string('bypass', 'How it can be got around, for the record.');
export const maxCost = number('max-cost', 'The most that a run may cost, in dollars.', {
  form: { pattern: /^\$?(?=.*[1-9])\d+(\.\d+)?$/, name: 'an amount above 0, such as 5 or $1.50' },
  code: 'V156',
});

export const at: FieldRow = string('at', 'Where the enforcing code is.', {
  form: { pattern: /^[^\s:]+(:\d+)?$/, name: 'a path, or path:line' },
  code: 'V106',
});

export const mode = oneOf('mode', 'shadow refuse', 'Whether it only logs what it would refuse.', { code: 'V142' });
export const letGo = oneOf('let-go', 'once', 'Lets a repeated attempt through.', { code: 'V142' });

export const DATE_RANGE = {
  pattern: /^\d{4}-\d\d-\d\d\s*\.\.\s*\d{4}-\d\d-\d\d$/,
  name: 'dates such as 2026-07-01..2026-07-14',
};

export const tests = block('tests', 'Inputs that prove it works.', [
  list('refuse', 'Inputs that it must refuse.'),
  list('allow', 'Inputs that it must let through.'),
]);

export const extensions = block(
  'extensions',
  'Settings for one platform or tool, which the others ignore.',
  [block('*', 'The settings of one platform or tool.', [word('*', 'A setting.')], { open: true })],
  { open: true },
);

/** What an agent sets for itself and `defaults` for all agents. */
export const SAMPLING: readonly Row[] = [
  number('temperature', 'How varied the answers are.', {
    range: { min: 0, max: 2 },
    code: 'V34',
    codeForRangeOnly: true,
  }),
  integer('max-tokens', 'The longest answer, in tokens.', { range: POSITIVE, code: 'V38' }),
  number('top-p', 'Sample only from this share of the probability mass.', { range: { min: 0, max: 1 } }),
  integer('top-k', 'Sample only from this many of the likeliest tokens.'),
  list('stop', 'Texts that end the answer.'),
  integer('seed', 'Makes sampling repeatable where the model allows.'),
  oneOf('thinking', 'off low medium high xhigh max', 'How much the model reasons before it answers.', { code: 'V35' }),
  integer('thinking-budget', 'The most tokens to spend on reasoning.'),
  oneOf('output-format', 'text json json-schema', 'The form of the answer.', { default: 'text', code: 'V36' }),
  oneOf('log-level', 'debug info warn error', 'The least serious message that is logged.', { code: 'V37' }),
];

export const hooks = block('hooks', 'Scripts and prompts that run on events.', [
  namedBlock('hook', 'Something to run on an event.', [
    word('on', 'The event.', { suggestions: HOOK_EVENTS, common: true }),
    string('run', 'The script or prompt to run.', { common: true }),
    string('matcher', 'Runs only for the tools or agents that match this pattern.'),
    oneOf('type', 'command prompt agent http mcp_tool mod', 'What it runs.', { default: 'command', code: 'V94' }),
    integer('timeout', 'How long it may take, as a plain number.'),
    extensions,
    ...newer(
      string('if', 'Runs only for tool calls that match this permission rule.'),
      string('flag', 'The switch that turns a mod on.'),
      string('url', 'The address that an http hook calls.'),
      string('server', 'The MCP server that an mcp_tool hook calls.', { refers: 'server', refersCode: false }),
      string('tool', 'The tool that an mcp_tool hook calls.'),
      string('model', 'The model of a prompt or agent hook.', { suggestions: MODELS }),
      boolean('async', 'Whether the run goes on without waiting for it.'),
      bypass,
      strength,
      mode,
      letGo,
      tests,
      rule,
    ),
  ]),
]);
