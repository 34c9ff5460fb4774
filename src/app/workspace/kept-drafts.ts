// Text that the user typed and the document could not take yet. It is kept in the browser, beside the document.
import type { TextFault } from '@core/languages/at/schema-text';
import type { FormatId } from '@core/model/model';
import type { SchemaTarget } from '@core/model/schema/targets';
import type { Use } from '@core/model/schema/usage';

export interface MirrorDraft {
  readonly format: FormatId;
  readonly text: string;
  /** The last text of the mirror that the source took. What differs from it is still to be written. */
  readonly taken: string;
  readonly fault: string;
}

/** One of the schema studio's text views, on one schema. */
export interface SchemaTextPlace extends SchemaTarget {
  readonly view: 'json' | 'dsl';
}

export interface SchemaDraft extends SchemaTextPlace {
  readonly text: string;
  /** The document's text that it began from. A draft that release 0.1.0 kept has none. */
  readonly base?: string;
  /** Once the document has taken it: how the document shows it. The typed layout is kept while that stays the same. */
  readonly appliedAs?: string;
  readonly faults?: readonly TextFault[];
  readonly breaks?: readonly Use[];
  /** The parts that it changes and that have also changed in the document since it began. */
  readonly clashes?: readonly string[];
  /** It can be applied, though it was not by itself. */
  readonly isOptional?: boolean;
}

interface StoredSchemaDrafts {
  readonly version: 1;
  readonly state: { readonly drafts: readonly (SchemaDraft & { readonly document: string })[] };
}

const MIRROR_PREFIX = 'topology-designer:mirror-draft:1:';
const COMMENTS_PREFIX = 'topology-designer:comment-drafts:1:';
const SCHEMA_DRAFTS = 'topology-designer:schema-drafts';

/** Undefined also when storage is blocked or the item is damaged. */
function load(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(key) ?? 'null') ?? undefined;
  } catch {
    return undefined;
  }
}

/** Undefined removes the item. Returns whether storage took the change. */
function store(key: string, value: object | undefined): boolean {
  try {
    if (value) localStorage.setItem(key, JSON.stringify(value));
    else localStorage.removeItem(key);
    return true;
  } catch {
    return false;
  }
}

export const keptMirrorDraft = (documentId: string): MirrorDraft | undefined =>
  load(MIRROR_PREFIX + documentId) as MirrorDraft | undefined;

/** Undefined drops the draft. Returns whether storage took the change. */
export const keepMirrorDraft = (documentId: string, draft: MirrorDraft | undefined): boolean =>
  store(MIRROR_PREFIX + documentId, draft);

const allSchemaDrafts = (): StoredSchemaDrafts['state']['drafts'] =>
  (load(SCHEMA_DRAFTS) as Partial<StoredSchemaDrafts> | undefined)?.state?.drafts ?? [];

export const keptSchemaDrafts = (documentId: string): readonly SchemaDraft[] =>
  allSchemaDrafts().filter(({ document }) => document === documentId);

/** All documents share one item, so those of the others are read afresh: another tab may have changed them. */
export function keepSchemaDrafts(documentId: string, own: readonly SchemaDraft[]): boolean {
  const others = allSchemaDrafts().filter(({ document }) => document !== documentId);
  const drafts = [...others, ...own.map((draft) => ({ ...draft, document: documentId }))];
  return store(SCHEMA_DRAFTS, { state: { drafts }, version: 1 } satisfies StoredSchemaDrafts);
}

/** The text of each comment that is being written, by what it is about. */
export type CommentDrafts = Readonly<Record<string, string>>;

export const keptCommentDrafts = (documentId: string): CommentDrafts =>
  (load(COMMENTS_PREFIX + documentId) as CommentDrafts | undefined) ?? {};

export const keepCommentDrafts = (documentId: string, drafts: CommentDrafts): boolean =>
  store(COMMENTS_PREFIX + documentId, Object.keys(drafts).length > 0 ? drafts : undefined);

export function forgetDrafts(documentId: string): void {
  keepCommentDrafts(documentId, {});
  keepMirrorDraft(documentId, undefined);
  keepSchemaDrafts(documentId, []);
}
