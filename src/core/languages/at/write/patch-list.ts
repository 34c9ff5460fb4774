import { editWithin, replace, slice } from '../../../base/text/edit';
import { isQuoted } from '../../../model/condition';
import { unquote } from '../binding/entries';
import type { ListValue } from '../syntax/tree';
import { printListItem } from './print';
import { Plan, splice } from './splice';
import type { Style } from './style';

/** The list with new items. Those that stay keep their quotes, and in a list over several lines their comments. */
export function patchList(style: Style, list: ListValue, items: readonly string[], header: number): string {
  const written = slice(style.text, list);
  const tokens = list.items;
  const quoted = tokens.length > 0 && tokens.every((token) => isQuoted(token.text));
  const spellings = new Map(tokens.map((token) => [unquote(token.text), token.text]));
  const print = (item: string): string => spellings.get(item) ?? printListItem(item, quoted);
  const isOneLine = !written.includes('\n');
  if (!written.endsWith(']') || (isOneLine && items.length !== tokens.length))
    return `[${items.map(print).join(', ')}]`;
  if (isOneLine)
    return editWithin(
      style.text,
      list,
      tokens.map((token, index) => replace(token, print(items[index] ?? ''))),
    );

  const plan = new Plan();
  const staying = new Set(items);
  let next = 0;
  tokens.forEach((token, index) => {
    const old = unquote(token.text);
    const found = staying.has(old) ? items.indexOf(old, next) : -1;
    for (; next < found; next++) plan.insertAfter(tokens[index - 1], { lines: [print(items[next] ?? '')] });
    const item = items[next];
    if (item === undefined || (found < 0 && spellings.has(item))) plan.removed.add(token);
    else if (items[next++] !== old) plan.replaced.set(token, print(item));
  });
  for (const item of items.slice(next)) plan.insertAfter(tokens.at(-1), { lines: [print(item)] });
  return `[${splice(style, { from: list.from + 1, to: list.to - 1, items: tokens }, plan, { header, commas: true })}]`;
}
