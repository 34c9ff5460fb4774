// Finding names and rewriting them both start here, so neither can know of a use that the other does not.
import type { Span } from '../../base/text/edit';
import { CONDITION_SUBJECTS, HANDED_VALUE } from '../../model/condition';
import { NODE_KINDS, type Edge } from '../../model/model';
import { referenceIn } from '../../model/vocabulary/references';
import type { Row } from '../../model/rows';

/** A name, and where it stands in one value. */
export interface NameInText extends Span {
  readonly name: string;
  /** As in a row of the vocabulary: `node`, a node kind, or a block keyword such as `store`. */
  readonly refers: string;
  /** False where the value merely mentions the name, so that it makes sense even if nothing has that name. */
  readonly isWholeValue: boolean;
}

const NO_NAMES: readonly NameInText[] = [];

/** The set of names that `refers` draws on. All kinds of node share one. */
export const namespaceOf = (refers: string): string => (NODE_KINDS.some((kind) => kind === refers) ? 'node' : refers);

function capturedNames(text: string, pattern: RegExp, refers: string): NameInText[] {
  return [...text.matchAll(pattern)].flatMap(({ indices }) => {
    const [from, to] = indices?.slice(1).find(Boolean) ?? [];
    return from === undefined || to === undefined
      ? []
      : [{ name: text.slice(from, to), refers, from, to, isWholeValue: false }];
  });
}

export const mayHoldNames = (row: Row | undefined): boolean =>
  row !== undefined && row.type !== 'block' && (row.refers !== undefined || row.mentions !== undefined);

/** The names in the value of a field, or in one item of a list. */
export function namesInValue(row: Row | undefined, text: string): readonly NameInText[] {
  if (!row || row.type === 'block') return NO_NAMES;
  if (row.mentions) return capturedNames(text, row.mentions.pattern, row.mentions.refers);
  const name = referenceIn(row, text);
  if (name === undefined || row.refers === undefined) return NO_NAMES;
  const from = text.lastIndexOf(name);
  return [{ name, refers: row.refers, from, to: from + name.length, isWholeValue: !row.refersAfter }];
}

/** The nodes whose output the condition of an edge tests. */
export function namesInCondition({ when, chosen }: Edge): readonly NameInText[] {
  if (!when) return NO_NAMES;
  return capturedNames(when, CONDITION_SUBJECTS, 'node').filter(({ name }) => !(chosen && name === HANDED_VALUE));
}
