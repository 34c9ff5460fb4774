import { listed } from '../../base/text/wording';
import type { Entry } from '../../model/model';
import type { ImportNote } from '../source';
import type { Setting } from './settings';

interface Field {
  /** Its key in the DSL. */
  readonly key: string;
  readonly form: 'word' | 'text' | 'list';
}

/** Claude Code's settings that an agent has a field for, in the order in which they are written. */
const FIELDS = new Map<string, Field>([
  ['description', { key: 'description', form: 'text' }],
  ['model', { key: 'model', form: 'word' }],
  ['tools', { key: 'tools', form: 'list' }],
  ['disallowedTools', { key: 'disallowed-tools', form: 'list' }],
  ['permissionMode', { key: 'permissions', form: 'word' }],
  ['maxTurns', { key: 'max-turns', form: 'word' }],
  ['skills', { key: 'skills', form: 'list' }],
  ['mcpServers', { key: 'mcp-servers', form: 'list' }],
  ['background', { key: 'background', form: 'word' }],
  ['isolation', { key: 'isolation', form: 'word' }],
  ['color', { key: 'color', form: 'text' }],
  ['initialPrompt', { key: 'initial-prompt', form: 'text' }],
]);

export const isClaudeKey = (key: string): boolean => FIELDS.has(key) || /^(?:name|hooks|memory|effort)$/.test(key);

/** `Read, Bash(git add, git commit)` has two items, and so has `Read Grep`. */
function itemsIn(text: string): string[] {
  const items = [''];
  let depth = 0;
  for (const character of text.replace(/^\[|\]$/g, '')) {
    if (character === '(') depth++;
    if (character === ')' && depth > 0) depth--;
    if (depth === 0 && /[\s,]/.test(character)) items.push('');
    else items[items.length - 1] += character;
  }
  return items.filter((item) => item !== '' && item !== '-');
}

/** Undefined for a value of another form, such as a server that is defined in place. */
function entryFor({ key, form }: Field, value: unknown): Entry | undefined {
  if (form === 'list' && Array.isArray(value))
    return value.every((item) => typeof item === 'string') ? { key, value } : undefined;
  if (typeof value !== 'string') return undefined;
  if (form === 'list') return { key, value: itemsIn(value) };
  // A string of the DSL ends on its own line.
  return { key, value: value.trim().split(/\s+/).join(' '), quoted: form === 'text' };
}

export function entriesFor(settings: readonly Setting[]): { entries: Entry[]; notes: ImportNote[] } {
  const values = new Map(settings.map(({ key, value }) => [key, value]));
  const leftOut = [...values.keys()].filter((key) => key !== 'name' && !FIELDS.has(key));
  const entries = new Map<string, Entry>();
  const notes: ImportNote[] = [];
  for (const [key, field] of FIELDS) {
    const value = values.get(key) ?? '';
    // Claude Code gives every tool to an agent that lists none, and so does the DSL.
    if (value === '' || (key === 'tools' && value === '*')) continue;
    const entry = entryFor(field, value);
    if (entry) entries.set(field.key, entry);
    else leftOut.push(key);
  }
  const [allowed, denied] = [entries.get('tools')?.value, entries.get('disallowed-tools')?.value];
  if (Array.isArray(allowed) && Array.isArray(denied)) {
    const isDenied = new Set(denied);
    entries.set('tools', { key: 'tools', value: allowed.filter((tool) => !isDenied.has(tool)) });
    entries.delete('disallowed-tools');
    const message = `An agent lists the tools that it may use or those that it may not, so its tools are the allowed ones without ${listed(denied)}. A denial that covers only part of a tool is left out.`;
    if (denied.length > 0) notes.push({ effect: 'changed', message });
  }
  if (values.size < settings.length)
    notes.push({ effect: 'changed', message: 'A setting is given more than once, and the last is taken.' });
  if (leftOut.length > 0)
    notes.push({ effect: 'lost', message: `An agent has no field that can hold its ${listed(leftOut, 'or')}.` });
  return { entries: [...entries.values()], notes };
}
