// The kinds of node other than the agent, and the attributes of an edge.
import { duration, flag, integer, list, newer, number, oneOf, string, word } from '../../../model/vocabulary/build';
import type { Row } from '../../../model/rows';
import * as shared from './shared';

export const ORCHESTRATOR: readonly Row[] = [
  { ...shared.model, common: true },
  list('handles', 'The actions that it carries out itself.', { refers: 'node', common: true }),
  string('generates', 'The file that is generated for it.'),
  oneOf('delegation', 'subagent inline', 'Whether agents run as subagents or in its own context.', {
    default: 'subagent',
    code: 'V87',
    eitherWay: true,
  }),
];

export const ACTION: readonly Row[] = [
  oneOf('kind', 'external git decision inline report', 'What sort of work it is.', { code: 'V26', common: true }),
  shared.description,
  list('commands', 'The shell commands that it runs, in order.', { common: true }),
  string('source', 'The outside system that it takes its input from.'),
  shared.timeout,
  shared.onFail,
  shared.join,
  ...newer(string('unit-from', 'A regular expression whose first group names the unit of work.')),
];

const ANCHOR = { refers: 'node', refersCode: 'V13', goesWithNode: true, common: true };

export const GATE: readonly Row[] = [
  word('after', 'The node whose work it checks, or a list of them.', ANCHOR),
  word('before', 'The node that waits for it, a list of them, or write "GLOB".', {
    ...ANCHOR,
    refersExcept: /^write\s/,
  }),
  string('run', 'The script that decides whether the work passes.', { common: true }),
  list('checks', 'The names of what it checks.'),
  oneOf('on-fail', 'halt bounce-back', 'Whether a failure ends the run or sends the work back.', {
    default: 'halt',
    common: true,
  }),
  integer('retry', 'How often the work may be sent back.'),
  shared.behavior,
  shared.timeout,
  shared.extensions,
  ...newer(
    { ...shared.description, common: false },
    shared.at,
    string('match', 'A text that the enforcing code must hold.'),
    shared.bypass,
    shared.strength,
    oneOf('by', 'code hook settings gate', 'What enforces it.', { code: 'V104' }),
    word('ledger', 'The record that its verdicts go to.', { refers: 'record', refersCode: 'V112' }),
    shared.tests,
    shared.mode,
    shared.letGo,
    word('lift', 'The human whose word lifts it.', { refers: 'human', refersCode: 'V142' }),
    shared.rule,
  ),
];

export const HUMAN: readonly Row[] = [
  shared.description,
  { ...shared.timeout, help: 'How long to wait for the person.', common: true },
  oneOf('on-timeout', 'halt skip', 'What happens when nobody answers in time.', {
    default: 'halt',
    refers: 'node',
    refersAfter: 'fallback',
    code: 'V59',
    common: true,
  }),
  ...newer(
    shared.file,
    string('who', 'The person who decides.', { refers: 'person', refersCode: 'V127' }),
    string('valid', 'The dates between which an approval holds.', { form: shared.DATE_RANGE, code: 'V127' }),
    string('word', 'What the person types to approve.'),
    string('stop-word', 'What the person types to withdraw an approval.'),
    list('binds', 'What an approval is tied to.'),
    list('typed-only-programs', 'Programs that run only on a typed approval.'),
  ),
];

export const GROUP: readonly Row[] = [
  list('members', 'The agents that talk in it.', {
    refers: 'agent',
    refersCode: 'V63',
    requiredCode: 'V63',
    eitherWay: true,
    common: true,
  }),
  shared.description,
  oneOf('speaker-selection', 'auto round-robin random manual', 'How the next speaker is picked.', {
    code: 'V64',
    common: true,
  }),
  integer('max-rounds', 'The most rounds of talk.', { range: shared.POSITIVE, code: 'V65', common: true }),
  string('termination', 'What ends the talk.'),
  shared.timeout,
  ...newer(shared.file),
];

/** `when` and `max` are part of the model's edge, and so are in `STRUCTURE`. */
export const EDGE: readonly Row[] = [
  word('per', 'What the bound is counted for, such as ticket.'),
  flag('race', 'The first target to finish wins.'),
  word('tolerance', 'How many failures a fan-out may absorb.', {
    form: { pattern: /^\d+%?$/, name: 'a count or a percentage, such as 2 or 25%' },
  }),
  duration('wait', 'A delay before the target starts.'),
  number('weight', 'Its share of the traffic that leaves the source. The shares add up to 1.'),
  flag('reflection', 'Marks a review loop, which needs a max.'),
  word('join', 'Has no effect here: set join on the target.'),
  ...newer(
    flag('finish', 'Ends the run.'),
    shared.strength,
    shared.at,
    list('guard', 'The hooks or gates that enforce it.', { refers: 'gate', refersCode: false }),
    oneOf('message', 'ticket report ask', 'What one session sends the other.', { code: 'V113' }),
  ),
];
