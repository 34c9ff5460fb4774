import { entryAt, textAt, updateEntry } from '../../../model/entries';
import { member, without, type Json, type JsonObject } from '../../../model/json';
import type { Entry } from '../../../model/model';
import { defined, stringIn, unlessEmpty } from '../../../carried/json';

const SECONDS: Readonly<Record<string, number>> = { s: 1, m: 60, h: 3600, d: 86_400 };
const COUNT = /^(0|[1-9]\d{0,8})$/;

const isScalar = (entry: Entry | undefined): entry is Entry & { value: string } =>
  typeof entry?.value === 'string' && !entry.entries;

/** Hands out the entries that Barnum has words for. What is left in `rest` has to be carried. */
export class Fields {
  constructor(public rest: readonly Entry[]) {}

  text(key: string): string | undefined {
    const entry = entryAt(this.rest, key);
    if (!isScalar(entry) || (key === 'prompt' && entry.value === '')) return undefined;
    this.rest = this.rest.filter((other) => other !== entry);
    return entry.value;
  }

  options(types: ReadonlyMap<string, string>): JsonObject | undefined {
    const [block, repeat] = this.rest.filter(({ key, name }) => key === 'options' && name === undefined);
    if (!block?.entries || block.value !== undefined || repeat) return undefined;
    const inner = new Fields(block.entries);
    const options: Record<string, Json> = {};
    for (const { key } of block.entries) {
      const text = textAt(block.entries, key);
      const value = types.get(key) === 'number' ? Number(text) : text === 'true';
      const fits = types.has(key) && String(value) === text && Math.abs(Number(value)) < 2 ** 63;
      if (fits && !Object.hasOwn(options, key) && inner.text(key) !== undefined) options[key] = value;
    }
    this.rest = this.rest.flatMap((entry) => {
      if (entry !== block) return [entry];
      return inner.rest.length > 0 ? [{ ...block, entries: inner.rest }] : [];
    });
    return options;
  }

  /** Moves `retry` and `timeout` into the options. `restated` records which were moved, and the timeout's unit. */
  restate(own: JsonObject | undefined): { options?: JsonObject; restated?: JsonObject } {
    const retry = entryAt(this.rest, 'retry');
    const counter = new Fields(retry?.entries ?? this.rest);
    const retries = counter.text(retry?.entries ? 'max' : 'retry') ?? '';
    const movesRetry = COUNT.test(retries) && own?.max_retries === undefined;
    if (movesRetry) {
      const trimmed = (entry: Entry): Entry => (entry === retry ? { ...entry, entries: counter.rest } : entry);
      this.rest = retry?.entries ? this.rest.map(trimmed) : counter.rest;
    }
    const duration = textAt(this.rest, 'timeout') ?? '';
    const [amount, unit] = [duration.slice(0, -1), duration.slice(-1)];
    const seconds = COUNT.test(amount) && own?.timeout === undefined ? SECONDS[unit] : undefined;
    const timeout = seconds && this.text('timeout') !== undefined ? Number(amount) * seconds : undefined;
    if (!movesRetry && timeout === undefined) return { options: own };
    if (own && !unlessEmpty(own) && !entryAt(this.rest, 'options'))
      this.rest = [...this.rest, { key: 'options', entries: [] }];
    return {
      options: { ...own, ...defined({ max_retries: movesRetry ? Number(retries) : undefined, timeout }) },
      restated: defined({ retry: movesRetry || undefined, timeout: timeout === undefined ? undefined : unit }),
    };
  }
}

/** Puts back a text that `Fields` handed out, in the place where it wins over a carried repeat. */
export function withText(entries: readonly Entry[], key: string, value: string | undefined): readonly Entry[] {
  if (value === undefined) return entries;
  return key === 'prompt' && entryAt(entries, key) ? [{ key, value }, ...entries] : [...entries, { key, value }];
}

export function withOptions(entries: readonly Entry[], options: JsonObject | undefined): readonly Entry[] {
  if (!options) return entries;
  const own = Object.entries(options).map(([key, value]) => ({ key, value: JSON.stringify(value) }));
  const block = entryAt(entries, 'options');
  if (!block?.entries) return [...entries, { key: 'options', entries: own }];
  return entries.map((entry) => (entry === block ? { ...block, entries: [...(block.entries ?? []), ...own] } : entry));
}

/** Undoes `restate` with the values that the options have now, which may have been edited by hand. */
export function withRestatedOptions(
  carried: readonly Entry[],
  options: JsonObject | undefined,
  restated: Json | undefined,
): readonly Entry[] {
  if (!options || restated === undefined) return withOptions(carried, options);
  let [entries, rest] = [carried, options];
  const { max_retries: retries, timeout } = options;
  if (member(restated, 'retry') === true && typeof retries === 'number') {
    const inner = entryAt(entries, 'retry')?.entries;
    entries = inner
      ? updateEntry(entries, ['retry'], () => ({ key: 'retry', entries: withText(inner, 'max', String(retries)) }))
      : withText(entries, 'retry', String(retries));
    rest = without(rest, 'max_retries');
  }
  const unit = stringIn(restated, 'timeout');
  if (unit !== undefined && typeof timeout === 'number') {
    const amount = timeout / (SECONDS[unit] ?? NaN);
    entries = withText(entries, 'timeout', Number.isInteger(amount) ? `${amount}${unit}` : `${timeout}s`);
    rest = without(rest, 'timeout');
  }
  return withOptions(entries, unlessEmpty(rest));
}
