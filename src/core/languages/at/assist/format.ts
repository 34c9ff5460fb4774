import type { Binding } from '../binding/bind';
import { tidyPrompt } from '../syntax/prompt-text';
import { promptComment } from '../syntax/prompt';
import type { Body, EntryItem, Item, PromptValue } from '../syntax/tree';
import { indentLines, styleOf } from '../write/style';
import { slice, type Span } from '../../../base/text/edit';

const linesOf = (text: string): string[] => text.split(/\r?\n/);

/** Joins two runs of lines, the second continuing the last line of the first. */
const continued = (head: readonly string[], [first = '', ...rest]: readonly string[]): string[] => [
  ...head.with(-1, head.at(-1) + first),
  ...rest,
];

class Formatter {
  constructor(
    private readonly text: string,
    private readonly unit: string,
  ) {}

  /** Text whose inside is left alone, such as a list or a flow line. Only its later lines are indented anew. */
  private asWritten(span: Span): string[] {
    return linesOf(slice(this.text, span)).map((line, index) => {
      const content = line.trim();
      return index === 0 || content === '' || /^[\]}{]/.test(content) ? content : this.unit + content;
    });
  }

  private prompt({ text }: PromptValue): string[] {
    const [first = '', ...rest] = linesOf(text);
    if (rest.length === 0) return [first.trim() === '' ? '{ }' : `{ ${first.trim()} }`];
    const below = [...rest.slice(0, -1), rest.at(-1)?.trimEnd() ?? ''];
    const content = tidyPrompt(below.join('\n'));
    // After text on the first line, blank lines are part of the prompt.
    const hasText = first.slice(promptComment(text).length).trim() !== '';
    const gap = hasText
      ? Math.max(
          0,
          below.findIndex((line) => line.trim() !== ''),
        )
      : 0;
    const opening = hasText && !/^\s/.test(first) ? `{${first.trimEnd()}` : `{ ${first.trim()}`.trimEnd();
    return [
      opening,
      ...Array<string>(gap).fill(''),
      ...(content === '' ? [] : indentLines(content.split('\n'), this.unit)),
      '}',
    ];
  }

  private entry(item: EntryItem): string[] {
    const { key, name, value, body, colon } = item;
    const headEnd = (name ?? key).to;
    const contentStart = value?.from ?? (body ? body.from - 1 : item.to);
    const between =
      this.text.slice(headEnd, contentStart) + (value && body ? this.text.slice(value.to, body.from) : '');
    const head = [key.text + (name ? ` ${name.text}` : '') + (colon ? ': ' : ' ')];
    let lines = between.includes('#')
      ? [...this.asWritten({ from: item.from, to: contentStart }).slice(0, -1), '']
      : head;
    if (between.includes('#') && lines.length === 1) return this.asWritten(item);
    if (value) lines = continued(lines, value.type === 'prompt' ? this.prompt(value) : this.asWritten(value));
    return body ? continued(value ? continued(lines, [' ']) : lines, this.block(body)) : lines;
  }

  private item(item: Item): string[] {
    return item.type === 'entry' ? this.entry(item) : this.asWritten(item);
  }

  /** The lines of a body. The first is what stays on the line of the opening brace. */
  lines({ from, to, items }: Body): string[] {
    const lines = [''];
    let end = from;
    for (const item of [...items, undefined]) {
      const [tail = '', ...below] = linesOf(this.text.slice(end, item?.from ?? to)).map((line) =>
        line.replace(/^[\s,]*/, '').trimEnd(),
      );
      if (tail !== '') lines.push(`${lines.pop()} ${tail}`);
      for (const line of item || below.at(-1) === '' ? below.slice(0, -1) : below) {
        if (line !== '' || lines.at(-1) !== '') lines.push(line);
      }
      for (const line of item ? this.item(item) : []) lines.push(line);
      end = item?.to ?? to;
    }
    return lines.length > 1 && lines.at(-1) === '' ? lines.slice(0, -1) : lines;
  }

  private block(body: Body): string[] {
    const [tail = '', ...lines] = this.lines(body);
    const isOneLine = lines.length <= 1 && !slice(this.text, body).includes('\n');
    return isOneLine ? [['{', ...lines, '}'].join(' ')] : [`{${tail}`, ...indentLines(lines, this.unit), '}'];
  }
}

/** One item to a line, indented by depth, with at most one blank line in a row. Comments and values stay as they are. */
export function formatAt(binding: Binding): string[] {
  const { unit } = styleOf(binding);
  const [first = '', ...lines] = new Formatter(binding.text, /^( +|\t)$/.test(unit) ? unit : '  ').lines(
    binding.tree.file,
  );
  return first === '' ? lines : [first.trim(), ...lines];
}
