import { block, boolean, integer, prompt, script, string } from '../../../model/vocabulary/build';
import type { Row, Vocabulary } from '../../../model/rows';

const UNSIGNED = { range: { min: 0 } };

const RETRY_OPTIONS: readonly Row[] = [
  integer('timeout', 'Seconds that an agent is told it has. Barnum 0.2.4 does not enforce it.', {
    label: 'Timeout (seconds)',
    ...UNSIGNED,
  }),
  integer('max_retries', 'How often a failed task is tried again.', {
    label: 'Retries',
    range: { min: 0, max: 4_294_967_295 },
    default: '0',
    common: true,
  }),
  boolean('retry_on_timeout', 'Whether a task that timed out is tried again.', {
    label: 'Retry on timeout',
    default: 'true',
  }),
  boolean('retry_on_invalid_response', 'Whether a task whose response was refused is tried again.', {
    label: 'Retry on invalid response',
    default: 'true',
  }),
];

const STEP: readonly Row[] = [
  script('pre', 'Runs before the action. It reads the value and prints the value to use.', { label: 'Pre hook' }),
  script('post', 'Runs after each attempt. It reads the outcome and prints the outcome to use.', {
    label: 'Post hook',
  }),
  script('finally', 'Runs once the task and all that it spawned are done. It prints a task array.', {
    label: 'Finally hook',
  }),
  block(
    'options',
    "Options for this step, in place of the workflow's.",
    RETRY_OPTIONS.map((row) => ({ ...row, default: undefined })),
  ),
];

export const BARNUM_VOCABULARY: Vocabulary = {
  agent: [
    prompt('prompt', 'What the agent is told to do.', { label: 'Instructions', holdsTasks: true, common: true }),
    ...STEP,
  ],
  action: [script('script', 'The shell script. It reads the task and prints a task array.', { common: true }), ...STEP],
  edge: [],
  document: [
    string('entrypoint', 'The step that a run starts with.', {
      refers: 'node',
      refersSeverity: 'error',
      goesWithNode: true,
      common: true,
    }),
    block(
      'options',
      'Options for every step.',
      [
        ...RETRY_OPTIONS,
        integer('max_concurrency', 'The most tasks that run at once.', {
          label: 'Concurrency',
          default: '20',
          ...UNSIGNED,
        }),
      ],
      { common: true },
    ),
    string('$schema', 'The JSON Schema of this file, for editors. Barnum never opens it.'),
  ],
};
