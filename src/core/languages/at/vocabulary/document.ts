import {
  block,
  boolean,
  duration,
  integer,
  list,
  namedBlock,
  newer,
  oneOf,
  prompt,
  string,
  word,
} from '../../../model/vocabulary/build';
import type { Row } from '../../../model/rows';
import { GOVERNANCE_SECTIONS } from './governance';
import { memory } from './memory';
import { RUNTIME_SECTIONS } from './runtime';
import * as shared from './shared';

const OPEN = { open: true };

const meta = block(
  'meta',
  'What the topology is.',
  [
    string('version', 'Its version, such as 1.0.0.', { common: true }),
    shared.description,
    word('domain', 'The field that it works in.'),
    list('foundations', 'The basic patterns that it builds on.'),
    list('advanced', 'The further patterns that it uses.'),
    duration('timeout', 'How long a whole run may take.', { code: 'V45' }),
    word('error-handler', 'The node that takes any unhandled error.', { refers: 'node', refersCode: 'V44' }),
    boolean('durable', 'Whether a run survives a restart.'),
    ...newer(
      word('entry', 'The agent that a run starts with.', { refers: 'agent', refersCode: 'V134' }),
      list('outpoints', 'The nodes at which a run may end.', { refers: 'node', refersCode: 'V150' }),
      string('requires', 'The compiler versions that it needs.', {
        form: { pattern: /^[\s\d.<>=^~|*xXv-]*[\d*xX][\w\s.<>=^~|*+-]*$/, name: 'a version range such as >=0.13.0' },
        code: 'V148',
      }),
      string('target', 'The path of the project that it is compiled into.', {
        form: { pattern: /^(?!\w+:\/\/)\S/, name: 'a path' },
        code: 'V152',
      }),
      boolean('refusal-events', 'Whether each refusal is logged as an event.'),
    ),
  ],
  { common: true },
);

const skill = namedBlock('skill', 'Instructions and scripts that agents can be given.', [
  shared.description,
  prompt('prompt', 'Its instructions: a prompt block, or the quoted path of a file. Compiler 0.2.5 reads only a path.'),
  list('scripts', 'The tools or scripts that it brings.'),
  list('domains', 'The knowledge files that it brings.'),
  list('references', 'The examples that it brings.'),
  list('allowed-tools', 'The tools that it may use without asking.', shared.TOOL_LIST),
  boolean('disable-model-invocation', 'Whether only a person may start it.'),
  boolean('user-invocable', 'Whether a person may start it.'),
  oneOf('context', 'fork', 'Runs it in a context of its own.'),
  word('agent', 'The agent that runs it.', {
    refers: 'agent',
    refersExcept: /^(Explore|Plan|general-purpose)$/,
    refersCode: 'V99',
    refersSeverity: 'warning',
  }),
  shared.extensions,
  ...newer(
    shared.file,
    string('when-to-use', 'When a model should pick it.'),
    string('argument-hint', 'What to type after its name.'),
    word('shell', 'The shell of its commands.'),
    shared.model,
    word('thinking', 'How much the model reasons.', { suggestions: ['low', 'medium', 'high', 'xhigh', 'max'] }),
    list('arguments', 'The names of its arguments.'),
    list('paths', 'The files for which it is offered.'),
    list('disallowed-tools', 'Tools that it may not use.', shared.TOOL_LIST),
  ),
]);

const tools = block('tools', 'Scripts that agents can call as tools.', [
  namedBlock('tool', 'One script.', [
    string('script', 'Its path.', { common: true }),
    shared.description,
    list('args', 'The names of its arguments.'),
    oneOf('lang', 'auto bash python node', 'Its language.', { default: 'auto' }),
    ...newer(string('command', 'A command to run instead of a script.')),
  ]),
]);

const triggers = block('triggers', 'Commands that start a run.', [
  namedBlock('command', 'One command.', [
    string('pattern', 'What the user types, such as /review <URL>.', { common: true }),
    word('argument', 'The name of its argument, in capitals.'),
    ...newer({ ...shared.description, common: false }, shared.file),
  ]),
]);

const schedule = block('schedule', 'Work that starts by the clock.', [
  namedBlock('job', 'One piece of timed work.', [
    string('cron', 'When it runs, as a cron expression.', { common: true }),
    string('every', 'How often it runs; instead of cron.'),
    word('agent', 'The agent that it starts.', { refers: 'node', refersCode: 'V20', common: true }),
    word('action', 'The action that it starts.', { refers: 'node', refersCode: 'V20' }),
    boolean('enabled', 'Whether it runs.', { default: 'true' }),
    ...newer(
      shared.machine,
      oneOf('carrier', 'session cron launchd cloud calendar', 'What keeps the time.', { code: 'V124' }),
      oneOf('survives', 'pane-close reboot away', 'What it must outlast.', { code: 'V124' }),
    ),
  ]),
]);

const artifacts = block('artifacts', 'What agents make for each other.', [
  namedBlock('artifact', 'One thing that is made.', [
    word('type', 'Its format, such as markdown or json.', { common: true }),
    string('path', 'Where it is kept.', { common: true }),
    word('retention', 'How long it is kept.'),
    list('depends-on', 'The artifacts that it is made from.', { refers: 'artifact', refersCode: 'V71' }),
  ]),
]);

const COMPOSITION: readonly Row[] = [
  namedBlock('include', 'Takes in the nodes and sections of a fragment: include "./crew.at".', [], {
    label: 'Included file',
  }),
  namedBlock('import', 'Names another topology, whose nodes stay its own: import "./oven.at" as oven.', [
    string('source', 'A relative path, or a package such as guild/pastry@1.2.0.', { common: true }),
    block('with', 'Values for its parameters.', [word('*', 'The value of a parameter.')], OPEN),
    string('sha256', 'The hash that the file must have.'),
  ]),
  block(
    'params',
    'The values that an importer may set.',
    [word('*', 'TYPE, or TYPE = DEFAULT: string, number or boolean.')],
    OPEN,
  ),
  block('interface', 'Where an importer connects to it.', [
    word('entry', 'The node that takes the input.', { refers: 'node', refersCode: 'V54', common: true }),
    word('exit', 'The node that gives the result.', { refers: 'node', refersCode: 'V54', common: true }),
  ]),
];

export const DOCUMENT_ROWS: readonly Row[] = [
  meta,
  block(
    'roles',
    'What each agent is for.',
    [string('*', 'The role of the agent whose name is, or begins with, this key.', { keyRefers: 'agent' })],
    OPEN,
  ),
  memory,
  ...RUNTIME_SECTIONS,
  tools,
  skill,
  block('skills', 'Another place for skill blocks.', [skill]),
  shared.hooks,
  triggers,
  schedule,
  block('interfaces', 'Ways in from the outside.', [
    block(
      '*',
      'One way in.',
      [oneOf('type', 'webhook http sse email', 'Its kind.', { common: true }), string('*', 'A setting.')],
      {
        declares: 'interface',
        open: true,
      },
    ),
  ]),
  block('context', "The project's context file.", [
    string('file', 'Its path.', { common: true }),
    list('includes', 'Files that it takes in.'),
    ...newer(
      integer('max-lines', 'The most lines that it may have.', { range: shared.POSITIVE, code: 'V156' }),
      block('glossary', 'Terms that agents should know.', [string('*', 'What the term means.')], OPEN),
    ),
  ]),
  block('depth', 'Lighter runs for simpler work.', [
    list('factors', 'What decides the level.', { common: true }),
    namedBlock('level', 'A level, named by its number and a quoted label: 1 "quick".', [
      list('omit', 'The nodes that it leaves out.', { refers: 'node', common: true }),
    ]),
  ]),
  block('batch', 'Several items in one run.', [
    boolean('parallel', 'Whether items run side by side.', { common: true }),
    word('per', 'What one item is.', { common: true }),
    string('workspace', 'The folder of each item.'),
    block('conflicts', 'Items that touch the same files.', [
      list('detect', 'The paths to watch.'),
      word('resolve', 'How a clash is settled.', { suggestions: ['sequential-rebase'] }),
    ]),
  ]),
  artifacts,
  ...COMPOSITION,
  shared.extensions,
  ...newer(
    word('talk', 'A line of the flow that lets session agents talk: all, or hub AGENT.', {
      suggestions: ['all'],
      mentions: { refers: 'node', pattern: /^hub\s+([\w-]+)/dg },
    }),
  ),
  ...GOVERNANCE_SECTIONS,
];
