import { isCloser, isComment, isOpener, jsonTokens, type JsonToken } from '../../../model/json5/tokens';

const WIDTH = 100;

/** Tokens on one line, spaced as `{ "a": [1, 2] }`. */
function inline(tokens: readonly JsonToken[]): string {
  return tokens
    .map(({ text }, index) => {
      const before = tokens[index - 1]?.text ?? '[';
      const isTight = before === '[' || ',:]'.includes(text) || (before === '{' && text === '}');
      return isTight ? text : ` ${text}`;
    })
    .join('');
}

/** For each opening bracket that stays on one line, the index of its partner: it is empty, or was on one and is short. */
function shortContainers(text: string, tokens: readonly JsonToken[]): Map<number, number> {
  const short = new Map<number, number>();
  const open: number[] = [];
  for (const [index, token] of tokens.entries()) {
    if (isOpener(token)) open.push(index);
    const start = isCloser(token) ? open.pop() : undefined;
    if (start === undefined || index - start > WIDTH) continue;
    const inside = tokens.slice(start, index + 1);
    const wasOneLine = open.length > 0 && !text.slice(inside[0]?.from, token.to).includes('\n');
    if (inside.length === 2 || (wasOneLine && inline(inside).length <= WIDTH && !inside.some(isComment)))
      short.set(start, index);
  }
  return short;
}

/** Changes only the white space between the tokens of JSON5 text. */
export function formatJson(text: string): string[] {
  const tokens = jsonTokens(text);
  const short = shortContainers(text, tokens);
  const unit = /^(?:\t| +)(?=[^\s*])/m.exec(text.slice(tokens.find(isOpener)?.from))?.[0] ?? '  ';
  const lines: string[] = [];
  let depth = 0;
  let needsLine = true;
  for (let index = 0; index < tokens.length; index++) {
    const [before, token] = [tokens[index - 1], tokens[index]];
    if (!token) break;
    const breaks = text.slice(before?.to ?? token.from, token.from).split('\n').length - 1;
    const end = short.get(index);
    const written = end === undefined ? token.text : inline(tokens.slice(index, end + 1));
    const mustBreak = !before || before.text.startsWith('//');
    const startsLine: boolean =
      mustBreak || (isComment(token) ? breaks > 0 : isCloser(token) || (needsLine && token.text !== ','));
    if (isCloser(token)) depth--;
    if (startsLine && breaks > 1 && before && !isOpener(before) && !isCloser(token)) lines.push('');
    if (startsLine) lines.push(unit.repeat(depth) + written);
    else lines.push(`${lines.pop()}${',:'.includes(written) ? '' : ' '}${written}`);
    if (isOpener(token) && end === undefined) depth++;
    needsLine = isComment(token)
      ? needsLine || startsLine
      : token.text === ',' || (isOpener(token) && end === undefined);
    index = end ?? index;
  }
  return lines;
}
