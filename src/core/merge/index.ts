// A merge is made twice: once with our side winning every clash, and once with theirs. Where the two results differ,
// there is a conflict. So taking one side throughout always leaves a text that parses and has every other change.
import { slice } from '../base/text/edit';
import { BOM, lineBreakOf } from '../base/text/lines';
import { mapVersions, type ThreeVersions } from '../base/three-way';
import { languageOf } from '../document/languages';
import { read } from '../document/read';
import { firstDifference, isIdentical } from '../model/equal';
import { isFoundBy } from '../model/finding';
import type { FormatId } from '../model/model';
import { firstNoteDifference } from '../model/notes';
import { hasSyntaxError, NO_FILES, type Reading } from '../model/reading';
import { correctedTo, outdatedPart, regenerated } from './correct';
import { markDifferences, type Marked } from './markers';
import { mergeMeaning, removedButNoted, removedButUsed } from './meaning';
import { renamesOnEitherSide, withNamesAgreed } from './renames';
import { SIDES, sideThatCounts, type Side } from './sides';
import { mergeText } from './text';

export interface MergedDocument extends Marked {
  /** What was taken for a rename on one side, and so was renamed in the other's work too. */
  readonly renames: readonly (readonly [from: string, to: string])[];
}

const USUAL_MARKER_SIZE = 7;

function commentsOf(reading: Reading): string[] {
  const { comments } = reading.topology.language.editor.outline(reading);
  return comments.map((comment) => slice(reading.source.text, comment).trim());
}

interface Pass {
  readonly result: Reading;
  /** The comments that the winner added, as they read after the renames: a note on an edge may name its ends. */
  readonly newComments: readonly string[];
}

/** Undefined if the merged text cannot be made to say what it should. */
function mergeFor(winner: Side, original: ThreeVersions<Reading>): Pass | undefined {
  const { versions, disputed } = withNamesAgreed(original, winner);
  const topologies = mapVersions(versions, ({ topology }) => topology);
  const ruling = {
    winner,
    disputed: new Set([...disputed, ...removedButUsed(topologies), ...removedButNoted(topologies)]),
  };
  const draft = read({ ...versions.mine.source, text: mergeText(versions, ruling) });
  const merged = correctedTo(draft, mergeMeaning(topologies, ruling));
  if (!merged) return undefined;
  const known = new Set(commentsOf(versions.base));
  return {
    result: SIDES.some((side) => outdatedPart(versions[side])) ? merged : regenerated(merged),
    newComments: commentsOf(versions[winner]).filter((comment) => !known.has(comment)),
  };
}

/** Whether two results differ in nothing but spelling and layout. */
function sayTheSame(a: Reading, b: Reading): boolean {
  const unmodelled = (reading: Reading): unknown[] => [
    commentsOf(reading).toSorted(),
    reading.topology.residue,
    reading.topology.spelling,
    reading.topology.nodes.flatMap(({ name, residue }) => (residue ? [[name, residue]] : [])),
  ];
  const hasUnreadData = ({ findings }: Reading): boolean =>
    findings.some((finding) => isFoundBy(finding, 'carried-orphan', 'carried-unreadable'));
  return (
    firstDifference(a.topology, b.topology) === undefined &&
    firstNoteDifference(a.topology, b.topology) === undefined &&
    isIdentical(unmodelled(a), unmodelled(b)) &&
    ![a, b].some(hasUnreadData)
  );
}

function keepsNewComments(passes: readonly Pass[]): boolean {
  const kept = new Set(passes.flatMap(({ result }) => commentsOf(result)));
  // Two comments at the end of one line are read back as one.
  const isKept = (comment: string): boolean =>
    kept.has(comment) || passes.some(({ result }) => result.source.text.includes(comment));
  return passes.every(({ newComments }) => newComments.every(isKept));
}

function mergeReadings(versions: ThreeVersions<Reading>, markerSize: number): MergedDocument {
  const [mine, theirs] = SIDES.map((side) => mergeFor(side, versions));
  // What cannot be merged without a loss is left to a person, with every difference between the two sides marked.
  if (!mine || !theirs || !keepsNewComments([mine, theirs]))
    return { ...markDifferences(versions.mine.source.text, versions.theirs.source.text, markerSize), renames: [] };
  const other = sayTheSame(mine.result, theirs.result) ? mine : theirs;
  return {
    ...markDifferences(mine.result.source.text, other.result.source.text, markerSize),
    renames: renamesOnEitherSide(versions),
  };
}

/**
 * Both sides' changes to one file, with git's markers around each conflict. An empty base stands for a file that both
 * added. Undefined if one of the texts does not parse, so that only its lines can be merged.
 */
export function mergeDocuments(
  format: FormatId,
  texts: ThreeVersions<string>,
  markerSize = USUAL_MARKER_SIZE,
): MergedDocument | undefined {
  const decided = sideThatCounts(texts);
  if (decided) return { text: texts[decided], conflicts: 0, renames: [] };
  // A side that changed the line ends or the byte-order mark changed them for all.
  const chosen = (aspect: (text: string) => string): string => aspect(texts[sideThatCounts(texts, aspect) ?? 'mine']);
  const [lineBreak, mark] = [chosen(lineBreakOf), chosen((text) => (text.startsWith(BOM) ? BOM : ''))];
  const base = texts.base.trim() === '' ? languageOf(format).files.blankSnippet : texts.base;
  const versions = mapVersions({ ...texts, base }, (written) => {
    const text = written.slice(Number(written.startsWith(BOM)));
    return read({
      format,
      text: lineBreakOf(text) === lineBreak ? text : text.replace(/\r?\n/g, lineBreak),
      files: NO_FILES,
    });
  });
  if ([versions.base, versions.mine, versions.theirs].some((one) => one.unreadable || hasSyntaxError(one)))
    return undefined;
  const { text, ...rest } = mergeReadings(versions, markerSize);
  // Git knows a marker only at the very start of a line.
  return { text: text.startsWith('<'.repeat(markerSize)) ? text : mark + text, ...rest };
}
