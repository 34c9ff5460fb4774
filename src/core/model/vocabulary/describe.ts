import type { Row } from '../rows';

const code = (text: string): string => `\`${text}\``;

/** What a row's value may be, in Markdown. */
export function describeRow(row: Row): string {
  if (row.type === 'block') return 'block';
  const { values = [], refersAfter, form, range = {}, refers } = row;
  const choices = [
    ...values.map(code),
    ...(refersAfter ? [code(`${refersAfter} NODE`)] : []),
    ...(form ? [form.name] : []),
  ];
  const { min, max } = range;
  const limits = min === undefined ? '' : max === undefined ? `, at least ${min}` : ` from ${min} to ${max}`;
  const named = refers && !refersAfter && `${refers} ${row.type === 'list' ? 'names' : 'name'}`;
  const what = choices.join(', ') || named;
  const type = row.type === 'list' ? (what ? `list of ${what}` : 'list') : what || row.type + limits;
  return type + (row.default === undefined ? '' : ` (default ${code(row.default)})`);
}
