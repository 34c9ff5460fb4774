import { parse, type ValueNode } from '@humanwhocodes/momoa';
import { slice, type Span } from '../../base/text/edit';
import { arrayFrom, objectFrom, type Json, type Member } from '../json';
import { abridge, type Abridged } from './abridge';
import { describeError, type JsonSyntaxError } from './errors';
import { reuserOf } from './reuse';
import { scan, type Part, type Watcher } from './scan';
import { readWordList } from './word-list';
import { digitsOf } from '../json-numbers';

export interface JsonNode extends Span {
  readonly value: Json;
  /** The text of a number, where printing `value` might give another. */
  readonly digits?: string;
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

interface ParseOptions {
  readonly strict?: boolean;
  readonly watch?: Watcher;
  /** The tree of a text much like this one, parsed in the same mode. It only saves time. */
  readonly earlier?: JsonTree;
}

const memberOf = ({ key, node }: Child): Member => [key?.name ?? '', node.value, node.digits];

function convert(node: ValueNode, piece: Abridged, onLargeNumber: (span: Span) => void): JsonNode {
  const from = piece.offsetInText(node.loc.start.offset);
  const to = piece.offsetInText(node.loc.end.offset);
  const known = piece.leftOut.get(from);
  if (known) return known;
  // No spreads here: they made a large file take three times as long.
  if (node.type === 'Array') {
    const children = node.elements.map((element) => {
      const item = convert(element.value, piece, onLargeNumber);
      return { from: item.from, to: item.to, node: item };
    });
    return { from, to, children, value: arrayFrom(children.map(memberOf)) };
  }
  if (node.type === 'Object') {
    const children = node.members.map(({ name, value: content }) => {
      const key = {
        from: piece.offsetInText(name.loc.start.offset),
        to: piece.offsetInText(name.loc.end.offset),
        name: name.type === 'String' ? name.value : name.name,
      };
      const inner = convert(content, piece, onLargeNumber);
      return { from: key.from, to: inner.to, key, node: inner };
    });
    return { from, to, children, value: objectFrom(children.map(memberOf)) };
  }
  if (node.type === 'Number' && Math.abs(node.value) >= 2 ** 63) onLargeNumber({ from, to });
  // Barnum, too, reads NaN and Infinity as null.
  const isNull = !('value' in node) || (node.type === 'Number' && !Number.isFinite(node.value));
  if (isNull || node.type !== 'Number') return { from, to, value: isNull ? null : node.value };
  const digits = digitsOf(piece.text.slice(node.loc.start.offset, node.loc.end.offset), node.value);
  return { from, to, value: node.value, digits };
}

function isOversizedInteger(number: string): boolean {
  const [, minus, digits] = /^(-?)\+?(\d+|0x[\da-f]+)$/i.exec(number) ?? [];
  return digits !== undefined && BigInt(digits) - (minus ? 1n : 0n) >= 2n ** 63n;
}

/** Reads JSON5, or with `strict` plain JSON. */
export function parseJson(
  text: string,
  { strict = false, watch, earlier }: ParseOptions = {},
): JsonTree | JsonSyntaxError {
  const scanned = scan(text, watch);
  const { code, comments, parts } = scanned;
  if (strict && comments[0]) return { message: 'Strict JSON has no comments.', span: comments[0] };
  const largeNumbers: Span[] = [];
  const parsePiece = (piece: Abridged): JsonNode => {
    const { body } = parse(piece.text.replace(/^\uFEFF/, ' '), { mode: strict ? 'json' : 'json5' });
    return convert(body, piece, (span) => largeNumbers.push(span));
  };

  // The parser's own tree is many times the size of ours. One step at a time, it is dropped before it costs much.
  let hasFailed = false;
  function parseAlone(part: Part): JsonNode | undefined {
    if (code[part.from] === '[') return readWordList(code, part);
    try {
      return hasFailed ? undefined : parsePiece(abridge(code, part, parseAlone));
    } catch {
      // It stays in the text, where the error is found again with all that is around it.
      hasFailed = true;
      return undefined;
    }
  }

  const reuse = earlier && reuserOf(earlier, code);
  const rest = abridge(code, { from: 0, to: code.length, parts }, (part) => reuse?.(part) ?? parseAlone(part));
  try {
    const root = parsePiece(rest);
    const oversizedInteger = largeNumbers
      .toSorted((a, b) => a.from - b.from)
      .find((span) => isOversizedInteger(slice(text, span)));
    return { text, code, root, comments, oversizedInteger };
  } catch (error) {
    return describeError(error, scanned, rest.offsetInText);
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
