import type { Type } from '../diagram/text';
import { tag, type Attributes, type Markup } from './markup';

export const FONT = "'Inter Variable', Inter, 'Helvetica Neue', Arial, sans-serif";
const CODE_FONT = "'JetBrains Mono Variable', 'JetBrains Mono', Menlo, Consolas, monospace";

/** `y` is the middle of the row. The baseline is worked out here, as not every program knows `dominant-baseline`. */
export function textRow(text: string, x: number, y: number, type: Type, attributes: Attributes): Markup {
  const font = { 'font-size': type.size, 'font-weight': type.weight, 'font-family': type.isCode && CODE_FONT };
  return tag('text', { x, y: (y + type.size * 0.36).toFixed(1), ...font, ...attributes }, text);
}
