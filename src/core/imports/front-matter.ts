import { parse } from 'yaml';

/** A Markdown or Mermaid text, split at the lines of three hyphens around its settings. */
export interface FrontMatter {
  readonly lines: readonly string[];
  /** Where the rest of the text begins. Absent if the settings are never closed, so that `lines` is all the text. */
  readonly end?: number;
}

/** `text` has line feeds only. */
export function frontMatterOf(text: string): FrontMatter | undefined {
  const start = /^\s*---[ \t]*\n/.exec(text)?.[0].length;
  if (start === undefined) return undefined;
  const rest = text.slice(start);
  const closing = /^---[ \t]*$/m.exec(rest);
  const end = closing ? start + closing.index + closing[0].length : undefined;
  return { lines: rest.slice(0, closing?.index).split('\n'), end };
}

/** Every scalar stays text, so that `1.10` and `no` are what was typed. Undefined if the text is not YAML. */
export function yamlIn(text: string): unknown {
  try {
    // Looking for repeated keys takes time that grows with the square of their number.
    return parse(text, { schema: 'failsafe', uniqueKeys: false, logLevel: 'error' });
  } catch {
    return undefined;
  }
}

export const isMapping = (value: unknown): value is Readonly<Record<string, unknown>> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
