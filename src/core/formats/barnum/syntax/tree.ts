import { parse, type ValueNode } from '@humanwhocodes/momoa';
import { LimitExceeded, LIMITS } from '../../../limits';
import type { Span } from '../../../text/edit';
import type { Json } from '../../../topology/json';

export interface JsonNode extends Span {
  readonly value: Json;
  /** The members of an object or the items of an array. */
  readonly children?: readonly Child[];
}

/** Its span runs from the key, if there is one, to the end of the value. */
export interface Child extends Span {
  readonly key?: Span & { readonly name: string };
  readonly node: JsonNode;
}

export interface JsonTree {
  readonly text: string;
  /** The text with its comments turned into spaces. */
  readonly code: string;
  readonly root: JsonNode;
  readonly comments: readonly Span[];
  /** The first integer that does not fit 64 bits. */
  readonly oversizedInteger?: Span;
}

export interface JsonSyntaxError {
  readonly message: string;
  readonly span: Span;
}

const STRING_COMMENT_OR_BRACKET =
  /"[^"\\\n]*(?:\\(?:\r\n|[^])[^"\\\n]*)*"?|'[^'\\\n]*(?:\\(?:\r\n|[^])[^'\\\n]*)*'?|\/\/[^\r\n]*|\/\*[^]*?(?:\*\/|$)|[[\]{}]/g;

/** Is told of each string and opening bracket before the text is parsed, with the offsets of the brackets around it. */
export type Watcher = (from: number, open: readonly number[]) => void;

/** The parser recurses on each level of nesting and on each comment in a row, so both are dealt with before it runs. */
function scan(text: string, watch?: Watcher): { code: string; comments: Span[]; unclosed?: number } {
  const comments: Span[] = [];
  const open: number[] = [];
  for (const { 0: token, index: from } of text.matchAll(STRING_COMMENT_OR_BRACKET)) {
    if (token === '}' || token === ']') open.pop();
    else if (token[0] !== '/') {
      watch?.(from, open);
      if ((token === '{' || token === '[') && open.push(from) > LIMITS.depth) throw new LimitExceeded('depth', from);
    } else if (token[1] === '/' || (token.endsWith('*/') && token.length > 3)) {
      comments.push({ from, to: from + token.length });
    }
  }
  const blanked = comments.map(
    ({ from, to }, index) =>
      text.slice(comments[index - 1]?.to ?? 0, from) +
      text.slice(from, to).replace(/[^\r\n]+/g, (run) => ' '.repeat(run.length)),
  );
  return { code: blanked.join('') + text.slice(comments.at(-1)?.to ?? 0), comments, unclosed: open.at(-1) };
}

const TOKEN_NAMES: Readonly<Record<string, string>> = {
  LBrace: '"{"',
  RBrace: '"}"',
  LBracket: '"["',
  RBracket: '"]"',
  Colon: '":"',
  Comma: '","',
  Identifier: 'word',
};

function describe(error: unknown, code: string, unclosed: number | undefined): JsonSyntaxError {
  if (!(error instanceof Error) || !('offset' in error) || typeof error.offset !== 'number') throw error;
  const at = (from: number, message: string): JsonSyntaxError => ({
    message,
    span: { from: Math.min(from, code.length), to: Math.min(from + 1, code.length) },
  });
  if (code.trim() === '') return at(0, 'The file is empty.');
  const token = /^Unexpected token (\w+)/.exec(error.message)?.[1];
  const ranOut = error.message.startsWith('Unexpected end') || (token && code.slice(error.offset + 1).trim() === '');
  if (ranOut && unclosed !== undefined) return at(unclosed, `This "${code[unclosed]}" is never closed.`);
  if (token) {
    const afterValue = /["'\]}\w]/.test(code.slice(0, error.offset).trimEnd().at(-1) ?? '');
    const hint = afterValue && !/^(R|Co)/.test(token) ? ' A comma or colon may be missing before it.' : '';
    return at(error.offset, `Unexpected ${TOKEN_NAMES[token] ?? token.toLowerCase()}.${hint}`);
  }
  if (/^Unexpected character '[\r\n]/.test(error.message)) {
    return at(error.offset - 1, 'The string is still open at the end of the line. Write a line break in it as \\n.');
  }
  return at(error.offset, error.message.replace(/( found)?\.? \(\d+:\d+\)$/, '.'));
}

/** Reads JSON5, or with `strict` plain JSON. */
export function parseJson(
  text: string,
  { strict = false, watch }: { strict?: boolean; watch?: Watcher } = {},
): JsonTree | JsonSyntaxError {
  const { code, comments, unclosed } = scan(text, watch);
  if (strict && comments[0]) return { message: 'Strict JSON has no comments.', span: comments[0] };
  let oversizedInteger: Span | undefined;

  function convert(node: ValueNode): JsonNode {
    const from = node.loc.start.offset;
    const to = node.loc.end.offset;
    // No spreads here: they made a large file take three times as long.
    if (node.type === 'Array') {
      const children = node.elements.map((element) => {
        const item = convert(element.value);
        return { from: item.from, to: item.to, node: item };
      });
      return { from, to, children, value: children.map((child) => child.node.value) };
    }
    if (node.type === 'Object') {
      const children = node.members.map(({ name, value: content }) => {
        const key = {
          from: name.loc.start.offset,
          to: name.loc.end.offset,
          name: name.type === 'String' ? name.value : name.name,
        };
        return { from: key.from, to: content.loc.end.offset, key, node: convert(content) };
      });
      const value = Object.fromEntries(children.map((child) => [child.key.name, child.node.value]));
      return { from, to, children, value };
    }
    if (node.type === 'Number' && Math.abs(node.value) >= 2 ** 63) {
      const [, minus, digits] = /^(-?)\+?(\d+|0x[\da-f]+)$/i.exec(text.slice(from, to)) ?? [];
      if (digits && BigInt(digits) - (minus ? 1n : 0n) >= 2n ** 63n) oversizedInteger ??= { from, to };
    }
    // Barnum, too, reads NaN and Infinity as null.
    const isNull = !('value' in node) || (node.type === 'Number' && !Number.isFinite(node.value));
    return { from, to, value: isNull ? null : node.value };
  }

  try {
    const root = convert(parse(code.replace(/^\uFEFF/, ' '), { mode: strict ? 'json' : 'json5' }).body);
    return { text, code, root, comments, oversizedInteger };
  } catch (error) {
    return describe(error, code, unclosed);
  }
}

export const isTree = (parsed: JsonTree | JsonSyntaxError): parsed is JsonTree => 'root' in parsed;

/** Of two members with one key the last counts. */
export function childAt(node: JsonNode | undefined, ...path: readonly (string | number)[]): Child | undefined {
  let child: Child | undefined;
  let current = node;
  for (const step of path) {
    const children = current?.children;
    child = typeof step === 'number' ? children?.[step] : children?.findLast(({ key }) => key?.name === step);
    current = child?.node;
  }
  return child;
}
