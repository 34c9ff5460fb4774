import { entryAt, listAt, textAt } from '../../../model/entries';
import { asArray, type Json } from '../../../model/json';
import type { Entry, TopologyNode } from '../../../model/model';
import { withPairedBraces } from './prompt';
import { isSpellableEntry } from './spellable';

// A Barnum script is shown as an action's commands if a list can hold it, and is otherwise carried.

const INLINE: Entry = { key: 'kind', value: 'inline' };
/** Compiler 0.2.5 splits a list at every comma and ends it at the first bracket, also inside quotes. */
const LIST_ITEM = /^[^\s,[\]{}"#](?:[^,[\]{}"#\p{Cc}\p{Zl}\p{Zp}]*[^\s,[\]{}"#])?$/u;
const isListItem = (line: string): boolean => LIST_ITEM.test(line) && line.split("'").length % 2 === 1;

/** `scriptAs` lists the keys that stand for the script. */
export function lowerScript({ kind, entries }: TopologyNode): {
  entries: readonly Entry[];
  scriptAs?: readonly string[];
} {
  const scripts = entries.filter(({ key }) => key === 'script');
  const [script] = scripts;
  if (kind !== 'action' || scripts.length > 1 || typeof script?.value !== 'string' || entryAt(entries, 'commands'))
    return { entries };
  const commands = { key: 'commands', value: script.value.split('\n'), quoted: true };
  if (!commands.value.every(isListItem) || !isSpellableEntry(commands, kind)) return { entries };
  const shown = entryAt(entries, 'kind') ? [commands] : [INLINE, commands];
  return {
    entries: entries.flatMap((entry) => (entry === script ? shown : [entry])),
    scriptAs: shown.map(({ key }) => key),
  };
}

/** The commands are the script, so an edit to them is an edit to it. */
export function liftScript(entries: readonly Entry[], scriptAs: Json | undefined): readonly Entry[] {
  const keys = asArray(scriptAs);
  const commands = keys.includes('commands') ? listAt(entries, 'commands') : [];
  if (commands.length === 0 || entryAt(entries, 'script')) return entries;
  const isOurs = ({ key, value }: Entry): boolean =>
    key === 'commands' || (keys.includes(key) && value === INLINE.value);
  return [...entries.filter((entry) => !isOurs(entry)), { key: 'script', value: commands.join('\n') }];
}

const HEADING = '# Its script in Barnum, which does not run here. Editing this copy changes nothing.';
const MARGIN = '#|';

/** Whether a comment is one that `scriptComment` wrote, and so none of the user's. */
export const isScriptComment = (comment: string): boolean =>
  comment.trimEnd() === HEADING || comment.startsWith(MARGIN);

/** The lines of a comment that shows the script of an action to a person, if no field does. */
export function scriptComment(node: TopologyNode): string[] {
  const script = node.kind === 'action' && !lowerScript(node).scriptAs ? textAt(node.entries, 'script') : undefined;
  if (!script?.trim()) return [];
  const lines = withPairedBraces(script.trimEnd()).split(/\r\n|[\n\r\u2028\u2029]/);
  return [HEADING, ...lines.map((line) => `${MARGIN} ${line}`.trimEnd())];
}
