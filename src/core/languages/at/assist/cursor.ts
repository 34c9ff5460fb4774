import { holds, type Span } from '../../../base/text/edit';
import type { CursorHelp, Keyword } from '../../../model/editor-help';
import type { Row } from '../../../model/rows';
import { rowAmong } from '../../../model/vocabulary';
import type { Binding } from '../binding/bind';
import { outlineOf } from '../binding/sites';
import { asAtReading } from '../read';
import type { Token } from '../syntax/tree';
import { TYPE_WORDS } from '../vocabulary/structure';
import { completeAt, EDGE_ROWS } from './complete';

const keywordOf = (key: Token, row: Row | undefined): Keyword | undefined => row && { span: key, word: key.text, row };

function keywordAt(binding: Binding, offset: number): Keyword | undefined {
  const isUnderCursor = (span: Span): boolean => holds(span, offset);
  for (const { item, row, scope } of outlineOf(binding).sites) {
    const { key, value } = item;
    if (isUnderCursor(key)) return keywordOf(key, row);
    if (!scope.fields || value?.type !== 'scalar' || !isUnderCursor(value)) continue;
    const type = Object.entries(TYPE_WORDS).find(([word]) => value.text.endsWith(word));
    return type && { span: value, word: type[0], help: type[1] };
  }
  const hop = [...binding.edges.values()].find((edge) => edge.hop.brackets.some(isUnderCursor))?.hop;
  const key = hop?.attributes.find((attribute) => isUnderCursor(attribute.key))?.key;
  return key && keywordOf(key, rowAmong(EDGE_ROWS, key.text));
}

export const AT_CURSOR_HELP: CursorHelp = {
  complete: (reading, offset) => completeAt(asAtReading(reading), offset),
  keywordAt: (reading, offset) => keywordAt(asAtReading(reading).binding, offset),
};
