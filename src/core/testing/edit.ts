import { expect } from 'vitest';
import { applyCommand } from '../document/apply-command';
import { isRefusal, type Command } from '../model/command';
import { detectFormat, read } from '../document/read';

export const readText = (text: string, files: Record<string, string> = {}) =>
  read({ format: detectFormat(undefined, text), text, files: new Map(Object.entries(files)) });

/** The text after the command, which must not be refused. */
export function edited(text: string, command: Command) {
  const result = applyCommand(readText(text), command);
  if (isRefusal(result)) throw new Error(`Refused: ${result.refusal}`);
  return result.reading.source.text;
}

/** Also tries the same edit with CRLF line ends. */
export function expectEdit(command: Command, { before, after }: { before: string; after: string }) {
  expect(edited(before, command)).toBe(after);
  const crlf = (text: string) => text.replaceAll('\n', '\r\n');
  if (before.includes('\n')) expect(edited(crlf(before), command)).toBe(crlf(after));
}

export function refusalOf(text: string, command: Command, files: Record<string, string> = {}) {
  const result = applyCommand(readText(text, files), command);
  return isRefusal(result) ? result.refusal : undefined;
}
