import { isQuoted } from '../../../model/condition';
import { isIdentical } from '../../../model/equal';
import { isJsonObject, member, type JsonObject } from '../../../model/json';
import type { Entry } from '../../../model/model';
import { parseJson5 } from '../../../model/json5';
import { CARRIED_VERSION } from '../../../carried/json';
import { stringifyJson } from '../../../model/json-numbers';

export const NAMESPACE = 'designer';
/** The key of the line for the topology itself. No node can have this name. */
export const TOPOLOGY_RECORD = '(topology)';
export const schemaRecordKey = (name: string): string => `schema ${name}`;

export type Records = ReadonlyMap<string, JsonObject>;

/** Inside strings, what the compiler would take for structure is written as an escape. */
export function printRecord(record: JsonObject): string {
  const escape = (mark: string): string =>
    `\\u${mark
      .charCodeAt(mark.length - 1)
      .toString(16)
      .padStart(4, '0')}`;
  return stringifyJson(record).replace(/"([^"\\]*(?:\\.[^"\\]*)*)"/gs, (_, content: string) => {
    const safe = content.replace(/\\.|[{}[\]#'\u2028\u2029]/g, (mark) =>
      /^\\[^"\\]/.test(mark) ? mark : escape(mark),
    );
    return `"${safe}"`;
  });
}

function recordOf({ key, value }: Entry): JsonObject | undefined {
  const parsed = isQuoted(key) && typeof value === 'string' ? parseJson5(value) : undefined;
  return parsed && 'value' in parsed && isJsonObject(parsed.value) ? parsed.value : undefined;
}

const isExtensions = ({ key, name, entries, file }: Entry): boolean =>
  key === 'extensions' && name === undefined && entries !== undefined && file === undefined;
const isNamespace = ({ key, entries }: Entry): boolean => key === NAMESPACE && entries !== undefined;
const linesIn = (sections: readonly Entry[]): readonly Entry[] =>
  sections.find(isExtensions)?.entries?.find(isNamespace)?.entries ?? [];

/** The sections with other lines in the namespace. A block that this leaves empty goes. */
function withLines(sections: readonly Entry[], lines: readonly Entry[]): readonly Entry[] {
  const withChild = (
    list: readonly Entry[],
    old: Entry | undefined,
    key: string,
    entries: readonly Entry[],
  ): readonly Entry[] => {
    const block = entries.length > 0 ? [{ ...old, key, entries }] : [];
    return old ? list.flatMap((entry) => (entry === old ? block : [entry])) : [...list, ...block];
  };
  const extensions = sections.find(isExtensions);
  const namespaces = extensions?.entries ?? [];
  return withChild(
    sections,
    extensions,
    'extensions',
    withChild(namespaces, namespaces.find(isNamespace), NAMESPACE, lines),
  );
}

export interface Taken {
  readonly records: Records;
  /** The sections without those records. */
  readonly sections: readonly Entry[];
  /** The keys of the lines that should be records but cannot be read. They stay in `sections`. */
  readonly unreadable: readonly string[];
  /** Set when the data has another version than ours. Then all of it stays in `sections`. */
  readonly isForeign?: boolean;
}

export function takeRecords(sections: readonly Entry[]): Taken {
  const records = new Map<string, JsonObject>();
  const others = linesIn(sections).filter((line) => {
    const record = records.has(line.key.slice(1, -1)) ? undefined : recordOf(line);
    if (record) records.set(line.key.slice(1, -1), record);
    return !record;
  });
  if ((member(records.get(TOPOLOGY_RECORD), 'version') ?? CARRIED_VERSION) !== CARRIED_VERSION) {
    return { records: new Map(), sections, unreadable: [], isForeign: true };
  }
  const unreadable = others.map(({ key }) => key).filter(isQuoted);
  return { records, sections: records.size > 0 ? withLines(sections, others) : sections, unreadable };
}

/** A record that has not changed since `old` keeps its line as it was written. */
export function putRecords(sections: readonly Entry[], records: Records, old: readonly Entry[]): readonly Entry[] {
  if (records.size === 0) return sections;
  const written = new Map(
    linesIn(old)
      .toReversed()
      .map((line) => [line.key, line]),
  );
  const lines = [...records].map(([key, record]): Entry => {
    const line = written.get(`"${key}"`);
    return line && isIdentical(recordOf(line), record)
      ? line
      : { key: `"${key}"`, value: printRecord(record), quoted: false };
  });
  return withLines(sections, [...lines, ...linesIn(sections)]);
}

export const hasEmptyExtensions = (sections: readonly Entry[]): boolean =>
  sections.find(isExtensions)?.entries?.length === 0;
