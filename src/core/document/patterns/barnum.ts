// The patterns that Barnum can run as they are drawn. It neither waits for several steps nor catches a failure.
import { objectSchema } from '../../model/fields';

/** A Pool step that takes the text fields in `takes`, of which those that end in `?` are optional. */
function step(name: string, takes: readonly string[], next: readonly string[], ...lines: string[]): object {
  const fields = takes.map((field) => ({
    name: field.replace('?', ''),
    schema: { type: 'string' },
    required: !field.endsWith('?'),
  }));
  const action = { kind: 'Pool', instructions: { inline: lines.join('\n') } };
  return { name, value_schema: objectSchema(fields), action, next };
}

/** The response that hands `fields` to a step. */
const task = (kind: string, ...fields: string[]): string =>
  `\`[{"kind": "${kind}", "value": {${fields.map((field) => `"${field}": "..."`).join(', ')}}}]\``;

const config = (...steps: object[]): string => JSON.stringify({ steps });

export const REVIEW_LOOP = config(
  step(
    'Write',
    ['draft?', 'feedback?'],
    ['Review'],
    'Write the draft. If it came back with feedback, answer every point.',
    `Return ${task('Review', 'draft')}.`,
  ),
  step(
    'Review',
    ['draft'],
    ['Write', 'Publish'],
    'Review the draft.',
    `If it is good, return ${task('Publish', 'draft')}.`,
    `If not, return ${task('Write', 'draft', 'feedback')}.`,
  ),
  step('Publish', ['draft'], [], 'Deliver the accepted draft.'),
);

export const ROUTER = config(
  step(
    'Classify',
    ['request?'],
    ['Answer', 'Troubleshoot', 'HandleOther'],
    'Read the request and hand it to one step. Do not answer it.',
    `For a question, return ${task('Answer', 'request')}.`,
    `For a problem, return ${task('Troubleshoot', 'request')}.`,
    `For anything else, return ${task('HandleOther', 'request')}.`,
  ),
  step('Answer', ['request'], [], 'Answer the question.'),
  step('Troubleshoot', ['request'], [], 'Solve the problem.'),
  step('HandleOther', ['request'], [], 'Deal with the request as well as you can.'),
);

export const APPROVAL = config(
  step(
    'Propose',
    ['goal?'],
    ['Approve'],
    'Plan the change without making it.',
    `Return ${task('Approve', 'proposal')}.`,
  ),
  step(
    'Approve',
    ['proposal'],
    ['Execute'],
    'Show the proposal to a person and wait for their answer. Never decide yourself.',
    `If they agree, return ${task('Execute', 'proposal', 'approvedBy')}.`,
    'If not, return `[]`.',
  ),
  step('Execute', ['proposal', 'approvedBy'], [], 'Carry out the approved proposal.'),
);
