// A step's name in the running text of instructions. Apart from `instructions.ts`, which is in the first download.
import { applyEdits, replace, type Span } from '../text/edit';
import { lastAtOrBefore, lineEnd, lineStartsOf } from '../text/lines';
import { textAt, withValue } from '../topology/entries';
import { kindMentions } from '../topology/instructions';
import { groupBy } from '../topology/lookup';
import type { Topology } from '../topology/model';
import type { Command } from './command';
import type { InstructionChange } from './instructions';

// A hyphen joins, since "Review-code" may be another step than "Review".
const IN_WORD = String.raw`[\p{L}\p{M}\p{N}_-]`;

/** Where `name` stands as a whole word, outside the name in a `"kind"`. */
function wordsIn(text: string, name: string): Span[] {
  if (name === '' || !text.includes(name)) return [];
  const literal = name.replaceAll(/[\\^$.*+?()[\]{}|]/g, String.raw`\$&`);
  const kinds = kindMentions(text);
  const starts = kinds.map(({ from }) => from);
  return [...text.matchAll(new RegExp(`(?<!${IN_WORD})${literal}(?!${IN_WORD})`, 'gu'))]
    .map(({ index }) => ({ from: index, to: index + name.length }))
    .filter(({ from, to }) => {
      const kind = kinds[lastAtOrBefore(starts, to - 1)];
      return !kind || kind.from >= to || kind.to <= from;
    });
}

/** The lines that `renameInProse` would change. A file that several steps link is listed once. */
export function proseChanges({ nodes }: Topology, name: string): InstructionChange[] {
  return [...groupBy(nodes, ({ key, promptLink }) => promptLink ?? key).values()].flatMap(([node]) => {
    if (!node) return [];
    const text = textAt(node.entries, 'prompt') ?? '';
    const lines = lineStartsOf(text);
    return [...groupBy(wordsIn(text, name), ({ from }) => lastAtOrBefore(lines, from))].map(([line, words]) => {
      const starts = [lines[line] ?? 0, ...words.map(({ to }) => to)];
      const around = starts.map((at, index) => text.slice(at, words[index]?.from ?? lineEnd(text, at)));
      return { key: node.key, step: node.name, file: node.promptLink, around };
    });
  });
}

/** Changes the whole word `from` in the instructions of every step, except in a `"kind"`. */
export function renameInProse(from: string, to: string): Command {
  return (topology) => {
    const nodes = topology.nodes.map((node) => {
      const text = textAt(node.entries, 'prompt') ?? '';
      const edits = wordsIn(text, from).map((word) => replace(word, to));
      if (edits.length === 0) return node;
      return { ...node, entries: withValue(node.entries, ['prompt'], applyEdits(text, edits)) };
    });
    return { topology: { ...topology, nodes } };
  };
}
