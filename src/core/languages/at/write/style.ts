import { memoizeWeak } from '../../../base/memoize';
import { indentAt, lineBreakOf, startsLine } from '../../../base/text/lines';
import type { Binding } from '../binding/bind';
import { entryItems } from '../binding/entries';
import type { EntryItem } from '../syntax/tree';

/** How the text around an edit is written. */
export interface Style {
  readonly text: string;
  readonly lineBreak: string;
  /** One level of indentation; empty in a file that has none. */
  readonly unit: string;
  /** `schema NAME { }` as the compiler has it, rather than the website's `NAME { }`. */
  readonly schemaKeyword: boolean;
  /** `note?: string` as the manual has it, rather than the compiler's `note: ? string`. */
  readonly optionalOnKey: boolean;
}

function unitIn(text: string, blocks: readonly EntryItem[]): string | undefined {
  for (const block of blocks) {
    const child = block.body?.items.find((item) => startsLine(text, item.from));
    if (child) return indentAt(text, child.from).slice(indentAt(text, block.from).length);
  }
  return undefined;
}

export const styleOf = memoizeWeak(({ text, tree, body, containers }: Binding): Style => {
  const schemas = entryItems(containers.schemas?.body);
  return {
    text,
    lineBreak: lineBreakOf(text),
    unit: unitIn(text, entryItems(body).slice(0, 20)) ?? unitIn(text, entryItems(tree.file).slice(0, 1)) ?? '  ',
    schemaKeyword: schemas.some((schema) => schema.name !== undefined),
    optionalOnKey: schemas.some((schema) => entryItems(schema.body).some(({ key }) => key.text.endsWith('?'))),
  };
});

export const indentLines = (lines: readonly string[], indent: string): string[] =>
  lines.map((line) => (line === '' ? line : indent + line));

/** Joins lines whose first continues a line that is indented by `indent`. */
export function joinLines({ lineBreak }: Style, [first = '', ...rest]: readonly string[], indent: string): string {
  return [first, ...indentLines(rest, indent)].join(lineBreak);
}
