import { NODE_KINDS } from '../model';
import type { FieldRow, Row } from '../rows';

/** The name that a value of the row holds, which always ends the value. */
export function referenceIn(row: FieldRow, text: string): string | undefined {
  if (!row.refers || row.refersExcept?.test(text)) return undefined;
  if (!row.refersAfter) return text;
  const [word, name, ...rest] = text.split(/\s+/);
  return word === row.refersAfter && rest.length === 0 ? name : undefined;
}

/** `workspace: "work/"` is understood as `workspace { path: "work/" }`, although compilers ignore it. */
export function isPathForBlock(row: Row | undefined, value: unknown): boolean {
  const isOnePath = typeof value === 'string' || (Array.isArray(value) && value.length === 1);
  return row?.type === 'block' && !row.named && isOnePath && row.rows[0]?.key === 'path';
}

export const namesNode = ({ refers }: FieldRow): boolean =>
  refers === 'node' || NODE_KINDS.some((kind) => kind === refers);
