// Compiler 0.2.5 takes the first thing that looks like a block, however deep it stands.
import { assuming, edit } from '../../../checks/repairs';
import type { Problem } from '../../../checks/rule';
import { insertAt, replace, slice } from '../../../base/text/edit';
import { groupBy } from '../../../model/lookup';
import { DOCUMENT } from '../../../model/model';
import type { Binding } from '../binding/bind';
import { entryItems } from '../binding/entries';
import { append, breakLike, moveBefore, sectionOf } from '../lint/edits';
import { portabilityRule, problem } from '../lint/text-rule';
import { outlineOf, parentWord, type Scope, type Site } from '../binding/sites';
import { indentBefore } from '../syntax/recovery';
import { styleOf } from '../write/style';
import { AGENT_KEYWORDS, listKeysOf, SECTION_KEYWORDS } from './keywords';

/** The item of `scope` that a site is, or is inside. */
function outermost(site: Site, scope: Scope): Site {
  return site.scope === scope || !site.scope.site ? site : outermost(site.scope.site, scope);
}

const looksLikeBlock = (text: string, { item }: Site): boolean =>
  (item.value?.type !== 'scalar' || item.body !== undefined || item.value.text.includes('{')) &&
  STARTS_AS_KEYWORD.test(item.key.text) &&
  /^[^{\n]*\{/.test(slice(text, item)) &&
  indentBefore(text, item.from) !== undefined;

/** Where the real one is absent, an empty one of these changes nothing. */
const HARMLESS_WHEN_EMPTY = new Set([
  'env',
  'extensions',
  'meta',
  'roles',
  'tools',
  'memory',
  'context',
  'settings',
  'flow',
  'prompt',
]);

const AGENT_BLOCKS = [...AGENT_KEYWORDS, 'prompt'];

const STARTS_AS_KEYWORD = new RegExp(`^(?:${[...SECTION_KEYWORDS, ...AGENT_BLOCKS].join('|')})`);

function shadowOf(
  binding: Binding,
  scope: Scope,
  keyword: string,
  first: Site | undefined,
  empty?: string,
): Problem | undefined {
  const { text } = binding;
  if (!first || (first.scope === scope && first.item.key.text === keyword)) return undefined;
  const isList = empty?.endsWith('[]');
  const real = entryItems(scope.body).find(
    ({ key, body, value }) => key.text === keyword && (body || value?.type === (isList ? 'list' : 'prompt')),
  );
  if (
    real
      ? real.from < first.item.from
      : first.item.value?.type === (isList ? undefined : 'scalar') || (!isList && first.item.value?.type === 'list')
  )
    return undefined;
  const outer = outermost(first, scope).item;
  const owner = scope.site ? `the ${scope.site.item.key.text}'s` : 'the top-level';
  const message = `Compiler 0.2.5 takes this for ${owner} "${keyword}"${real ? ', and loses the real one below' : ''}.`;
  const remedy = real
    ? edit(`Move ${owner} "${keyword}" above it`, ...moveBefore(text, real, outer))
    : empty === undefined
      ? undefined
      : edit(`Put an empty "${keyword}" above it`, insertAt(outer.from, empty + breakLike(text, outer.from)));
  return problem(first.key, first.item.key, message, remedy);
}

export const shadowedBlock = portabilityRule(
  {
    id: 'shadowed-block',
    portability: 'Blocks that hide others from compiler 0.2.5',
    summary:
      'A nested block or list, or one whose name merely starts alike, comes before the real one or stands in for it (F4, F5, F6, F7).',
  },
  function* ({ binding }) {
    const { text } = binding;
    const { scopes, sites } = outlineOf(binding);
    const inOrder = (some: readonly Site[]): Site[] => some.toSorted((a, b) => a.item.from - b.item.from);
    const blocks = inOrder(sites.filter((site) => looksLikeBlock(text, site)));
    const blocksByKey = groupBy(blocks, ({ key }) => key);
    const nestedLists = sites.filter(({ item, scope }) => item.value?.type === 'list' && scope.site?.scope.site);
    const listsByKey = groupBy(inOrder(nestedLists), ({ key }) => key);
    for (const scope of scopes) {
      const isAgent = scope.site?.item.key.text === 'agent' && scope.key !== DOCUMENT && !scope.site.scope.site;
      if (scope.site && !isAgent) continue;
      const inside = isAgent ? (blocksByKey.get(scope.key) ?? []) : blocks;
      const nested = isAgent ? (listsByKey.get(scope.key) ?? []) : [];
      const isItself = (site: Site): boolean => site.scope === scope && AGENT_BLOCKS.includes(site.item.key.text);
      if (isAgent && nested.length === 0 && inside.every(isItself)) continue;
      // Only the first block with each key can be the first hit.
      const firsts = [...groupBy(inside, ({ item }) => item.key.text).values()].map(([site]) => site);
      const keywords = isAgent ? AGENT_BLOCKS : SECTION_KEYWORDS;
      for (const keyword of keywords) {
        const first = firsts.find((site) => site?.item.key.text.startsWith(keyword));
        if (!first) continue;
        const found = shadowOf(
          binding,
          scope,
          keyword,
          first,
          HARMLESS_WHEN_EMPTY.has(keyword) ? `${keyword} { }` : undefined,
        );
        if (found) yield found;
      }
      for (const keyword of nested.length > 0 ? listKeysOf(scope) : []) {
        const found = shadowOf(
          binding,
          scope,
          keyword,
          nested.find(({ item }) => item.key.text === keyword),
          `${keyword}: []`,
        );
        if (found) yield found;
      }
    }
  },
);

export const hookScope = portabilityRule(
  {
    id: 'hook-scope',
    portability: 'Hooks that compiler 0.2.5 mixes up',
    summary: "A global hook is named like an agent's and is dropped (F19), or an agent's hooks become global (F7).",
  },
  function* ({ binding }) {
    const { text, body } = binding;
    const hooks = outlineOf(binding).sites.filter((site) => site.row?.key === 'hook' && parentWord(site) === 'hooks');
    const local = hooks.filter(({ key }) => key !== DOCUMENT);
    const names = new Set(local.map(({ item }) => item.name?.text));
    for (const {
      item: { name },
      key,
    } of hooks) {
      if (key !== DOCUMENT || !name || !names.has(name.text)) continue;
      const remedy = assuming(
        `The global hook "${name.text}" was renamed to "${name.text}-global".`,
        edit(`Rename it to "${name.text}-global"`, replace(name, `${name.text}-global`)),
      );
      yield problem(
        key,
        name,
        `Compiler 0.2.5 drops this hook, because an agent has one that is also named "${name.text}".`,
        remedy,
      );
    }
    const last = local.at(-1);
    if (!last || sectionOf(binding, 'hooks') || local[0]?.key === last.key) return;
    const remedy = edit(
      'Add an empty "hooks" block at the end',
      append(text, body, 'hooks { }', styleOf(binding).unit),
    );
    yield problem(
      last.key,
      last.item.key,
      "With no hooks block of the topology's own, compiler 0.2.5 makes this agent's hooks global too.",
      remedy,
    );
  },
);
