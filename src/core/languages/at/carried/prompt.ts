import { member, type Json, type JsonObject } from '../../../model/json';
import { defined, stringIn, unlessEmpty } from '../../../carried/json';
import { tidyPrompt } from '../syntax/prompt-text';
import { unpairedBraces } from './spellable';

/** Full-width braces stand in for those without a partner. They read the same to a model, and the compiler skips them. */
export function withPairedBraces(text: string): string {
  const unpaired = unpairedBraces(text);
  return text.replace(/[{}]/g, (brace, at: number) => (unpaired.has(at) ? (brace === '{' ? '｛' : '｝') : brace));
}

const nearestPrompt = (text: string): string => tidyPrompt(withPairedBraces(text).replace(/\r+\n?/g, '\n'));

/** The exact text of a prompt. An edit to the visible text wins over a carried copy. */
export function liftPrompt(visible: string, record: Json | undefined): string {
  const copy = stringIn(record, 'text');
  if (copy !== undefined) return nearestPrompt(copy) === visible ? copy : visible;
  const braced = member(record, 'braces') === true ? visible.replaceAll('｛', '{').replaceAll('｝', '}') : visible;
  const text = (stringIn(record, 'start') ?? '') + braced + (stringIn(record, 'end') ?? '');
  return member(record, 'crlf') === true ? text.replaceAll('\n', '\r\n') : text;
}

/** What a prompt block can hold of a text, and what has to be carried to get the text back. */
export function lowerPrompt(text: string): { visible: string; record?: JsonObject } {
  const visible = nearestPrompt(text);
  if (visible === text) return { visible };
  const unix = text.replaceAll('\r\n', '\n');
  const content = unix.trim();
  const start = unix.slice(0, unix.indexOf(content));
  const differences = defined({
    start: start || undefined,
    end: unix.slice(start.length + content.length).slice(visible.length - visible.trimEnd().length) || undefined,
    braces: unpairedBraces(text).size > 0 || undefined,
    crlf: unix !== text || undefined,
  });
  return { visible, record: liftPrompt(visible, differences) === text ? unlessEmpty(differences) : { text } };
}
