import { memoizeWeak } from '../../../base/memoize';
import type { ElementKey, NodeKind } from '../../../model/model';
import { DOCUMENT, NODE_KINDS } from '../../../model/model';
import { SLOT_KEYS } from '../../../model/outputs';
import { rowAmong } from '../../../model/vocabulary';
import { STRUCTURE } from '../vocabulary/structure';
import type { Row } from '../../../model/rows';
import { kindOfKey } from '../../../model/keys';
import type { Binding } from './bind';
import type { TypeContext } from './schema-types';
import type { Body, EntryItem } from '../syntax/tree';
import { AT_VOCABULARY } from '../vocabulary';

/** A block of the text, with what the language allows in it. */
export interface Scope {
  readonly body: Body;
  /** The block's own site; absent for the root. */
  readonly site?: Site;
  /** The element that it is, or is in. */
  readonly key: ElementKey;
  /** Empty where the language says nothing of the content. */
  readonly rows: readonly Row[];
  /** Whether keys without a row are fine. */
  readonly open: boolean;
  /** Set where the entries are the fields of a schema. */
  readonly fields?: TypeContext;
}

/** A field or block of the text, with its row. */
export interface Site {
  readonly item: EntryItem;
  readonly scope: Scope;
  readonly row?: Row;
  /** The element that it is, or is in. */
  readonly key: ElementKey;
}

export interface Outline {
  readonly scopes: readonly Scope[];
  readonly sites: readonly Site[];
}

const rowsOf = (owner: NodeKind | 'document'): Row[] => [...(STRUCTURE[owner] ?? []), ...AT_VOCABULARY[owner]];
const ROWS = new Map([...NODE_KINDS, 'document' as const].map((owner): [string, Row[]] => [owner, rowsOf(owner)]));

function scopeOf(site: Site, body: Body): Scope {
  const { item, scope, row, key } = site;
  const word = item.key.text;
  const isElement = key !== scope.key;
  const isSlot = row !== undefined && SLOT_KEYS.has(row.key);
  if (scope.fields || isSlot || (isElement && kindOfKey(key) === 'schema')) {
    const fields = scope.fields ?? (isSlot && word === 'outputs' ? 'outputs' : 'schema');
    return { body, site, key, rows: [], open: true, fields };
  }
  const rows = (isElement && ROWS.get(word)) || (row?.rows ?? []);
  const open = rows.length === 0 || (row?.type === 'block' && (row.open === true || row.key === 'schemas'));
  return { body, site, key, rows, open, fields: undefined };
}

/** Every block and entry inside the root, outermost first. */
export const outlineOf = memoizeWeak((binding: Binding): Outline => {
  const keys = new Map<EntryItem, ElementKey>();
  for (const [key, item] of binding.blocks) keys.set(item, key);
  const scopes: Scope[] = [{ body: binding.body, key: DOCUMENT, rows: ROWS.get('document') ?? [], open: false }];
  const sites: Site[] = [];
  for (const scope of scopes) {
    for (const item of scope.body.items) {
      if (item.type !== 'entry') continue;
      const key = (item.body && keys.get(item)) ?? scope.key;
      const site = { item, scope, row: rowAmong(scope.rows, item.key.text), key };
      sites.push(site);
      if (item.body) scopes.push(scopeOf(site, item.body));
    }
  }
  return { scopes, sites };
});

/** The keyword of the block that a site stands in; empty in the root. */
export const parentWord = ({ scope }: Site): string => scope.site?.item.key.text ?? '';
