/** XML or HTML that is safe to put into a page. A plain string is always text. */
export interface Markup {
  readonly markup: string;
}

export type Content = Markup | string | false | null | undefined | readonly Content[];
export type Attributes = Readonly<Record<string, string | number | false | undefined>>;

const ENTITIES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** Nearly all text is of this kind, and testing for it is several times quicker than searching for what to replace. */
const PLAIN = /^[ !#-%'-;=?-~]*$/;

/** XML has no way to write a control character or half a surrogate pair. */
export const escapeMarkup = (text: string): string =>
  PLAIN.test(text)
    ? text
    : text.replace(/[&<>"\p{Cs}\uFFFE\uFFFF]|[^\P{Cc}\t\n\r]/gu, (character) => ENTITIES[character] ?? '\uFFFD');

export function printMarkup(content: Content): string {
  if (typeof content === 'string') return escapeMarkup(content);
  if (!content) return '';
  return 'markup' in content ? content.markup : content.map(printMarkup).join('');
}

export function tag(name: string, attributes: Attributes, ...children: readonly Content[]): Markup {
  // Joined at once: a string that is added up keeps all of its pieces alive, which in a large picture are millions.
  const pieces = ['<', name];
  for (const key in attributes) {
    const value = attributes[key];
    if (value !== undefined && value !== false)
      pieces.push(' ', key, '="', typeof value === 'number' ? String(value) : escapeMarkup(value), '"');
  }
  pieces.push('>', printMarkup(children), '</', name, '>');
  return { markup: pieces.join('') };
}
