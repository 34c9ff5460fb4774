import type { RuleInfo } from './rule';

const error = (id: string, summary: string, more?: Partial<RuleInfo>): RuleInfo => ({
  id,
  severity: 'error',
  summary,
  ...more,
});
const warning = (id: string, summary: string, more?: Partial<RuleInfo>): RuleInfo =>
  error(id, summary, { ...more, severity: 'warning' });

/** The findings that come from reading a text, or from the checker itself, and not from a rule. */
export const READER_RULES: readonly RuleInfo[] = [
  error('syntax', 'The text cannot be parsed. In `.at` the rest of the file is still read.'),
  error('limit', 'The file is past a limit on size, nodes, edges or nesting, and is not read.'),
  error('missing-root', 'There is no `topology` or `fragment` block.', { format: 'at' }),
  error('missing-link', 'An included or linked file is missing.', { codes: ['V8'] }),
  error('include-cycle', 'A file includes itself, directly or through others.', { format: 'at', codes: ['V8'] }),
  error('shape', 'A key is unknown, repeated or missing, or its value has the wrong type.', { format: 'barnum' }),
  error('linked-syntax', 'A linked schema is not strict JSON.', { format: 'barnum' }),
  warning('option-cast', 'An option is negative or a fraction, which Barnum casts without a word.', {
    format: 'barnum',
  }),
  warning('carried-orphan', 'Carried data is for an element that is gone.'),
  warning('carried-unreadable', 'Carried data is damaged, or of an unknown version.'),
  warning('generated-out-of-date', 'A generated paragraph, schema or script no longer matches the design.', {
    format: 'barnum',
  }),
  warning(
    'linked-instructions',
    'A condition or bound cannot be stated, since the instructions are in a linked file.',
    { format: 'barnum' },
  ),
  warning('check-failed', 'A check could not finish, so problems may be missing.'),
];
