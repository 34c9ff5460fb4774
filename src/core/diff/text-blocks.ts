// Two texts side by side, in which each element is compared with itself, wherever it stands.
import { diffArrays, diffWordsWithSpace } from 'diff';
import type { Span } from '../base/text/edit';
import { entryIds } from '../model/entries';
import { groupBy } from '../model/lookup';
import { DOCUMENT, type ElementKey } from '../model/model';
import { pairBy } from '../model/pairing';
import { textOf, type Reading } from '../model/reading';
import type { Alignment } from './align';
import type { Piece } from './pieces';

export interface TextRow {
  readonly kind: 'same' | 'removed' | 'added';
  readonly oldLine?: number;
  readonly newLine?: number;
  /** The line. In one that was reworded, the words that differ are pieces of their own. */
  readonly pieces: readonly Piece[];
}

export interface TextBlock {
  readonly rows: readonly TextRow[];
  /** That of its node or schema, if both texts have it. */
  readonly key?: ElementKey;
  /** The line at which the old text has it, if it has changed places with another element. */
  readonly movedFrom?: number;
}

interface Claim extends Span {
  readonly id: string;
  readonly isEdge?: boolean;
}

/** An element with the comment above it, or one line that is no part of any. */
interface Chunk {
  readonly id?: string;
  readonly isEdge?: boolean;
  readonly firstLine: number;
  readonly lines: readonly string[];
}

/** The search takes time by the square of the edits. Past this many, the text is shown as replaced. */
const LIMIT = { maxEditLength: 1000 };
const MOST_ROWS_IN_BLOCK = 100;
const COMMENT = /^\s*(?:#|\/\/|\/\*|\*)/;

function claimsIn(reading: Reading, file: string | undefined, idOf: (key: ElementKey) => string): Claim[] {
  const { nodes, edges, schemas, sections } = reading.topology;
  function claim(id: string, key: ElementKey, path?: string[]): Claim[] {
    const elsewhere = reading.locateElsewhere?.({ key, path, part: 'whole' });
    if (elsewhere?.file !== file) return [];
    const { from, to } = elsewhere?.span ?? reading.locate({ key, path, part: 'whole' });
    return from < to ? [{ id, from, to }] : [];
  }
  const elements = [...nodes, ...schemas].flatMap(({ key }) => claim(idOf(key), key));
  // A section that is only a frame around elements, or that the text does not spell out, claims nothing.
  const ownSections = entryIds(sections)
    .flatMap((id) => claim(`section ${id}`, DOCUMENT, [id]))
    .filter(({ from, to }) => !elements.some((element) => from <= element.from && element.to <= to));
  const ownEdges = edges.flatMap(({ key }) => claim(idOf(key), key)).map((one) => ({ ...one, isEdge: true }));
  return [...elements, ...ownSections, ...ownEdges].toSorted((a, b) => a.from - b.from || b.to - a.to);
}

function chunksOf(text: string, claims: readonly Claim[]): Chunk[] {
  const chunks: Chunk[] = [];
  let [at, line] = [0, 1];
  function take(to: number, claim?: Claim): void {
    const part = text.slice(at, to);
    if (part === '') return;
    const lines = part.replace(/^\uFEFF|\r?\n$/g, '').split(/\r?\n/);
    if (claim) {
      const above: string[] = [];
      for (let last = chunks.at(-1); last && !last.id && COMMENT.test(last.lines[0] ?? ''); last = chunks.at(-1))
        above.push(chunks.pop()?.lines[0] ?? '');
      const firstLine = line - above.length;
      chunks.push({ id: claim.id, isEdge: claim.isEdge, firstLine, lines: [...above.toReversed(), ...lines] });
    } else for (const [index, one] of lines.entries()) chunks.push({ firstLine: line + index, lines: [one] });
    line += lines.length - Number(!part.endsWith('\n'));
    at = to;
  }
  let lineEnd = -1;
  for (const [index, claim] of claims.entries()) {
    if (claim.from < at) continue;
    take(at + text.slice(at, claim.from).lastIndexOf('\n') + 1);
    if (lineEnd < claim.to) lineEnd = text.indexOf('\n', claim.to - 1) + 1 || text.length;
    // It takes the rest of its last line, unless another block begins there.
    let next = index + 1;
    while ((claims[next]?.from ?? Infinity) < claim.to || (claims[next]?.isEdge && (claims[next]?.from ?? 0) < lineEnd))
      next++;
    take(Math.min(lineEnd, claims[next]?.from ?? Infinity), claim);
  }
  take(text.length);
  return chunks;
}

const plain = (text: string): Piece[] => [{ kind: 'same', text }];

function wordsThatDiffer(old: string, now: string): { removed: Piece[]; added: Piece[] } {
  const pieces = diffWordsWithSpace(old, now, { maxEditLength: 100 })?.map(({ value, added, removed }): Piece => ({
    kind: added ? 'added' : removed ? 'removed' : 'same',
    text: value,
  }));
  const isReworded = pieces?.some(({ kind, text }) => kind === 'same' && /\w/.test(text));
  if (!pieces || !isReworded) return { removed: plain(old), added: plain(now) };
  return {
    removed: pieces.filter(({ kind }) => kind !== 'added'),
    added: pieces.filter(({ kind }) => kind !== 'removed'),
  };
}

/** The comma after a block only says whether another follows. */
const compared = ({ lines }: Chunk): string[] => lines.with(-1, lines.at(-1)?.replace(/,$/, '') ?? '');

function rowsOf(old: Chunk | undefined, now: Chunk | undefined): TextRow[] {
  const [olds, news] = [old?.lines ?? [], now?.lines ?? []];
  const parts = (old && now && diffArrays(compared(old), compared(now), LIMIT)) || [
    { count: olds.length, removed: true, added: false },
    { count: news.length, removed: false, added: true },
  ];
  const rows: TextRow[] = [];
  let [oldAt, newAt] = [0, 0];
  for (const [index, { count, added, removed }] of parts.entries()) {
    const partner = parts[index + (removed ? 1 : -1)];
    const isPaired = partner?.count === count && (removed ? partner.added : added && partner.removed);
    for (let step = 0; step < count; step++) {
      const [was = '', is = ''] = [olds[added ? oldAt - count + step : oldAt], news[removed ? newAt + step : newAt]];
      const kind = added ? 'added' : removed ? 'removed' : 'same';
      rows.push({
        kind,
        oldLine: added ? undefined : (old?.firstLine ?? 0) + oldAt++,
        newLine: removed ? undefined : (now?.firstLine ?? 0) + newAt++,
        pieces: isPaired && kind !== 'same' ? wordsThatDiffer(was, is)[kind] : plain(removed ? was : is),
      });
    }
  }
  return rows;
}

/** One closing bracket or blank line is like another, so each is known by what it closes or follows. */
function placesOf(chunks: readonly Chunk[]): string[] {
  const opened: string[] = [];
  let previous = '';
  return chunks.map(({ id, lines: [line = ''] }) => {
    const text = line.trim();
    if (id === undefined && text === '') return `after ${previous}`;
    previous = id === undefined ? `line ${text}` : `id ${id}`;
    if (id !== undefined) return previous;
    if (/^[}\]]/.test(text)) previous = `end of ${opened.pop()}`;
    if (/[{[]$/.test(text)) opened.push(text);
    return previous;
  });
}

function pairChunks(olds: readonly Chunk[], news: readonly Chunk[]): Map<Chunk, Chunk> {
  const places = { a: placesOf(olds), b: placesOf(news) };
  return pairBy(
    olds,
    news,
    (_chunk, side, index) => places[side][index] ?? '',
    ({ id, lines }) => (id === undefined ? `line ${lines[0]?.trim()}` : `id ${id}`),
  );
}

/** The chunks of the old text that have no partner, by the new chunk that they are shown after. */
function goneChunks(olds: readonly Chunk[], pairs: ReadonlyMap<Chunk, Chunk>): Map<Chunk | undefined, Chunk[]> {
  const places = new Map<Chunk, Chunk | undefined>();
  let last: Chunk | undefined;
  for (const old of olds) {
    if (!pairs.has(old)) places.set(old, last);
    else if (old.lines.some((line) => line.trim() !== '')) last = pairs.get(old);
  }
  return groupBy(places.keys(), (old) => places.get(old));
}

function movedIds(olds: readonly Chunk[], news: readonly Chunk[]): Set<string | undefined> {
  const idsIn = (chunks: readonly Chunk[]): string[] => chunks.flatMap(({ id, isEdge }) => (id && !isEdge ? id : []));
  return new Set(diffArrays(idsIn(olds), idsIn(news), LIMIT)?.flatMap(({ added, value }) => (added ? value : [])));
}

function inShortBlocks({ rows, key, movedFrom }: TextBlock): TextBlock[] {
  return Array.from({ length: Math.ceil(rows.length / MOST_ROWS_IN_BLOCK) }, (_, index) => ({
    rows: rows.slice(index * MOST_ROWS_IN_BLOCK, (index + 1) * MOST_ROWS_IN_BLOCK),
    key,
    movedFrom: index === 0 ? movedFrom : undefined,
  }));
}

/** One file of both versions, in the order of the new one. Without `file`, that is the main text. */
export function textBlocks(old: Reading, now: Reading, { origins }: Alignment, file?: string): TextBlock[] {
  const sharedKeys = new Map([...origins].map(([key, origin]) => [origin.key, key]));
  const oldClaims = claimsIn(old, file, (key) => sharedKeys.get(key) ?? `gone:${key}`);
  const newClaims = claimsIn(now, file, (key) => key);
  const isProse = oldClaims.length + newClaims.length === 0;
  const chunksIn = (text: string, claims: readonly Claim[]): Chunk[] =>
    chunksOf(text, isProse ? [{ id: 'file', from: 0, to: text.length }] : claims);
  const [olds, news] = [chunksIn(textOf(old.source, file), oldClaims), chunksIn(textOf(now.source, file), newClaims)];
  const pairs = pairChunks(olds, news);
  const partners = new Map([...pairs].map(([was, is]) => [is, was]));
  const [gone, moved] = [goneChunks(olds, pairs), movedIds(olds, news)];
  const goneAfter = (chunk: Chunk | undefined): TextBlock[] =>
    (gone.get(chunk) ?? []).map((one) => ({ rows: rowsOf(one, undefined) }));
  function blocksAt(chunk: Chunk): TextBlock[] {
    const was = partners.get(chunk);
    // Between elements, another indentation is no difference worth two rows.
    const isSameLine = chunk.id === undefined && was?.lines[0]?.trim() === chunk.lines[0]?.trim();
    const rows = rowsOf(was && isSameLine ? { ...was, lines: chunk.lines } : was, chunk);
    const key = was && !chunk.isEdge && origins.has(chunk.id ?? '') ? chunk.id : undefined;
    return [{ rows, key, movedFrom: moved.has(chunk.id) ? was?.firstLine : undefined }, ...goneAfter(chunk)];
  }
  return [...goneAfter(undefined), ...news.flatMap(blocksAt)].flatMap(inShortBlocks);
}
