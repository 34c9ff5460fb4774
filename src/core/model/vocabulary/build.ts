import type { BlockRow, FieldRow, FieldType, Row } from '../rows';

type FieldOptions = Omit<FieldRow, 'key' | 'type' | 'help'>;
type BlockOptions = Omit<BlockRow, 'key' | 'type' | 'help' | 'rows'>;

const field =
  (type: FieldType) =>
  (key: string, help: string, options?: FieldOptions): FieldRow => ({ key, type, help, ...options });

export const string = field('string');
export const word = field('word');
export const integer = field('integer');
export const number = field('number');
export const boolean = field('boolean');
export const duration = field('duration');
export const list = field('list');
export const prompt = field('prompt');
export const script = field('script');
export const flag = field('flag');

/** A word out of `values`, which are given with spaces between them. */
export function oneOf(key: string, values: string, help: string, options?: FieldOptions): FieldRow {
  return word(key, help, { values: values.split(' '), ...options });
}

export function block(key: string, help: string, rows: readonly Row[], options?: BlockOptions): BlockRow {
  return { key, type: 'block', help, rows, ...options };
}

export function namedBlock(key: string, help: string, rows: readonly Row[], options?: BlockOptions): BlockRow {
  return block(key, help, rows, { named: true, ...options });
}

export const newer = (...rows: readonly Row[]): Row[] => rows.map((row) => ({ ...row, newer: true }));
