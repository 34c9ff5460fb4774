// The JSON5 parser stops at the first error, and text that is being typed nearly always has one.
import type { Span } from '../../base/text/edit';
import { STRING_OR_COMMENT } from './scan';

export interface JsonToken extends Span {
  readonly text: string;
}

const TOKEN = new RegExp(String.raw`${STRING_OR_COMMENT}|[[\]{}:,]|[^\s[\]{}:,"'/]+|/`, 'g');

export function jsonTokens(text: string): JsonToken[] {
  return Array.from(text.matchAll(TOKEN), ({ 0: token, index }) => ({
    from: index,
    to: index + token.trimEnd().length,
    text: token.trimEnd(),
  }));
}

export const isComment = ({ text }: JsonToken): boolean => /^\/[/*]/.test(text);
export const isOpener = ({ text }: JsonToken): boolean => text === '{' || text === '[';
export const isCloser = ({ text }: JsonToken): boolean => text === '}' || text === ']';
export const contentOf = ({ text }: JsonToken): string => text.replace(/^(["'])(.*?)\1?$/s, '$2');

/** An object or an array, as far as it could be read. */
export interface Container {
  readonly isArray: boolean;
  readonly parent?: Container;
  /** Its key or index in the parent. */
  readonly step?: string | number;
  /** The keys of an object, each with its value if that is one token. An array has its items. */
  readonly members: Map<string | number, string | undefined>;
  /** The containers directly inside. */
  readonly children: Container[];
}

/** What an offset is the place for. */
export interface JsonSpot {
  readonly container: Container;
  /** The key or index whose value goes here; absent where a key goes. */
  readonly step?: string | number;
  /** The string or word that the offset touches. */
  readonly token?: JsonToken;
}

export function pathOf({ parent, step }: Container): (string | number)[] {
  return parent && step !== undefined ? [...pathOf(parent), step] : [];
}

/** Reads the whole text, whatever is wrong with it, and says what belongs at the offset. Undefined in a comment. */
export function spotAt(text: string, offset: number): JsonSpot | undefined {
  let container: Container = { isArray: true, members: new Map(), children: [] };
  let key: string | undefined;
  let expectsValue = false;
  let spot: JsonSpot | undefined;
  const here = (): JsonSpot => ({
    container,
    step: container.isArray ? container.members.size : expectsValue ? key : undefined,
  });
  for (const token of jsonTokens(text)) {
    const isWord = !/^[[\]{}:,]$/.test(token.text);
    if (isComment(token)) {
      if (!spot && token.from < offset && offset <= token.to) return undefined;
      continue;
    }
    if (!spot && isWord && token.from <= offset && offset <= token.to) spot = { ...here(), token };
    else if (!spot && token.from >= offset) spot = here();
    const { step } = here();
    if (isOpener(token)) {
      const child: Container = {
        isArray: token.text === '[',
        parent: container,
        step,
        members: new Map(),
        children: [],
      };
      container.children.push(child);
      if (step !== undefined) container.members.set(step, undefined);
      container = child;
    } else if (isCloser(token)) container = container.parent ?? container;
    else if (isWord && step !== undefined) container.members.set(step, contentOf(token));
    else if (isWord && token !== spot?.token) container.members.set((key = contentOf(token)), undefined);
    else if (isWord) key = contentOf(token);
    expectsValue = token.text === ':';
  }
  return spot ?? here();
}
