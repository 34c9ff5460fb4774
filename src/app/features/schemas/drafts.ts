import { setSchema } from '@core/commands/schemas';
import { blockText, withBlockText } from '@core/languages/at/schema-text';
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
import { draftAt, setDraft } from './draft-store';
import { createValidator } from './service';
import { whatBreaks } from './studio-state';

const PAUSE = 350;

/** The schema as the document has it. Undefined if it has no block in the DSL. */
export function documentText(reading: Reading, place: SchemaTextPlace): string | undefined {
  if (place.view === 'dsl') return blockText(reading, place);
  return printJson(schemaIn(reading.topology, place) ?? objectSchema([]));
}

type Obstacle = Pick<SchemaDraft, 'faults' | 'breaks' | 'isOptional'>;

const fault = (message: string | undefined, from = 0): Obstacle | undefined =>
  message === undefined ? undefined : { faults: [{ message, span: { from, to: from + 1 } }] };

async function applyJson(doc: OpenDocument, draft: SchemaDraft, insist: boolean): Promise<Obstacle | undefined> {
  const parsed = readJson(draft.text);
  if ('error' in parsed) return fault(parsed.error, parsed.offset);
  const command = setSchema(draft, parsed.value);
  if (!insist) {
    const { errors } = await doc.workspace.part(createValidator)((api) =>
      api.problemsOf(selfContained(doc.state().topology, parsed.value)),
    );
    if (draftAt(doc, draft) !== draft) return {};
    const spans = spansInJson5(
      draft.text,
      errors.map(({ path }) => path),
    );
    const faults = errors.flatMap(({ message }, index) => (spans[index] ? [{ message, span: spans[index] }] : []));
    const breaks = faults.length > 0 ? [] : whatBreaks(doc, command);
    if (faults.length + breaks.length > 0) return { faults, breaks, isOptional: true };
  }
  return fault(dispatch(doc, command, { quiet: true }));
}

function applyDsl(doc: OpenDocument, draft: SchemaDraft, insist: boolean): Obstacle | undefined {
  const { reading } = doc.state();
  const next = withBlockText(reading, draft, draft.text);
  if (Array.isArray(next)) return { faults: next };
  const breaks = insist ? [] : breakage(reading.topology, next.topology);
  return breaks.length > 0 ? { breaks, isOptional: true } : fault(changeSource(doc, next.source));
}

/** Writes the draft into the document, or notes why not. `insist` also writes a faulty or harmful schema. */
export async function applyDraft(doc: OpenDocument, place: SchemaTextPlace, insist = false): Promise<void> {
  const draft = draftAt(doc, place);
  if (!draft || draft.appliedAs !== undefined) return;
  const obstacle =
    draft.view === 'dsl'
      ? applyDsl(doc, draft, insist)
      : await applyJson(doc, draft, insist).catch((error: unknown) => fault(messageOf(error)));
  if (draftAt(doc, place) !== draft) return;
  const { key, slot, view, text } = draft;
  setDraft(doc, place, {
    key,
    slot,
    view,
    text,
    ...(obstacle ?? { appliedAs: documentText(doc.state().reading, place) }),
  });
}

const createPauses = (): Map<string, number> => new Map();

/** The timer outlives the editor, so closing the studio right after a key loses nothing. */
export function typeDraft(doc: OpenDocument, place: SchemaTextPlace, text: string): void {
  setDraft(doc, place, { ...draftAt(doc, place), ...place, text, appliedAs: undefined });
  const [pauses, id] = [doc.part(createPauses), JSON.stringify(place)];
  clearTimeout(pauses.get(id));
  pauses.set(
    id,
    window.setTimeout(() => void applyDraft(doc, place), PAUSE),
  );
}
