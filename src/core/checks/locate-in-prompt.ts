import { slice, type Span } from '../base/text/edit';
import type { Reading } from '../model/reading';

/** Where parts of a step's inline instructions are written. They are found by counting, since escapes shift offsets. */
export function instructionLocator(reading: Reading, key: string, text: string): (part: Span) => Span | undefined {
  const literal = reading.locate({ key, path: ['prompt'] });
  const offsets = new Map<string, Map<number, number>>();
  const startsOf = (whole: string, word: string): number[] => {
    let at = -word.length;
    return whole
      .split(word)
      .slice(0, -1)
      .map((before) => (at += before.length + word.length));
  };
  return (part) => {
    const word = slice(text, part);
    if (!offsets.has(word)) {
      const [written, meant] = [startsOf(slice(reading.source.text, literal), word), startsOf(text, word)];
      offsets.set(
        word,
        new Map(written.length === meant.length ? meant.map((at, index) => [at, written[index] ?? 0]) : []),
      );
    }
    const at = word === '' ? undefined : offsets.get(word)?.get(part.from);
    return at === undefined ? undefined : { from: literal.from + at, to: literal.from + at + word.length };
  };
}
