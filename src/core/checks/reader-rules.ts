import type { ReaderRuleId } from '../model/finding';
import type { RuleInfo } from './rule';

/** The findings that the reader of any language may give. */
export const COMMON_READER_RULES: readonly RuleInfo<ReaderRuleId>[] = [
  {
    id: 'syntax',
    severity: 'error',
    summary: 'The text cannot be parsed. In `.at` the rest of the file is still read.',
  },
  {
    id: 'limit',
    severity: 'error',
    summary: 'The file is past a limit on size, nodes, edges or nesting, and is not read.',
  },
  { id: 'missing-link', severity: 'error', summary: 'An included or linked file is missing.', codes: ['V8'] },
  {
    id: 'missing-import',
    severity: 'error',
    summary: 'The local file that an `import` names is missing.',
    codes: ['V8'],
  },
  { id: 'carried-orphan', severity: 'warning', summary: 'Carried data is for an element that is gone.' },
  { id: 'carried-unreadable', severity: 'warning', summary: 'Carried data is damaged, or of an unknown version.' },
];

export const CHECK_FAILED: RuleInfo = {
  id: 'check-failed',
  severity: 'warning',
  summary: 'A check could not finish, so problems may be missing.',
};
