import type { Span } from '../../base/text/edit';
import { parseLiteral, type Literal } from '../../model/condition';
import type { JsonPath } from '../../model/schema/json-path';

/** A key or a plain value in an example. The span leaves out its quotes. */
export interface ExampleWord extends Span {
  /** The path to the object that has the key, or to the value. */
  readonly path: JsonPath;
  readonly isKey: boolean;
  readonly word: Literal;
  readonly isQuoted: boolean;
}

const TOKEN = /("(?:[^"\\\n]|\\.)*"|'[^'\n]*'|[\p{L}\p{N}_$.+-]+)(\??\s*:)?|<[^<>\n]*>|[[\]{},]/gu;

function unescaped(text: string): string {
  try {
    return String(JSON.parse(`"${text}"`));
  } catch {
    return text;
  }
}

/**
 * The words of the example at `span`. Examples are written for a model, so they need not be JSON: they hold
 * placeholders such as `<id>` and `...`, and choices such as `"low|high"`, each of which counts as a value.
 */
export function* wordsInExample(text: string, span: Span): Iterable<ExampleWord> {
  const path: (string | number)[] = [];
  for (const match of text.slice(span.from, span.to).matchAll(TOKEN)) {
    const [token, written, colon] = match;
    const step = path.at(-1);
    if (token === '{' || token === '[') path.push(token === '{' ? '' : 0);
    else if (token === '}' || token === ']') path.pop();
    else if (token === ',' && typeof step === 'number') path[path.length - 1] = step + 1;
    if (written === undefined) continue;
    const isQuoted = /^["']/.test(written);
    const content = isQuoted ? written.slice(1, -1) : written;
    const from = span.from + match.index + Number(isQuoted);
    if (colon !== undefined && typeof step === 'string') {
      const word = unescaped(content);
      path[path.length - 1] = word;
      yield { path: path.slice(0, -1), isKey: true, word, isQuoted, from, to: from + content.length };
      continue;
    }
    for (const { 0: choice, index } of content.matchAll(/[^|\s](?:[^|]*[^|\s])?/g)) {
      const word = isQuoted ? unescaped(choice) : parseLiteral(choice);
      yield { path: [...path], isKey: false, word, isQuoted, from: from + index, to: from + index + choice.length };
    }
  }
}
