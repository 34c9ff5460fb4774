import { deepEqual } from 'fast-equals';
import { entriesById, entryIds } from '../../../model/entries';
import { member, type Json, type JsonObject } from '../../../model/json';
import type { Entry, NodeKind } from '../../../model/model';
import { decodeEntries, encodeUnlessEmpty } from '../../../carried/entries';
import { defined, unlessEmpty } from '../../../carried/json';
import { isPromptBlock } from '../write/print';
import { liftPrompt, lowerPrompt } from './prompt';
import { isSpellableEntry } from './spellable';

const BARNUM_FIELDS = new Set(['script', 'options', 'pre', 'post', 'finally']);
const BARNUM_SECTIONS = new Set(['entrypoint', 'options', '$schema']);

export interface LoweredEntries {
  readonly visible: readonly Entry[];
  /** `fields` are whole entries, `prompt` completes the visible prompt, and `within` has the same for each block. */
  readonly record: JsonObject;
}

function lowerLevel(
  entries: readonly Entry[],
  written: readonly Entry[],
  fits: (entry: Entry) => boolean,
  foreignKeys?: ReadonlySet<string>,
): LoweredEntries {
  const [ids, old] = [entryIds(entries), entriesById(written)];
  const fields: Entry[] = [];
  const within = new Map<string, Json>();
  let prompt: JsonObject | undefined;
  const carry = (entry: Entry): Entry[] => {
    fields.push(entry);
    return [];
  };
  const visible = entries.flatMap((entry, index): Entry[] => {
    const id = ids[index] ?? '';
    if (entry.file !== undefined || deepEqual(entry, old.get(id))) return [entry];
    if (foreignKeys?.has(entry.key) && !old.has(id)) return carry(entry);
    if (id === 'prompt' && isPromptBlock(entry) && typeof entry.value === 'string' && !entry.entries) {
      const lowered = lowerPrompt(entry.value);
      const block = { key: entry.key, value: lowered.visible };
      if (foreignKeys || fits(block)) {
        prompt = lowered.record;
        return [block];
      }
    }
    if (fits(entry)) return [entry];
    if (entry.entries && fits({ ...entry, entries: [] })) {
      const inner = lowerLevel(entry.entries, old.get(id)?.entries ?? [], (child) =>
        fits({ ...entry, entries: [child] }),
      );
      if (unlessEmpty(inner.record)) within.set(id, inner.record);
      return [{ ...entry, entries: inner.visible }];
    }
    return carry(entry);
  });
  return {
    visible,
    record: defined({ fields: encodeUnlessEmpty(fields), prompt, within: unlessEmpty(Object.fromEntries(within)) }),
  };
}

/** Splits the entries of a node, or without `owner` the sections. What is `written` already stays in the text. */
export function lowerEntries(entries: readonly Entry[], written: readonly Entry[], owner?: NodeKind): LoweredEntries {
  return lowerLevel(
    entries,
    written,
    (entry) => isSpellableEntry(entry, owner),
    owner ? BARNUM_FIELDS : BARNUM_SECTIONS,
  );
}

export function liftEntries(visible: readonly Entry[], record: Json | undefined): readonly Entry[] {
  const [fields, prompt, within] = ['fields', 'prompt', 'within'].map((key) => member(record, key));
  if ((fields ?? prompt ?? within) === undefined) return visible;
  const completed = [...entriesById(visible)].map(([id, entry]): Entry => {
    if (id === 'prompt' && typeof entry.value === 'string') return { ...entry, value: liftPrompt(entry.value, prompt) };
    const inner = member(within, id);
    return entry.entries && inner ? { ...entry, entries: liftEntries(entry.entries, inner) } : entry;
  });
  const shown = new Set(visible.map(({ key, name }) => `${key} ${name}`));
  return [...completed, ...decodeEntries(fields).filter(({ key, name }) => !shown.has(`${key} ${name}`))];
}
