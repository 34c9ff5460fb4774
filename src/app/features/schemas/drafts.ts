import { setSchema } from '@core/commands/schemas';
import { blockText, withBlockText } from '@core/languages/at/schema-text';
import { spansInJson5 } from '@core/languages/barnum/json5';
import type { Reading } from '@core/model/reading';
import { breakage } from '@core/model/schema/breakage';
import { printJson, readJson } from '@core/model/schema/json-text';
import { selfContained } from '@core/model/schema/references';
import { schemaIn } from '@core/model/schema/targets';
import { objectSchema } from '@core/model/fields';
import { changeSource, dispatch, designer } from '../../workspace/legacy';
import { messageOf } from '../../ui/notices';
import { currentDraft, replaceDraft, type Draft, type TextPlace } from './draft-store';
import { askValidator } from './service';
import { whatBreaks } from './studio-state';

const PAUSE = 350;

/** The schema as the document has it. Undefined if it has no block in the DSL. */
export function documentText(reading: Reading, place: TextPlace): string | undefined {
  if (place.view === 'dsl') return blockText(reading, place);
  return printJson(schemaIn(reading.topology, place) ?? objectSchema([]));
}

type Obstacle = Pick<Draft, 'faults' | 'breaks' | 'isOptional'>;

const fault = (message: string | undefined, from = 0): Obstacle | undefined =>
  message === undefined ? undefined : { faults: [{ message, span: { from, to: from + 1 } }] };

async function applyJson(draft: Draft, insist: boolean): Promise<Obstacle | undefined> {
  const parsed = readJson(draft.text);
  if ('error' in parsed) return fault(parsed.error, parsed.offset);
  const command = setSchema(draft, parsed.value);
  if (!insist) {
    const { errors } = await askValidator((api) => api.problemsOf(selfContained(designer().topology, parsed.value)));
    if (currentDraft(draft) !== draft) return {};
    const spans = spansInJson5(
      draft.text,
      errors.map(({ path }) => path),
    );
    const faults = errors.flatMap(({ message }, index) => (spans[index] ? [{ message, span: spans[index] }] : []));
    const breaks = faults.length > 0 ? [] : whatBreaks(command);
    if (faults.length + breaks.length > 0) return { faults, breaks, isOptional: true };
  }
  return fault(dispatch(command, { quiet: true }));
}

function applyDsl(draft: Draft, insist: boolean): Obstacle | undefined {
  const { reading } = designer();
  const next = withBlockText(reading, draft, draft.text);
  if (Array.isArray(next)) return { faults: next };
  const breaks = insist ? [] : breakage(reading.topology, next.topology);
  return breaks.length > 0 ? { breaks, isOptional: true } : fault(changeSource(next.source));
}

/** Writes the draft into the document, or notes why not. `insist` also writes a faulty or harmful schema. */
export async function applyDraft(place: TextPlace, insist = false): Promise<void> {
  const draft = currentDraft(place);
  if (!draft || draft.appliedAs !== undefined) return;
  const obstacle =
    draft.view === 'dsl'
      ? applyDsl(draft, insist)
      : await applyJson(draft, insist).catch((error: unknown) => fault(messageOf(error)));
  if (currentDraft(place) !== draft) return;
  const { key, slot, view, document, text } = draft;
  replaceDraft(draft, {
    key,
    slot,
    view,
    document,
    text,
    ...(obstacle ?? { appliedAs: documentText(designer().reading, place) }),
  });
}

const timers = new Map<string, number>();

/** The timer outlives the editor, so closing the studio right after a key loses nothing. */
export function typeDraft(place: TextPlace, text: string): void {
  const old = currentDraft(place);
  replaceDraft(old, { ...old, ...place, document: designer().document?.id ?? '', text, appliedAs: undefined });
  const id = JSON.stringify(place);
  clearTimeout(timers.get(id));
  timers.set(
    id,
    window.setTimeout(() => void applyDraft(place), PAUSE),
  );
}
