import { digitsOf, exactValueOf } from './json-numbers';

export const OPERATORS = ['==', '!=', '>=', '<=', '>', '<'] as const;
export type Operator = (typeof OPERATORS)[number];
export type Literal = string | number | boolean;

/** `NODE.FIELD OP VALUE`. The language has no and, or or not. */
export interface Condition {
  /** The node whose output is tested, or `HANDED_VALUE` on a chosen edge. */
  readonly node: string;
  /** One name, or several for a nested field. */
  readonly path: readonly string[];
  readonly operator: Operator;
  readonly value: Literal;
  readonly quoted: boolean;
  /** The text of a number that is too long for `value` to hold. */
  readonly digits?: string;
}

/** What the condition of a chosen edge calls the value that is handed over. */
export const HANDED_VALUE = 'value';

const NAME = String.raw`[^\s.=!<>"]+`;
const CONDITION = new RegExp(String.raw`^\s*(${NAME})((?:\.${NAME})+)\s*(==|!=|>=|<=|>|<)\s*("[^"]*"|[^\s"=<>]+)\s*$`);
const NUMBER = /^-?\d+(\.\d+)?$/;

/** Captures the node of each `NODE.FIELD`, even in a text that is no valid condition. Compared values are passed over. */
export const CONDITION_SUBJECTS = /"[^"]*"|[=!<>]=?\s*[^\s"]+|(?<![\w-])([\w-]+)\.[\w.-]*/dg;

/** Marks that people and word processors quote with. To the language they are text like any other. */
export const OTHER_QUOTES = `'\`´‘’‚“”„«»‹›＂「」`;

export const isQuoted = (text: string): boolean => text.length >= 2 && text.startsWith('"') && text.endsWith('"');

/** A value as the DSL writes it in a condition or an enum. Quotes make it a string. */
export function parseLiteral(text: string): Literal {
  if (isQuoted(text)) return text.slice(1, -1);
  if (text === 'true' || text === 'false') return text === 'true';
  return NUMBER.test(text) ? Number(text) : text;
}

/** The digits of a literal, if it is a number that JavaScript would round. */
export function longDigitsIn(text: string): string | undefined {
  const digits = NUMBER.test(text) ? digitsOf(text, Number(text)) : undefined;
  return exactValueOf(['', Number(text), digits]) && digits;
}

/** A number as people type one, such as `.5`, `+3` or `1e3`. */
export function parseTypedNumber(text: string): number | undefined {
  const isNumber = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i.test(text.trim()) && Number.isFinite(Number(text));
  return isNumber ? Number(text) : undefined;
}

/** With no exponent, which the DSL would read as a word. */
export function printNumber(value: number): string {
  const [, sign, first, rest = '', exponent] = /^(-?)(\d)(?:\.(\d+))?e([+-]\d+)$/.exec(String(value)) ?? [];
  if (exponent === undefined) return String(value);
  const places = Number(exponent);
  return places < 0
    ? `${sign}0.${'0'.repeat(-places - 1)}${first}${rest}`
    : `${sign}${first}${rest.padEnd(places, '0')}`;
}

/** Quotes a string when asked to, and when it would be read as something else without. */
export function printLiteral(value: Literal, quoted = false): string {
  if (typeof value !== 'string') return typeof value === 'number' ? printNumber(value) : String(value);
  const safeBare = /^[\p{L}\p{N}_][\p{L}\p{N}_./+-]*$/u.test(value) && parseLiteral(value) === value;
  return quoted || !safeBare ? `"${value}"` : value;
}

export function parseCondition(text: string): Condition | undefined {
  const match = CONDITION.exec(text);
  if (!match) return undefined;
  const { 1: node, 2: path, 3: symbol, 4: value } = match;
  const operator = OPERATORS.find((candidate) => candidate === symbol);
  if (!node || !path || !operator || !value) return undefined;
  const digits = longDigitsIn(value);
  const literal = { value: parseLiteral(value), quoted: isQuoted(value), ...(digits && { digits }) };
  return { node, path: path.slice(1).split('.'), operator, ...literal };
}

export function printCondition({ node, path, operator, value, quoted, digits }: Condition): string {
  const literal = digits !== undefined && Number(digits) === value ? digits : printLiteral(value, quoted);
  return `${[node, ...path].join('.')} ${operator} ${literal}`;
}

/** Whether `actual` meets the condition. A missing field meets none, and only numbers are ordered. */
export function meetsCondition({ operator, value }: Condition, actual: unknown): boolean {
  if (actual === undefined) return false;
  if (operator === '==') return actual === value;
  if (operator === '!=') return actual !== value;
  if (typeof actual !== 'number' || typeof value !== 'number') return false;
  return { '>': actual > value, '<': actual < value, '>=': actual >= value, '<=': actual <= value }[operator];
}
