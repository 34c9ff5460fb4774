import { memoizeWeak } from '../../../base/memoize';
import { listed } from '../../../base/text/wording';
import type { Binding } from '../binding/bind';
import { assuming, edit } from '../../../checks/repairs';
import type { Problem } from '../../../checks/rule';
import { closest } from '../../../checks/guess';
import { replace, slice } from '../../../base/text/edit';
import { listAt } from '../../../model/entries';
import { groupBy } from '../../../model/lookup';
import { DOCUMENT, NODE_KINDS, type ElementKey } from '../../../model/model';
import { rowAmong } from '../../../model/vocabulary';
import { STRUCTURE } from '../vocabulary/structure';
import type { Row } from '../../../model/rows';
import { entryItems } from '../binding/entries';
import type { AtReading } from '../read';
import { outlineOf, parentWord, type Site } from '../binding/sites';
import type { Attribute, EntryItem, Hop, Token } from '../syntax/tree';
import { styleOf } from '../write/style';
import { AT_VOCABULARY } from '../vocabulary';
import { breakLike, commentOut, deeper, intoSection, removal } from './edits';
import { problem, textRule } from './text-rule';

/** For each block that belongs in a section, that section. */
const HOMES: ReadonlyMap<string, string> = new Map(
  [...(STRUCTURE.document ?? []), ...AT_VOCABULARY.document].flatMap(({ key, rows = [] }) =>
    rows
      .filter((row) => row.type === 'block' && row.named && key !== 'skills')
      .map((row): [string, string] => [row.key, key]),
  ),
);

const isMisplaced = ({ item, scope }: Site): boolean =>
  !scope.site && !!item.body && !!item.name && HOMES.has(item.key.text);

export const misplacedBlock = textRule(
  {
    id: 'misplaced-block',
    severity: 'warning',
    codes: ['V98'],
    summary: 'A gate, hook, tool, job, schema or the like stands outside its section, where it has no effect.',
  },
  function* ({ binding }) {
    const { text } = binding;
    const misplaced = outlineOf(binding)
      .sites.filter(isMisplaced)
      .map(({ item }) => item);
    for (const [keyword, items] of groupBy(misplaced, (item) => item.key.text)) {
      const home = HOMES.get(keyword) ?? '';
      const { unit } = styleOf(binding);
      const content = items.map((item) => deeper(text, item, unit)).join(breakLike(text, items[0]?.from ?? 0, unit));
      const move = edit(
        `Move ${items.length > 1 ? 'them' : 'it'} into "${home}"`,
        intoSection(binding, home, content),
        ...items.map((item) => removal(text, item)),
      );
      const message = `A ${keyword} counts only inside the ${home} block. Here it has no effect.`;
      for (const item of items) yield { ...problem(DOCUMENT, item.key, message, move), code: 'V98' };
    }
  },
);

const kebab = (key: string): string =>
  key.replaceAll(/(?<=[a-z])[A-Z]|_./g, (part) => `-${part.at(-1)?.toLowerCase()}`);

/** A key that the language does not have in this place. */
export interface Stranger {
  readonly site: Site;
  /** The key that it spells in another style, as `maxTokens` does `max-tokens`. */
  readonly respelt?: string;
  /** The key that it is a likely slip for. */
  readonly near?: string;
}

const isStoreLevel = (site: Site): boolean => parentWord(site) === 'memory' && !site.scope.site?.scope.site;

/** The manual leaves out `artifact`; that has a finding of its own. */
export const isBareArtifact = (site: Site): boolean =>
  parentWord(site) === 'artifacts' && !site.row && !!site.item.body && !site.item.name;

export const strangersIn = ({ binding }: AtReading): readonly Stranger[] => strangersOf(binding);

const strangersOf = memoizeWeak((binding: Binding): Stranger[] => {
  const unknown = outlineOf(binding).sites.filter(({ row, scope }) => !row && !scope.open);
  return unknown.flatMap((site) => {
    const { item, scope } = site;
    if (isMisplaced(site) || isBareArtifact(site) || (!item.value && !item.body)) return [];
    const isBlock = (candidate: Row): boolean =>
      candidate.type === 'block' || candidate.rows !== undefined || candidate.key === 'prompt';
    const keys = scope.rows
      .filter((candidate) =>
        item.body ? isBlock(candidate) : candidate.type !== 'block' || candidate.key === 'outputs',
      )
      .map(({ key }) => key);
    const respelt = keys.find((key) => key === kebab(item.key.text));
    const belongsElsewhere = scope.key !== DOCUMENT && ownersOf(item).length > 0;
    return [{ site, respelt, near: respelt || belongsElsewhere ? undefined : closest(item.key.text, keys) }];
  });
});

const ownersOf = ({ key }: EntryItem): string[] => NODE_KINDS.filter((kind) => rowAmong(AT_VOCABULARY[kind], key.text));

const EDGE_KEYS = [...(STRUCTURE.edge ?? []), ...AT_VOCABULARY.edge].map(({ key }) => key);

/** The attributes that the language does not have, each once, with the key of an edge that has it. */
export function strangeAttributes({ binding }: AtReading): Map<Attribute, string> {
  const strange = new Map<Attribute, string>();
  for (const [hop, key] of hopsWithAttributes(binding)) {
    for (const attribute of hop.attributes) if (!EDGE_KEYS.includes(attribute.key.text)) strange.set(attribute, key);
  }
  return strange;
}

/** Each arrow that has attributes, with the key of its first edge. */
export const hopsWithAttributes = memoizeWeak(({ edges }: Binding): ReadonlyMap<Hop, ElementKey> => {
  const hops = new Map<Hop, ElementKey>();
  for (const [key, { hop }] of edges) if (hop.attributes.length > 0 && !hops.has(hop)) hops.set(hop, key);
  return hops;
});

export const nearAttribute = ({ key }: Attribute): string | undefined => closest(key.text, EDGE_KEYS);

function slip(key: string, token: Token, near: string): Problem {
  const message = `"${token.text}" is not a word of the language here, so it has no effect. Did you mean "${near}"?`;
  const remedy = assuming(
    `"${token.text}" was taken to mean "${near}".`,
    edit(`Change it to "${near}"`, replace(token, near)),
  );
  return { ...problem(key, token, message, remedy), code: 'V102' };
}

/** The names that the compiler accepts for a block at any depth in `memory`. */
const INNER_MEMORY = new Set(['embedding', 'index', 'ingestion', 'search', 'lifecycle', 'backend-config', 'scoring']);
export const isUnknownMemory = ({ site }: Stranger): boolean =>
  isStoreLevel(site) && !!site.item.body && !site.item.name && !INNER_MEMORY.has(site.item.key.text);

export const misspeltKey = textRule(
  {
    id: 'misspelt-key',
    severity: 'warning',
    codes: ['V24', 'V102'],
    summary: 'An unknown key is a near miss of a known one, or `memory` holds an unknown block.',
  },
  function* (reading) {
    for (const stranger of strangersIn(reading)) {
      const { site, near } = stranger;
      const { key } = site.item;
      if (near) yield { ...slip(site.key, key, near), ...(isUnknownMemory(stranger) && { code: 'V24' }) };
      else if (isUnknownMemory(stranger)) {
        const message = `"memory" has no block called "${key.text}". It takes ${listed(site.scope.rows.map((row) => row.key))}.`;
        yield {
          ...problem(site.key, key, message, edit('Comment it out', commentOut(reading.binding.text, site.item))),
          code: 'V24',
        };
      }
    }
    for (const [attribute, key] of strangeAttributes(reading)) {
      const near = nearAttribute(attribute);
      if (near) yield slip(key, attribute.key, near);
    }
  },
);

export const unknownKey = textRule(
  {
    id: 'unknown-key',
    severity: 'info',
    portability: 'Keys that compilers 0.2.5 and 0.13.1 do not know',
    codes: ['V102'],
    summary:
      'A key or block is unknown, or is spelt in camelCase (F18). Compiler 0.2.5 ignores it, and 0.13.1 refuses it in most blocks. Of later compilers nothing is known.',
  },
  function* (reading) {
    const { text } = reading.binding;
    const hasPlugins = listAt(reading.topology.sections, 'uses-plugins').length > 0;
    for (const stranger of strangersIn(reading)) {
      const { site, respelt, near } = stranger;
      const { item } = site;
      if (near || isUnknownMemory(stranger) || (hasPlugins && !site.scope.site && item.body)) continue;
      const word = item.key.text;
      const isTaken = respelt && entryItems(site.scope.body).some(({ key }) => key.text === respelt);
      const owners = site.scope.site?.key === site.scope.site?.scope.key ? [] : ownersOf(item);
      const hint = respelt
        ? ` They know it as "${respelt}".`
        : owners.length > 0
          ? ` It belongs to ${listed(owners)} blocks.`
          : '';
      const disable = {
        ...edit('Comment it out', commentOut(text, item)),
        choice: `"${word}" means nothing to compilers 0.2.5 and 0.13.1, and became a comment.`,
      };
      const remedy = respelt && !isTaken ? edit(`Change it to "${respelt}"`, replace(item.key, respelt)) : disable;
      yield {
        ...problem(
          site.key,
          item.key,
          `Compilers 0.2.5 and 0.13.1 do not know "${word}" here: the first ignores it, and the second may refuse it.${hint || ' A later one may define it.'}`,
          remedy,
        ),
        code: 'V102',
      };
    }
  },
);

export const attributeOrder = textRule(
  { id: 'attribute-order', severity: 'error', codes: ['V12'], summary: 'An edge has `max` before `when`.' },
  function* ({ binding }) {
    const { text } = binding;
    for (const [hop, key] of hopsWithAttributes(binding)) {
      const [max, when] = ['max', 'when'].map((word) =>
        hop.attributes.find((attribute) => attribute.key.text === word),
      );
      if (!max || !when || max.from > when.from) continue;
      const swap = edit('Put "when" first', replace(max, slice(text, when)), replace(when, slice(text, max)));
      yield {
        ...problem(key, max, '"when" must come before "max": [when CONDITION, max 3].', swap),
        code: 'V12',
        node: null,
      };
    }
  },
);
