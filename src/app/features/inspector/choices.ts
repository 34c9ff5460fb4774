import type { ElementKey, Entry, Topology } from '@core/model/model';
import type { FieldRow } from '@core/model/rows';

function blockNames(entries: readonly Entry[], keyword: string): string[] {
  return entries.flatMap((entry) =>
    entry.key === keyword && entry.name ? [entry.name] : blockNames(entry.entries ?? [], keyword),
  );
}

function namesFor(topology: Topology, refers: string | undefined, owner: ElementKey): string[] {
  if (refers === undefined) return [];
  const nodes = topology.nodes.filter(({ key, kind }) => key !== owner && (refers === 'node' || refers === kind));
  return [...nodes.map(({ name }) => name), ...blockNames(topology.sections, refers)];
}

/** What to offer for a field: its listed values, and the other names that it may refer to. */
export function choicesFor(topology: Topology, row: FieldRow, owner: ElementKey): string[] {
  const names = namesFor(topology, row.refers, owner).map((name) =>
    row.refersAfter ? `${row.refersAfter} ${name}` : name,
  );
  return [
    ...new Set([
      ...(row.type === 'boolean' ? ['true', 'false'] : []),
      ...(row.values ?? []),
      ...(row.suggestions ?? []),
      ...names,
    ]),
  ];
}

/** Whether nothing but the choices is allowed, so that the control can be a menu. */
export const isClosedChoice = (row: FieldRow): boolean =>
  row.type === 'boolean' ||
  (row.values !== undefined && !row.form) ||
  (row.refers === 'node' && !row.refersExcept && !row.form);

export const labelFor = (key: string): string =>
  (key.charAt(0).toUpperCase() + key.slice(1)).replaceAll('-', ' ').replace(/^Mcp/, 'MCP');
