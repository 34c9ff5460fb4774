import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { setSchema } from '@core/commands/schemas';
import { blockText, withBlockText, type TextFault } from '@core/formats/at/schema-text';
import { spansInJson5 } from '@core/formats/barnum/json5';
import type { Reading } from '@core/formats/format';
import { printJson, readJson } from '@core/schema/json-text';
import { selfContained } from '@core/schema/references';
import { schemaIn, type SchemaTarget } from '@core/schema/targets';
import { breakage, type Use } from '@core/schema/usage';
import { objectSchema } from '@core/topology/fields';
import { changeSource, dispatch } from '../store/dispatch';
import { designer, useDesigner } from '../store/state';
import { messageOf } from '../ui/notices';
import { askValidator } from './service';
import { keyAfter, whatBreaks } from './studio-state';

export interface TextPlace extends SchemaTarget {
  readonly view: 'json' | 'dsl';
}

/** Text that was typed in one of the studio's text views. */
export interface Draft extends TextPlace {
  readonly document: string;
  readonly text: string;
  /** Once the document has taken it: how the document shows it. The typed layout is kept while that stays the same. */
  readonly appliedAs?: string;
  readonly faults?: readonly TextFault[];
  readonly breaks?: readonly Use[];
  /** It can be applied, though it was not by itself. */
  readonly isOptional?: boolean;
}

const PAUSE = 350;

export const useDrafts = create<{ drafts: readonly Draft[] }>()(
  persist(() => ({ drafts: [] as readonly Draft[] }), {
    name: 'topology-designer:schema-drafts',
    version: 1,
    partialize: ({ drafts }) => ({ drafts: drafts.filter(({ appliedAs }) => appliedAs === undefined) }),
  }),
);

export function draftAt(drafts: readonly Draft[], { key, slot, view }: TextPlace): Draft | undefined {
  const document = designer().document?.id;
  return drafts.find(
    (draft) => draft.document === document && draft.key === key && draft.slot === slot && draft.view === view,
  );
}

const currentDraft = (place: TextPlace): Draft | undefined => draftAt(useDrafts.getState().drafts, place);

function setDrafts(drafts: readonly Draft[]): void {
  try {
    useDrafts.setState({ drafts });
  } catch {
    // Storage is full. The state itself was set, so the draft lasts as long as the page.
  }
}

function replaceDraft(old: Draft | undefined, next?: Draft): void {
  setDrafts([...useDrafts.getState().drafts.filter((draft) => draft !== old), ...(next ? [next] : [])]);
}

export const discardDraft = (place: TextPlace): void => replaceDraft(currentDraft(place));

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

useDesigner.subscribe((state, before) => {
  if (state.topology === before.topology || state.document?.id !== before.document?.id) return;
  const { drafts } = useDrafts.getState();
  const followed = drafts.map((draft) => {
    const key =
      draft.document === state.document?.id ? keyAfter(before.topology, state.topology, draft.key) : draft.key;
    return key === draft.key ? draft : { ...draft, key };
  });
  if (followed.some((draft, index) => draft !== drafts[index])) setDrafts(followed);
});
