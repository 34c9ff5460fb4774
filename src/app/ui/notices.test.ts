import { expect, test } from 'vitest';
import { notify, useNotices } from './notices';

test('a notice replaces the earlier one on its subject, and no other', () => {
  useNotices.setState([], true);
  notify('Not saved.', 'error', 'saving a');
  notify('b is read-only.', 'error', 'saving b');
  notify('Saved a', 'success', 'saving a');
  expect(useNotices.getState().map(({ message }) => message)).toEqual(['b is read-only.', 'Saved a']);
});
