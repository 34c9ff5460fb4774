// Cards and labels get their sizes before anything is drawn, and outside a browser too, so text is measured by table.

export interface Type {
  readonly size: number;
  readonly weight?: number;
  readonly isCode?: boolean;
}

/** The advances of Inter at weight 600 from the space to the tilde, in hundredths of an em. */
const ADVANCES = [
  25, 32, 52, 64, 65, 100, 66, 33, 37, 37, 54, 67, 32, 47, 32, 38, 66, 42, 62, 64, 67, 61, 64, 58, 64, 64, 32, 33, 67,
  67, 67, 54, 100, 73, 66, 74, 72, 61, 59, 75, 75, 28, 58, 70, 57, 92, 76, 77, 65, 77, 65, 65, 66, 74, 73, 102, 72, 71,
  65, 37, 38, 37, 48, 47, 35, 57, 62, 58, 62, 59, 39, 63, 61, 26, 26, 57, 26, 90, 61, 61, 62, 62, 40, 55, 35, 61, 59,
  84, 57, 59, 57, 45, 36, 45, 67,
];

/** In ems. Beyond ASCII it errs on the wide side. */
function characterWidth(character: string, { isCode, weight }: Type): number {
  const advance = ADVANCES[character.charCodeAt(0) - 32];
  if (advance !== undefined) return isCode ? 0.6 : advance / (weight ? 100 : 103);
  if (character === '·') return isCode ? 0.6 : 0.3;
  if (/\p{M}/u.test(character)) return 0;
  if (/\p{Extended_Pictographic}/u.test(character)) return 1.25;
  if (/[\u1100-\u11FF\u2E80-\u{10FFFF}]/u.test(character)) return 1.1;
  return isCode ? 0.62 : /\p{Ll}/u.test(character) ? 0.7 : 0.95;
}

export function textWidth(text: string, type: Type): number {
  let width = 0;
  for (const character of text) width += characterWidth(character, type);
  return width * type.size;
}

export const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, ' ');

/** As much of the text as fits, on one line. Only for text that is whole elsewhere: never for a name or a condition. */
export function fitted(text: string, type: Type, room: number): string {
  const dots = textWidth('…', type);
  let [width, kept, cut] = [0, '', '…'];
  for (const character of oneLine(text)) {
    width += textWidth(character, type);
    kept += character;
    if (width > room) return cut;
    if (width + dots <= room) cut = `${kept}…`;
  }
  return kept;
}

/** A text longer than this is no name or condition that anyone reads. It keeps its start and its end. */
const LONGEST = 240;

function bounded(text: string): string {
  if (text.length <= LONGEST) return text;
  const characters = Array.from(text);
  if (characters.length <= LONGEST) return text;
  return [...characters.slice(0, LONGEST / 2), '…', ...characters.slice(-LONGEST / 2)].join('');
}

/** A row may end after a space, a dot, a hyphen and the like, or between the words of camel case. */
const ROW_BREAK = /(?<=[ ./_-])(?![ ./_\d-])|(?<=[ _-])(?=\d)|(?<=\p{Ll})(?=\p{Lu})/u;

/** The whole text, in rows that fit. Joined, they are the text again. */
export function wrapped(text: string, type: Type, room: number): string[] {
  if (text.length <= LONGEST && textWidth(text, type) <= room) return [oneLine(text)];
  const pieces = bounded(oneLine(text))
    .split(ROW_BREAK)
    .flatMap((word) => (textWidth(word, type) > room ? Array.from(word) : [word]));
  const rows: string[] = [];
  let row = '';
  for (const piece of pieces) {
    if (row && textWidth(row + piece.trimEnd(), type) > room) {
      rows.push(row);
      row = '';
    }
    row += piece;
  }
  return [...rows, row];
}
