import { indentAt, lineBreakOf, startsLine } from '../../base/text/lines';
import { isJsonArray, isJsonObject, membersOf, type Json, type Member } from '../json';
import type { JsonTree } from './tree';

export interface JsonStyle {
  /** One level of indentation; undefined in a file that is all on one line. */
  readonly unit: string | undefined;
  readonly lineBreak: string;
  readonly quote: string;
  readonly bareKeys: boolean;
  readonly trailingCommas: boolean;
}

export const STRICT_STYLE: JsonStyle = {
  unit: '  ',
  lineBreak: '\n',
  quote: '"',
  bareKeys: false,
  trailingCommas: false,
};

const WIDTH = 100;

export function styleOf({ text, code, root }: JsonTree): JsonStyle {
  const children = root.children ?? [];
  const nested = children.flatMap(({ node }) => node.children ?? []);
  const leading = [...children, ...nested.slice(0, 3)].find(({ from }) => startsLine(code, from));
  const indented = leading && indentAt(text, leading.from).slice(indentAt(text, root.from).length);
  const last = children.at(-1);
  return {
    unit: indented ?? (nested.length > 0 ? undefined : STRICT_STYLE.unit),
    lineBreak: lineBreakOf(text),
    quote: /["']/.exec(code)?.[0] ?? '"',
    bareKeys: children[0] !== undefined && !/["']/.test(text.charAt(children[0].from)),
    trailingCommas: last !== undefined && code.slice(last.to, root.to).includes(','),
  };
}

export function printString(value: string, quote: string): string {
  const json = JSON.stringify(value).replace(/[\u2028\u2029]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16)}`);
  if (quote === '"') return json;
  return `'${json.slice(1, -1).replace(/\\.|'/g, (mark) => (mark === '\\"' ? '"' : mark === "'" ? "\\'" : mark))}'`;
}

export function printKey(key: string, style: JsonStyle): string {
  return style.bareKeys && /^(?!(true|false|null)$)[A-Za-z_$][\w$]*$/.test(key) ? key : printString(key, style.quote);
}

function labelled(value: Json, style: JsonStyle): Member[] {
  if (typeof value !== 'object' || value === null) return [];
  return membersOf(value).map(([key, item, digits]) => [
    isJsonArray(value) ? '' : `${printKey(key, style)}: `,
    item,
    digits,
  ]);
}

function printOnOneLine(value: Json, style: JsonStyle): string {
  if (typeof value === 'string') return printString(value, style.quote);
  if (value === null || typeof value !== 'object') return JSON.stringify(value);
  const inner = labelled(value, style).map(([label, item, digits]) => label + (digits ?? printOnOneLine(item, style)));
  if (isJsonArray(value)) return `[${inner.join(', ')}]`;
  return inner.length === 0 ? '{}' : `{ ${inner.join(', ')} }`;
}

const holdsObject = (value: Json): boolean =>
  typeof value === 'object' && Object.values(value ?? {}).some((item: Json) => isJsonObject(item) || holdsObject(item));

/** `indent` is that of the line on which the value starts; without one, the value stays on that line. */
export function printJson(value: Json, style: JsonStyle, indent: string | undefined): string {
  if (indent === undefined || style.unit === undefined || typeof value !== 'object')
    return printOnOneLine(value, style);
  const items = labelled(value, style);
  if (!holdsObject(value)) {
    const line = printOnOneLine(value, style);
    if (items.length === 0 || indent.length + line.length <= WIDTH - 20) return line;
  }
  const inner = indent + style.unit;
  const lines = items.map(([label, item, digits]) => inner + label + (digits ?? printJson(item, style, inner)));
  const body = lines.join(`,${style.lineBreak}`) + (style.trailingCommas ? ',' : '');
  const [open, close] = isJsonArray(value) ? '[]' : '{}';
  return [open, body, indent + close].join(style.lineBreak);
}

export const printJsonFile = (value: Json): string => `${printJson(value, STRICT_STYLE, '')}\n`;
