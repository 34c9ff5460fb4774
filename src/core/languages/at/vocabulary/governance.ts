// The sections added after 0.2.5, which say who and what a topology may touch.
import { block, boolean, integer, list, namedBlock, newer, oneOf, string, word } from '../../../model/vocabulary/build';
import type { Row } from '../../../model/rows';
import { DATE_RANGE, file } from './shared';

const BARE_NAME = { form: { pattern: /^[^/\\]+$/, name: 'a name rather than a path' }, code: 'V129' };

export const GOVERNANCE_SECTIONS: readonly Row[] = newer(
  list('decisions', 'The decisions that some agent must hold.'),
  boolean('pin-models', 'Whether models must be named by exact id.'),
  list('uses-plugins', 'The compiler plugins that it needs, which may bring blocks of their own.'),
  block('records', 'Files that a run appends to.', [
    namedBlock('record', 'One such file.', [
      string('path', 'Where it is kept.', { form: file.form, code: 'V112', common: true }),
      list('fields', 'Its fields, as NAME: TYPE, where the type is string, number, boolean or ts.', {
        form: {
          pattern: /^[\w-]+\s*:\s*(string|number|boolean|ts)$/,
          name: 'NAME: TYPE, with string, number, boolean or ts',
        },
        code: 'V139',
      }),
      string('schema', 'The schema of an entry.'),
      string('writer', 'What writes it.'),
      oneOf('kind', 'run-state', 'Marks it as the state of the run.', { code: 'V139' }),
      integer('max-per-day', 'The most entries in a day.', { range: { min: 1 }, code: 'V158' }),
    ]),
  ]),
  block('machines', 'The computers that it runs on.', [
    namedBlock('machine', 'One computer.', [string('os', 'Its operating system.', { common: true })]),
  ]),
  namedBlock('person', 'Someone who approves or owns something.', [
    string('away', 'When the person cannot be reached.', {
      form: DATE_RANGE,
      code: 'V127',
    }),
  ]),
  block('inventory', 'The folders whose files must all be accounted for.', [
    list('roots', 'The folders.', {
      form: { pattern: /^(?![/~]|(.*\/)?\.\.(\/|$))./, name: 'a relative path inside the project' },
      code: 'V128',
      common: true,
    }),
    boolean('strict', 'Whether a stray file is an error.'),
  ]),
  block('needs', 'What must be set up outside the project.', [
    string('memory', "The user's memory that it relies on.", {
      form: { pattern: /^~\/(?!(.*\/)?\.\.(\/|$))./, name: 'a path that begins with ~/' },
      code: 'V129',
    }),
    list('connectors', 'The connectors that it relies on.', BARE_NAME),
    list('user-skills', "The user's skills that it relies on.", BARE_NAME),
    list('plugins', 'The plugins that it relies on.'),
  ]),
  block('rules', 'Rules that gates and hooks enforce.', [
    namedBlock('rule', 'One rule, under its id.', [
      string('text', 'The rule in words.', { requiredCode: 'V143', common: true }),
      string('source', 'Where it comes from.'),
    ]),
  ]),
  block('secrets', 'Files that only some agents may read.', [
    namedBlock('secret', 'One such file.', [
      string('path', 'Where it is kept.', { requiredCode: 'V154', common: true }),
      list('readers', 'The agents that may read it, or main.', {
        refers: 'agent',
        refersExcept: /^main$/,
        refersCode: 'V153',
        common: true,
      }),
    ]),
  ]),
  block('islands', 'Parts of the project that one person owns.', [
    namedBlock('island', 'One such part.', [
      string('path', 'Its folder.', { requiredCode: 'V147', common: true }),
      string('owner', 'The person who owns it.', {
        refers: 'person',
        refersCode: 'V147',
        requiredCode: 'V147',
        common: true,
      }),
      string('test', 'The command that tests it.'),
    ]),
  ]),
  block('threat-model', 'What is not trusted, and what follows from that.', [
    list('untrusted', 'The sources of untrusted text.', { common: true }),
    list('outside-sandbox', 'What runs outside the sandbox.'),
    list('refuse-after-untrusted', 'What is refused once untrusted text has been read.'),
    word('lift', 'The human whose word lifts the refusal.', { refers: 'human', refersCode: 'V138' }),
  ]),
  block('egress', 'The gate that outgoing data must pass.', [
    word('gate', 'The gate.', { refers: 'gate', refersCode: 'V162', common: true }),
    list('covers', 'The ways out that it guards.', {
      values: ['observability', 'web', 'network', 'mcp'],
      code: 'V162',
      common: true,
    }),
  ]),
  namedBlock('boundary', 'A place outside the project, and what may cross to it.', [
    string('path', 'Where it is.', { requiredCode: 'V164', common: true }),
    string('branch', 'The branch to work on.'),
    oneOf('in', 'read-only read-write', 'What agents may do there.', { code: 'V165' }),
    oneOf('out', 'none pr direct', 'How changes leave.', { code: 'V165' }),
    list('outbound', "What needs a person's word before it leaves."),
  ]),
);
