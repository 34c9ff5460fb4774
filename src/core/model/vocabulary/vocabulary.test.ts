import { expect, test } from 'vitest';
import { check } from '../../document/check';
import { sequence } from '../command';
import { addEntry, entriesAt, setField } from '../../commands/entries';
import { edited, readText } from '../../testing/edit';
import { entryAt } from '../entries';
import { DOCUMENT } from '../model';
import { rowAmong, rowsFor } from '.';
import type { Row } from '../rows';

const AT = `topology t : [] {
  agent a { }
  action b { }
  human c { }
  group d { }
  orchestrator { }
  gates { gate e { } }
  flow { a -> b }
}
`;
const BARNUM = `{ steps: [
  { name: "a", action: { kind: "Pool", instructions: { inline: "" } } },
  { name: "b", action: { kind: "Command", script: "" } } ] }`;

const SAMPLES = {
  string: 'a',
  word: 'a',
  integer: '1',
  number: '1',
  boolean: 'true',
  duration: '5m',
  list: ['a'],
  prompt: 'Go',
  script: 'true',
};

/** The path of each row that a form can show, below the blocks that lead to it. */
function leaves(rows: readonly Row[], path: string[] = []): [string[], Row][] {
  return rows.flatMap((row) => {
    const own = [...path, row.key === '*' ? 'own' : row.type === 'block' && row.named ? `${row.key} own` : row.key];
    return row.type === 'block' && row.rows.length > 0 ? leaves(row.rows, own) : [[own, row]];
  });
}

const rowAt = (rows: readonly Row[], [id, ...rest]: string[]) =>
  rest.length === 0 ? rowAmong(rows, id) : rowAt(rowAmong(rows, id)?.rows ?? [], rest);

function setting(key: string, path: string[], row: Row) {
  if (row.type === 'block' || row.type === 'flag') return addEntry(key, path, {});
  return setField(
    key,
    path,
    row.type === 'list' ? (row.values?.slice(0, 1) ?? SAMPLES.list) : (row.values?.[0] ?? SAMPLES[row.type]),
  );
}

test.each([AT, BARNUM])('every row can be set, is written in plain sight, and is known when read back', (text) => {
  const { language, nodes, edges } = readText(text).topology;
  const owners = [
    [DOCUMENT, 'document'] as const,
    ...nodes.map(({ key, kind }) => [key, kind] as const),
    ...edges.map(({ key }) => [key, 'edge'] as const),
  ];
  for (const [key, owner] of owners) {
    const all = leaves(rowsFor(language, owner));
    const written = edited(text, sequence(...all.map(([path, row]) => setting(key, path, row))));
    const reading = readText(written);
    expect(written).not.toMatch(/designer|x-topology/);
    expect(
      all.filter(
        ([path, row]) =>
          rowAt(rowsFor(language, owner), path) !== row || !entryAt(entriesAt(reading.topology, key)!, ...path),
      ),
    ).toEqual([]);
    expect(
      check(reading).filter(({ rule }) => /^(syntax|shape|unknown-key|misspelt-key|misplaced-block)$/.test(rule)),
    ).toEqual([]);
  }
});

test('an import can be added before its source is known', () => {
  expect(edited('topology t : [] {\n}', addEntry(DOCUMENT, ['import oven']))).toContain('import "" as oven');
});
