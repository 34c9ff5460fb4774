import { editBetween } from './edit';

const withLineFeeds = (text: string): string => text.replaceAll(/\r\n?/g, '\n');

/** Where an offset into `withLineFeeds(text)` is in `text`. */
function offsetIn(text: string, offset: number): number {
  let at = 0;
  for (let passed = 0; passed < offset; passed++) at += text.startsWith('\r\n', at) ? 2 : 1;
  return at;
}

/**
 * `text`, a new version of `old` from a text field or a printer that knows only line feeds, with the line ends of `old`.
 * What stands before and after the change stays byte for byte.
 */
export function withLineEndsOf(old: string | undefined, text: string): string {
  if (!old?.includes('\r') || text.includes('\r')) return text;
  const { from, to, insert } = editBetween(withLineFeeds(old), text);
  const start = offsetIn(old, from);
  const lineEnd = (/\r?\n/.exec(old.slice(start)) ?? /\r?\n/.exec(old))?.[0] ?? '\n';
  return old.slice(0, start) + insert.replaceAll('\n', lineEnd) + old.slice(offsetIn(old, to));
}
