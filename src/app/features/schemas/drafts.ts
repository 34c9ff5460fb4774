import { setSchema } from '@core/commands/schemas';
import { blockText, withBlockText } from '@core/languages/at/schema-text';
import { withTypedRenames } from '@core/document/typed-renames';
import { spansInJson5 } from '@core/model/json5';
import type { Reading } from '@core/model/reading';
import { breakage } from '@core/model/schema/breakage';
import { printJson, readJson } from '@core/model/schema/json-text';
import { selfContained } from '@core/model/schema/references';
import { schemaIn } from '@core/model/schema/targets';
import { objectSchema } from '@core/model/fields';
import { changeSource, dispatch } from '../../workspace/dispatch';
import type { SchemaDraft, SchemaTextPlace } from '../../workspace/kept-drafts';
import type { OpenDocument } from '../../workspace/open-document';
import { messageOf } from '../../ui/notices';
import { createDraftStore, draftAt, isHeldBack, setDraft } from './draft-store';
import { createValidator } from './service';
import { whatBreaks } from './studio-state';
import type { Merged } from '@core/base/three-way';
import { mergeFieldTexts } from '@core/languages/at/merge-fields';
import { mergeSchemas } from '@core/model/schema/merge';
import type { JsonSchema } from '@core/model/json';

const PAUSE = 350;

/** The schema as the document has it. Undefined if it has no block in the DSL. */
export function documentText(reading: Reading, place: SchemaTextPlace): string | undefined {
  if (place.view === 'dsl') return blockText(reading, place);
  return printJson(schemaIn(reading.topology, place) ?? objectSchema([]));
}

type Obstacle = Pick<SchemaDraft, 'faults' | 'breaks' | 'clashes' | 'isOptional'>;

const fault = (message: string | undefined, from = 0): Obstacle | undefined =>
  message === undefined ? undefined : { faults: [{ message, span: { from, to: from + 1 } }] };

/** Whether the document's schema is no longer the one that the draft began from. */
export const isBehind = (reading: Reading, draft: SchemaDraft): boolean => draft.base !== documentText(reading, draft);

/** Of a draft with no base, nothing tells its own changes from newer ones. */
const unmergeable = <T>(value: T): Merged<T> => ({ value, clashes: ['the whole schema'] });

function mergedJson(reading: Reading, draft: SchemaDraft, mine: JsonSchema): Merged<JsonSchema> {
  const base = readJson(draft.base ?? '');
  if ('error' in base) return unmergeable(mine);
  return mergeSchemas({ base: base.value, mine, theirs: schemaIn(reading.topology, draft) ?? objectSchema([]) });
}

async function applyJson(doc: OpenDocument, draft: SchemaDraft, insist: boolean): Promise<Obstacle | undefined> {
  const parsed = readJson(draft.text);
  if ('error' in parsed) return fault(parsed.error, parsed.offset);
  const askValidator = doc.workspace.part(createValidator);
  const schema = selfContained(doc.state().topology, parsed.value);
  const errors = insist ? [] : (await askValidator((api) => api.problemsOf(schema))).errors;
  if (draftAt(doc, draft) !== draft) return {};
  // Only now, since the document may have changed while the validator was at work.
  const { value, clashes } = mergedJson(doc.state().reading, draft, parsed.value);
  const command = setSchema(draft, value);
  const spans = spansInJson5(
    draft.text,
    errors.map(({ path }) => path),
  );
  const faults = errors.flatMap(({ message }, index) => (spans[index] ? [{ message, span: spans[index] }] : []));
  const breaks = whatBreaks(doc, command);
  if (!insist && faults.length + breaks.length + clashes.length > 0)
    return { faults, breaks, clashes, isOptional: true };
  return fault(dispatch(doc, command, { quiet: true }));
}

function applyDsl(doc: OpenDocument, draft: SchemaDraft, insist: boolean): Obstacle | undefined {
  const { reading } = doc.state();
  const { base, text } = draft;
  // As it was typed first, so that a fault is shown at its place.
  const typed = withBlockText(reading, draft, text);
  if (Array.isArray(typed)) return { faults: typed };
  const theirs = blockText(reading, draft) ?? '';
  const { value, clashes } = base === undefined ? unmergeable(text) : mergeFieldTexts({ base, mine: text, theirs });
  const merged = base === theirs ? typed : withBlockText(reading, draft, value);
  if (Array.isArray(merged)) return fault(merged[0]?.message);
  const renamed = withTypedRenames(reading, merged);
  const next = renamed === reading ? merged : withBlockText(renamed, draft, base === theirs ? text : value);
  if (Array.isArray(next)) return fault(next[0]?.message);
  const breaks = breakage(reading.topology, next.topology);
  if (!insist && breaks.length + clashes.length > 0) return { breaks, clashes, isOptional: true };
  return fault(changeSource(doc, next.source));
}

/**
 * Writes the draft into the document, merged with what has changed there since it began, or notes why not.
 * `insist` also writes a faulty or harmful schema, and lets the draft win where the two clash.
 */
export async function applyDraft(doc: OpenDocument, place: SchemaTextPlace, insist = false): Promise<void> {
  const draft = draftAt(doc, place);
  if (!draft || draft.appliedAs !== undefined) return;
  const wasBehind = isBehind(doc.state().reading, draft);
  const obstacle =
    draft.view === 'dsl'
      ? applyDsl(doc, draft, insist)
      : await applyJson(doc, draft, insist).catch((error: unknown) => fault(messageOf(error)));
  if (draftAt(doc, place) !== draft) return;
  const { key, slot, view, text, base } = draft;
  const outcome = obstacle ?? { appliedAs: documentText(doc.state().reading, place) };
  // After a merge the typed text lacks the newer changes, so the editor goes over to the document's.
  setDraft(doc, place, !obstacle && wasBehind ? undefined : { key, slot, view, text, base, ...outcome });
}

const createPauses = (): Map<string, number> => new Map();

/** The timer outlives the editor, so closing the studio right after a key loses nothing. */
export function typeDraft(doc: OpenDocument, place: SchemaTextPlace, text: string): void {
  const old = draftAt(doc, place);
  const begun = old && old.appliedAs === undefined ? old : { ...place, base: documentText(doc.state().reading, place) };
  setDraft(doc, place, { ...begun, text });
  const [pauses, id] = [doc.part(createPauses), JSON.stringify(place)];
  clearTimeout(pauses.get(id));
  pauses.set(
    id,
    window.setTimeout(() => void applyDraft(doc, place), PAUSE),
  );
}

/** Tries the drafts that the page was closed on, before their last keys had been looked at. */
export function resumeDrafts(doc: OpenDocument): void {
  for (const draft of doc.part(createDraftStore).getState()) if (!isHeldBack(draft)) void applyDraft(doc, draft);
  doc.events.closing.listen(() => doc.part(createPauses).forEach((pause) => clearTimeout(pause)));
}
