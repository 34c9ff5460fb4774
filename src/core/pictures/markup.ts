/** XML or HTML that is safe to put into a page. A plain string is always text. */
export interface Markup {
  readonly markup: string;
}

export type Content = Markup | string | false | null | undefined | readonly Content[];
export type Attributes = Readonly<Record<string, string | number | false | undefined>>;

const ENTITIES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** XML has no way to write a control character or half a surrogate pair. */
export const escapeMarkup = (text: string): string =>
  text.replace(/[&<>"\p{Cs}\uFFFE\uFFFF]|[^\P{Cc}\t\n\r]/gu, (character) => ENTITIES[character] ?? '\uFFFD');

export function printMarkup(content: Content): string {
  if (typeof content === 'string') return escapeMarkup(content);
  if (!content) return '';
  return 'markup' in content ? content.markup : content.reduce<string>((text, part) => text + printMarkup(part), '');
}

export function tag(name: string, attributes: Attributes, ...children: readonly Content[]): Markup {
  let pairs = '';
  for (const [key, value] of Object.entries(attributes))
    if (value !== undefined && value !== false)
      pairs += ` ${key}="${typeof value === 'number' ? value : escapeMarkup(value)}"`;
  return { markup: `<${name}${pairs}>${printMarkup(children)}</${name}>` };
}
