import { parseJson5 } from '../json5';
import { lineColumnFinder } from '../../base/text/lines';
import type { Json } from '../json';
import { stringifyJson } from '../json-numbers';

/** The value of a text that someone typed or pasted, or a sentence that says where it goes wrong. */
export function readJson(
  text: string,
  dialect: 'json' | 'json5' = 'json',
): { value: Json } | { error: string; offset: number } {
  if (text.trim() === '') return { error: 'The text is empty.', offset: 0 };
  const parsed = parseJson5(text, { strict: dialect === 'json' });
  if ('value' in parsed) return parsed;
  const { line, column } = lineColumnFinder(text)(parsed.offset);
  return { error: `Line ${line}, column ${column}: ${parsed.error}`, offset: parsed.offset };
}

export const printJson = (value: Json): string => stringifyJson(value, '  ');
