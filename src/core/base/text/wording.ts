const MOST_LISTED = 8;

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

const cutShort = (items: readonly string[], most: number): readonly string[] =>
  items.length > most + 1 ? [...items.slice(0, most), `${items.length - most} more`] : items;

/** `a writes b; c reads d`. With "and" between them, the end of one would be read as part of the next. */
export const listedClauses = (clauses: readonly string[]): string => cutShort(clauses, MOST_LISTED).join('; ');

/** `a, b or c`; a long list is cut short. */
export function listed(items: readonly string[], conjunction: 'and' | 'or' = 'and', most = MOST_LISTED): string {
  const shown = cutShort(items, most);
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1)}`;
}

export const listedInFull = (items: readonly string[], conjunction?: 'and' | 'or'): string =>
  listed(items, conjunction, Infinity);

export const quoted = (text: string): string => `"${text.length > 80 ? `${text.slice(0, 77)}...` : text}"`;

export const withArticle = (noun: string): string => `${/^[aeiou]/.test(noun) ? 'an' : 'a'} ${noun}`;

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Compares as people sort, with `step-2` before `step-10`. A collator is slow to make, so none is made on import. */
export const naturalOrder = (): Intl.Collator['compare'] => new Intl.Collator(undefined, { numeric: true }).compare;
