import { edit } from '../../../checks/repairs';
import type { Problem } from '../../../checks/rule';
import { renameField } from '../../../commands/schema-renames';
import { insertAt, replace, slice } from '../../../base/text/edit';
import { isQuoted } from '../../../model/condition';
import { entryAt, textAt } from '../../../model/entries';
import { nodeAt } from '../../../model/lookup';
import { SCHEMA_SLOT_NAMES, SCHEMA_SLOTS } from '../../../model/outputs';
import { isPathForBlock } from '../../../model/vocabulary/references';
import { fieldName, unquote, fieldEntry } from '../binding/entries';
import { breakLike, commentOut, intoSection } from '../lint/edits';
import { portabilityRule, problem } from '../lint/text-rule';
import type { AtReading } from '../read';
import { outlineOf, parentWord, type Site } from '../binding/sites';
import { readsAsScalar } from '../syntax/values';
import { printList } from '../write/print';
import { styleOf } from '../write/style';

const KEEPS_QUOTES = new Set(['word', 'integer', 'number', 'boolean', 'duration']);

export const quotedWord = portabilityRule(
  {
    id: 'quoted-word',
    portability: 'Quotes that compilers keep or need',
    summary:
      'A duration, a number, a model or one of a set of words is in quotes, which compilers take as part of the value (F14); or a role has none.',
  },
  function* ({ binding }) {
    for (const site of outlineOf(binding).sites) {
      const {
        item: { key, value },
        row,
      } = site;
      if (value?.type !== 'scalar' || !row || row.type === 'block') continue;
      const bare = unquote(value.text);
      if (parentWord(site) === 'roles' && bare === value.text) {
        yield problem(
          site.key,
          value,
          'Compilers ignore a role that is not in quotes.',
          edit('Add the quotes', replace(value, `"${bare}"`)),
        );
      }
      if (
        bare === value.text ||
        row.key === '*' ||
        !KEEPS_QUOTES.has(row.type) ||
        row.eitherWay ||
        !readsAsScalar(bare) ||
        isQuoted(bare)
      )
        continue;
      const message = `Compiler 0.2.5 takes the quotes as part of the value of "${key.text}".`;
      yield problem(site.key, value, message, edit('Remove the quotes', replace(value, bare)));
    }
  },
);

function listProblem({ binding: { text } }: AtReading, site: Site): Problem | undefined {
  const { row } = site;
  const { key, value } = site.item;
  if (value?.type === 'scalar' && row?.type === 'list' && !row.eitherWay) {
    const remedy = edit('Add the brackets', replace(value, `[${value.text}]`));
    return problem(site.key, value, `Compilers ignore "${key.text}" unless its value is a list in brackets.`, remedy);
  }
  if (value?.type !== 'list' || !row || row.key === '*') return undefined;
  if (row.key === 'members' && slice(text, value).includes('\n')) {
    const notes = (slice(text, value).match(/#.*/g) ?? []).map((note) => note + breakLike(text, key.from)).join('');
    const remedy = edit(
      'Put the list on one line',
      insertAt(key.from, notes),
      replace(value, printList(value.items.map((item) => unquote(item.text)))),
    );
    return problem(site.key, key, 'Compilers read "members" only if the whole list is on one line.', remedy);
  }
  const split = value.items.find((item) => item.text.includes(',') || item.text.includes(']'));
  const effect = split?.text.includes(']') ? 'ends the list at the "]"' : 'splits it at the comma';
  return (
    split &&
    problem(
      site.key,
      split,
      `Compiler 0.2.5 ${effect} in this item, quotes or not. Later ones read it whole. Reword it, or move it into a script.`,
    )
  );
}

export const listSpelling = portabilityRule(
  {
    id: 'list-spelling',
    portability: 'Lists that compilers misread',
    summary: 'A list has no brackets, an item holds `,` or `]`, or `members` spans lines (F10).',
  },
  (reading) =>
    outlineOf(reading.binding)
      .sites.map((site) => listProblem(reading, site))
      .filter((found) => found !== undefined),
);

const DIGITS = ['zero', 'one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine'];

/** `p95` as `p-nine-five`. */
function inLetters(name: string): string {
  const spelled = name
    .normalize('NFD')
    .replaceAll(/\p{M}/gu, '')
    .replaceAll(/\d/g, (digit) => `-${DIGITS[Number(digit)]}-`);
  return spelled.replaceAll(/[^A-Za-z_]+/g, '-').replaceAll(/^-|-$|-(?=_)|(?<=_)-/g, '');
}

function isOurs(site: Site | undefined): boolean {
  return (
    site !== undefined &&
    ((site.item.key.text === 'designer' && parentWord(site) === 'extensions') || isOurs(site.scope.site))
  );
}

export const droppedKey = portabilityRule(
  {
    id: 'dropped-key',
    portability: 'Keys that compilers drop',
    summary: 'The key of a field holds something other than letters, `-` and `_`, such as a digit (F9).',
  },
  function* ({ binding }) {
    for (const site of outlineOf(binding).sites) {
      const { item, scope, key } = site;
      if (!item.value || !scope.open) continue;
      const name = fieldName(item);
      const parent = parentWord(site);
      if (/^[A-Za-z_-]+$/.test(name) || ['params', 'glossary', 'attributes'].includes(parent) || isOurs(site)) continue;
      const plain = inLetters(name);
      const slot = SCHEMA_SLOT_NAMES.find((candidate) => SCHEMA_SLOTS[candidate] === parent);
      const isOwnField = scope.fields && !scope.site?.scope.fields && plain !== '';
      const command = renameField({ key, slot, path: ['properties', name] }, plain);
      const remedy = isOwnField
        ? { title: `Rename it to "${plain}"`, command, choice: `The field "${name}" was renamed to "${plain}".` }
        : undefined;
      yield problem(
        key,
        item.key,
        `Compilers drop "${name}" without a word: a key may hold only letters, - and _.`,
        remedy,
      );
    }
  },
);

/** The role that a compiler gives an agent: the one with its name, else the longest that begins its name. */
function compilersRole(roles: ReadonlySet<string>, agent: string): string | undefined {
  for (let length = agent.length; length > 0; length--)
    if (roles.has(agent.slice(0, length))) return agent.slice(0, length);
  return undefined;
}

export const ignoredField = portabilityRule(
  {
    id: 'ignored-field',
    portability: 'Fields that compilers ignore',
    summary:
      "An agent's `role` names a role that its own name does not select, or a `memory` block is given as a bare path (F18).",
  },
  function* ({ binding, topology }) {
    const { text } = binding;
    const roles = entryAt(topology.sections, 'roles')?.entries ?? [];
    const names = new Set(roles.map(({ key }) => key));
    for (const { item, row, key } of outlineOf(binding).sites) {
      if (!item.value || (row?.type !== 'block' && row?.key !== 'role')) continue;
      const { value } = fieldEntry(item.key.text, item.value);
      if (isPathForBlock(row, value)) {
        const path = `path: "${String(value)}"`;
        const block = `${item.key.text} {${breakLike(text, item.from, styleOf(binding).unit)}${path}${breakLike(text, item.from)}}`;
        yield problem(
          key,
          item.key,
          `Compilers ignore this. They read ${item.key.text} { ${path} }.`,
          edit('Make it a block', replace(item, block)),
        );
      }
      const agent = row?.key === 'role' ? nodeAt(topology, key)?.name : undefined;
      if (agent === undefined || typeof value !== 'string' || compilersRole(names, agent) === value) continue;
      if (!names.has(value)) {
        const message = `Compilers ignore "role", and the roles block has no "${value}" either.`;
        yield problem(key, item.value, message, edit('Comment it out', commentOut(text, item)));
        continue;
      }
      const role = textAt(roles, value);
      if (role === textAt(roles, compilersRole(names, agent) ?? '')) continue;
      const canCopy = !names.has(agent) && /^[A-Za-z_-]+$/.test(agent);
      const remedy = canCopy
        ? edit(`Copy the role to "${agent}"`, intoSection(binding, 'roles', `${agent}: "${role}"`))
        : undefined;
      yield problem(
        key,
        item.value,
        `Compilers ignore "role". They give "${agent}" the role whose key is, or begins, its name, which is not "${value}".`,
        remedy,
      );
    }
  },
);
