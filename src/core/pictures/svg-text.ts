import { tag, type Attributes, type Markup } from './markup';

export const FONT = "'Inter Variable', Inter, 'Helvetica Neue', Arial, sans-serif";
const CODE_FONT = "'JetBrains Mono Variable', 'JetBrains Mono', Menlo, Consolas, monospace";

export interface Type {
  readonly size: number;
  readonly weight?: number;
  readonly isCode?: boolean;
}

/** In ems. There is nothing to measure with outside a browser, so these err on the wide side. */
function characterWidth(character: string, { isCode, weight }: Type): number {
  if (/\p{M}/u.test(character)) return 0;
  if (/[\u2E80-\u{10FFFF}]/u.test(character)) return 1.1;
  if (isCode) return 0.6;
  const isNarrow = /[ijlI.,:;'|! ·]/.test(character);
  const width = isNarrow
    ? 0.29
    : /[ftr()/-]/.test(character)
      ? 0.41
      : /[mwMW@…→]/.test(character)
        ? 0.92
        : /\p{Lu}/u.test(character)
          ? 0.7
          : 0.59;
  return weight ? width * 1.04 : width;
}

/** As much of the text as fits, on one line, and how wide that is. */
export function fitted(text: string, type: Type, room: number): { text: string; width: number } {
  const dots = characterWidth('…', type) * type.size;
  let [width, kept, cut] = [0, '', { text: '…', width: dots }];
  for (const character of text.replace(/\s+/g, ' ')) {
    width += characterWidth(character, type) * type.size;
    kept += character;
    if (width > room) return cut;
    if (width + dots <= room) cut = { text: `${kept}…`, width: width + dots };
  }
  return { text: kept, width };
}

/** `y` is the middle of the line. The baseline is worked out here, as not every program knows `dominant-baseline`. */
export function textLine(text: string, x: number, y: number, type: Type, attributes: Attributes): Markup {
  const font = { 'font-size': type.size, 'font-weight': type.weight, 'font-family': type.isCode && CODE_FONT };
  return tag('text', { x, y: (y + type.size * 0.36).toFixed(1), ...font, ...attributes }, text);
}
