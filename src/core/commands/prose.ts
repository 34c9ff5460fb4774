// A step's name in the running text of instructions. Apart from `instructions.ts`, which is in the first download.
import { applyEdits, replace, type Span } from '../base/text/edit';
import { lastAtOrBefore } from '../base/text/lines';
import { kindMentions } from '../model/instructions';
import type { Topology } from '../model/model';
import type { Command } from '../model/command';
import { linesWith, rewriteInstructions, type InstructionChange } from './instructions';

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

/** The lines that `renameInProse` would change. */
export const proseChanges = (topology: Topology, name: string): InstructionChange[] =>
  linesWith(topology, (text) => wordsIn(text, name));

/** Changes the whole word `from` in the instructions of every step, except in a `"kind"`. */
export function renameInProse(from: string, to: string): Command {
  return rewriteInstructions((text) =>
    applyEdits(
      text,
      wordsIn(text, from).map((word) => replace(word, to)),
    ),
  );
}
