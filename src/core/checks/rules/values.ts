// The rules that the vocabulary table spells out: each value, each name that a value holds, and each required field.
import { quoted, withArticle } from '../../base/text/wording';
import { NAME } from '../../model/vocabulary/names';
import { memoizeWeak } from '../../base/memoize';
import { addEntry } from '../../commands/entries';
import { asList, entryAt, textAt } from '../../model/entries';
import { nodeNamed } from '../../model/lookup';
import { DOCUMENT, type Topology } from '../../model/model';
import type { Place } from '../../model/place';
import { isPathForBlock, referenceIn } from '../../model/vocabulary/references';
import type { FieldRow, Row } from '../../model/rows';
import { namesOf, placeIn, titleOf, walk, type Visit } from '../../meaning/blocks';
import { limitsValues, valueFault } from '../analysis/value-fault';
import type { Fix } from '../../model/finding';
import { fix, removeValue, setValue } from '../repairs';
import type { Problem, Rule } from '../rule';
import { didYouMean, guesser } from '../guess';

const isAnchor = (row: FieldRow): boolean => row.refersCode === 'V13';

/** The value of a field, or each item of a list, with its place. */
function itemsOf({ entry, at }: Visit): [string, Place][] {
  if (typeof entry.value === 'string') return [[entry.value, at]];
  return asList(entry.value).map((text, item) => [text, { key: at.key, path: at.path, item }]);
}

function shapeFault({ entry, row }: Visit): string | undefined {
  if (!row || row.key === '*' || row.key === 'include' || isPathForBlock(row, entry.value)) return undefined;
  if (row.type === 'block')
    return entry.entries ? undefined : `is a block, written ${row.key}${row.named ? ' NAME' : ''} { }`;
  if (entry.entries && !row.rows) return `is a field, written ${row.key}: VALUE`;
  if (entry.value === undefined) return row.type === 'flag' || entry.entries ? undefined : 'needs a value';
  return Array.isArray(entry.value) && row.type !== 'list' && !isAnchor(row)
    ? 'takes one value, not a list'
    : undefined;
}

export const badValue: Rule = {
  id: 'bad-value',
  severity: 'error',
  summary: 'A value is not one that its field allows. Where no compiler has a rule for the field, it is a warning.',
  *check(topology) {
    for (const visit of walk(topology).visits) {
      const { holder, entry, row } = visit;
      const shape = shapeFault(visit);
      if (shape) {
        const message = `"${entry.key}" ${shape}, so this has no effect.`;
        yield { at: { ...visit.at, part: 'key' }, severity: 'warning', node: holder.node, message };
      }
      if (shape || !row || row.type === 'block' || !limitsValues(row)) continue;
      for (const [text, at] of itemsOf(visit)) {
        const fault = valueFault(row, text);
        if (!fault || (fault.code === 'V81' && textAt(holder.entries, 'type') === 'brain')) continue;
        const shown = row.key === 'api-key' ? 'the key itself, which anyone who reads this file can see' : quoted(text);
        yield {
          at,
          code: fault.code,
          severity: fault.code ? (row.severity ?? 'error') : 'warning',
          node: holder.node,
          message: `"${entry.key}" must be ${fault.expected}, not ${shown}.`,
          fixes: fault.replacements.map((value) => fix(`Change it to ${value}`, setValue(at, value))),
        };
      }
    }
  },
};

/** Where a block of each kind is declared, for the kinds that are valid while they are still empty. */
const SECTIONS: Readonly<Record<string, (name: string) => string[]>> = {
  artifact: (name) => ['artifacts', `artifact ${name}`],
  store: (name) => ['memory', `store ${name}`],
  retrieval: (name) => ['memory', `retrieval ${name}`],
  skill: (name) => [`skill ${name}`],
  server: (name) => ['mcp-servers', name],
  machine: (name) => ['machines', `machine ${name}`],
  person: (name) => [`person ${name}`],
};

function declare(kind: string, name: string): Fix | undefined {
  const path = NAME.test(name) ? SECTIONS[kind]?.(name) : undefined;
  return path && fix(`Declare the ${kind} "${name}"`, addEntry(DOCUMENT, path));
}

function missing(topology: Topology, refers: string, name: string): string {
  const other = ['agent', 'gate', 'human'].includes(refers) ? nodeNamed(topology, name)?.kind : undefined;
  const noun = refers === 'node' ? topology.language.labels.node : refers;
  return other ? `that is ${withArticle(other)}, not ${withArticle(refers)}` : `no ${noun} has that name`;
}

export const unknownReference: Rule = {
  id: 'unknown-reference',
  severity: 'error',
  summary: "A field, or Barnum's `entrypoint`, names something that is not declared.",
  *check(topology) {
    const known = new Map<string, { names: Set<string>; guess: (name: string) => string | undefined }>();
    for (const visit of walk(topology).visits) {
      const { holder, entry, row } = visit;
      if (!row || row.type === 'block' || !row.refers || row.refersCode === false) continue;
      const names = known.get(row.refers)?.names ?? new Set(namesOf(topology, row.refers));
      const guess = known.get(row.refers)?.guess ?? guesser(names);
      known.set(row.refers, { names, guess });
      for (const [text, at] of itemsOf(visit)) {
        const name = referenceIn(row, text);
        if (name === undefined || names.has(name)) continue;
        const near = guess(name);
        const isError = row.refersCode !== undefined;
        yield {
          at,
          code: row.refersCode,
          severity: row.refersSeverity ?? (isError ? 'error' : 'warning'),
          node: holder.node,
          message: `"${entry.key}" names ${quoted(name)}, but ${missing(topology, row.refers, name)}.${didYouMean(near)}`,
          fixes: [
            near === undefined
              ? undefined
              : fix(`Change it to ${quoted(near)}`, setValue(at, text.slice(0, text.length - name.length) + near)),
            declare(row.refers, name),
            at.item === undefined ? undefined : fix(`Remove it from "${entry.key}"`, removeValue(at)),
          ],
        };
      }
    }
  },
};

const requiredAmong = memoizeWeak((rows: readonly Row[]) =>
  rows.filter((row) => row.type !== 'block').filter((row) => row.requiredCode),
);

export const missingField: Rule = {
  id: 'missing-field',
  severity: 'error',
  summary: 'A block lacks a field that it must have.',
  *check(topology): Iterable<Problem> {
    for (const holder of walk(topology).holders) {
      for (const row of holder.rows.length > 0 ? requiredAmong(holder.rows) : []) {
        if (entryAt(holder.entries, row.key)?.value !== undefined) continue;
        const at = placeIn(holder, row.key);
        yield {
          at: placeIn(holder),
          code: row.requiredCode,
          node: holder.node,
          message: `${titleOf(holder)} has no "${row.key}". ${row.help}`,
          fixes: row.suggestions?.map((value) => fix(`Set ${row.key}: ${value}`, setValue(at, value))),
        };
      }
    }
  },
};
