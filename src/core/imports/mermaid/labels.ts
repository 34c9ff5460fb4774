import { NOTE_SIGN, tidyNote } from '../../model/notes';
import { decodeEntities } from '@mermaid-js/core/text';
import { parseCondition, type Condition } from '../../model/condition';
import type { Entry } from '../../model/model';

const BREAK = /<br ?\/?>|\\n|\n/i;
const DECORATION =
  /<\/?(?:b|i|u|s|em|strong|code|small|span|div|p|a|sub|sup|font|center)(?: [^<>]*)?>|\bfa[bkrsl]?:fa-[\w-]+/gi;
const EMPHASIS = /\*+|(?<![\p{L}\p{N}_])_+|(?<!_)_+(?![\p{L}\p{N}_])/gu;

/** The rows of a label as they are read in the picture. */
export function rowsIn(text: string, labelType: string): string[] {
  const plain = labelType === 'markdown' ? text.replace(EMPHASIS, '') : text;
  return plain
    .split(BREAK)
    .map((row) => decodeEntities(row.replace(DECORATION, '')).replaceAll('\u2060', '').trim())
    .filter(Boolean);
}

/** What the label of a line says. */
export interface LineLabel {
  /** Its `node` is a placeholder: whether the path begins with a node's name depends on the chart. */
  readonly test?: Condition;
  readonly max?: number;
  readonly onError?: string;
  readonly entries: readonly Entry[];
  /** The rows that are only words. */
  readonly words: readonly string[];
}

const FIELD_NAME = /^[A-Za-z_][\w-]*$/;
const DEEPEST_FIELD = 8;

/** `verdict == approve` or `score ≥ 0.8`. Only numbers are ordered, so `draft > review` is just words. */
function testIn(text: string): Condition | undefined {
  const test = parseCondition(`source.${text.replace('≥', '>=').replace('≤', '<=').replace('≠', '!=')}`);
  if (!test || test.path.length > DEEPEST_FIELD || !test.path.every((name) => FIELD_NAME.test(name))) return undefined;
  if (typeof test.value !== 'string')
    return typeof test.value === 'number' || /^[=!]/.test(test.operator) ? test : undefined;
  const value = test.quoted ? test.value : test.value.replace(/^'(.*)'$/, '$1');
  const isValue = test.quoted || /^[\p{L}\p{N}_./+-]+$/u.test(value);
  return isValue && /^[=!]/.test(test.operator) ? { ...test, value } : undefined;
}

const ATTRIBUTE = /^(?:(race|reflection|finish)|(per|tolerance|wait|weight) ([\w.%-]+))$/;

/** `isOwn` is for a picture that this program exported, in which every attribute of an edge is spelled out. */
export function labelIn(rows: readonly string[], isOwn: boolean, isError: boolean): LineLabel {
  const [entries, words]: [Entry[], string[]] = [[], []];
  let [test, max, onError]: [Condition?, number?, string?] = [];

  function take(part: string): boolean {
    const [, bound] = /^max ([1-9]\d{0,8})$/i.exec(part) ?? [];
    const [, type] = /^on (\S+)$/.exec(part) ?? [];
    const [, flag, key = flag, value] = (isOwn && ATTRIBUTE.exec(part)) || [];
    const found = test ? undefined : testIn(part.replace(/^(?:when|if) /i, ''));
    if (bound !== undefined && max === undefined) max = Number(bound);
    else if (type !== undefined && isError) onError = type === 'error' ? '' : type;
    else if (key !== undefined) entries.push({ key, value });
    else if (found) test = found;
    else return false;
    return true;
  }

  for (const row of rows) {
    const rest = take(row) ? [] : row.split(' · ').filter((part) => !take(part));
    if (rest.length > 0) words.push(rest.join(' · '));
  }
  return { test, max, onError, entries, words };
}

/** Takes the rows of a note, as our own export writes them, out of a label. */
export function withNoteApart(all: readonly string[]): { rows: string[]; note: string | undefined } {
  const noted = all.filter((row) => row.startsWith(NOTE_SIGN)).map((row) => row.slice(NOTE_SIGN.length));
  return { rows: all.filter((row) => !row.startsWith(NOTE_SIGN)), note: tidyNote(noted.join('\n')) };
}
