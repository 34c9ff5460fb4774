import { tidyPrompt } from './prompt-text';
import { isPastBlock, type OpenBlock } from './recovery';
import type { Scanner } from './scanner';
import type { PromptValue } from './tree';

const BRACE_OR_LINE = /[{}]|\n[ \t]*(?=\S)/g;

/** Raw text up to the matching brace. `unsure` is set in a text whose braces do not pair up. */
export function parsePrompt(scanner: Scanner, unsure: OpenBlock | undefined): PromptValue {
  const { text, at: from } = scanner;
  let depth = 0;
  let end = text.length;
  BRACE_OR_LINE.lastIndex = from;
  for (let match = BRACE_OR_LINE.exec(text); match; match = BRACE_OR_LINE.exec(text)) {
    if (match[0] === '{') depth++;
    else if (match[0] === '}' && --depth === 0) {
      scanner.at = match.index + 1;
      return { type: 'prompt', from, to: scanner.at, text: text.slice(from + 1, match.index) };
    } else if (unsure && match[0] !== '}' && isPastBlock(scanner, unsure, BRACE_OR_LINE.lastIndex)) {
      end = match.index;
      break;
    }
  }
  const { to } = scanner.takeTrimmed(end);
  scanner.fail({ from, to: from + 1 }, 'This prompt has no closing "}". Each "{" in its text needs a "}" too.');
  return { type: 'prompt', from, to, text: text.slice(from + 1, to) };
}

/** A comment after the opening brace, with the space before it. On later lines `#` is text. */
export const promptComment = (raw: string): string => /^[ \t]+#[^\r\n]*(?=[\r\n])/.exec(raw)?.[0] ?? '';

export function promptText(raw: string): string {
  const [first = '', ...rest] = raw.slice(promptComment(raw).length).split(/\r\n?|\n/);
  // Space before a closing brace on the last line of text belongs to the brace.
  const below = [...rest.slice(0, -1), rest.at(-1)?.trimEnd() ?? ''].join('\n');
  if (first.trim() === '') return tidyPrompt(below);
  const gap = '\n'.repeat(rest.findIndex((line) => line.trim() !== '') + 1);
  return first.trim() + gap + tidyPrompt(below);
}
