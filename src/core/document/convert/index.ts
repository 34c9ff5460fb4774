import { read } from '../read';
import { atWithoutCarried } from '../../languages/at/carried/rewrite';
import { printAt } from '../../languages/at/carried/print';
import { makePortable } from '../make-portable';
import { isAtReading } from '../../languages/at/read';
import { barnumWithoutCarried, unreadParts } from '../../languages/barnum/text';
import { printBarnum } from '../../languages/barnum/write';
import { NO_FILES, type Reading, type Source } from '../../model/reading';
import { counted } from '../../base/text/wording';
import { DOCUMENT, type ElementKey, type FormatId, type Topology } from '../../model/model';
import { copiesTooMuch, TOO_MANY_COPIES } from './copies';
import { inFormat } from './dialect';
import { mirrorKeys } from '../../model/pairing';
import { commentsLine, finishReport, line, subjectAt, THE_TOPOLOGY, type ReportLine, type Subject } from './report';
import { atReport } from './report-at';
import { barnumReport } from './report-barnum';

export { printReport, type ReportLine } from './report';

export interface ConvertOptions {
  /** Leaves the carried data out, so that the result no longer converts back in full. */
  readonly plain?: boolean;
  /** For `.at`: keeps to what the `agentopology` command reads as it is meant. */
  readonly portable?: boolean;
}

export interface Conversion {
  /** Its `files` are those that the text links or includes. */
  readonly source: Source;
  readonly report: readonly ReportLine[];
}

/** In its own format a document keeps its text. */
function asItIs(reading: Reading, { plain }: ConvertOptions): Conversion {
  const { source, links } = reading;
  const files = new Map([...source.files].filter(([path]) => links.includes(path)));
  const text = !plain
    ? source.text
    : isAtReading(reading)
      ? atWithoutCarried(reading)
      : barnumWithoutCarried(source.text);
  const report =
    text === source.text ? [] : [line('lost', THE_TOPOLOGY, 'The data carried for the other format is left out.')];
  return { source: { ...source, text, files }, report };
}

function toBarnum(reading: Reading, { plain }: ConvertOptions): Conversion {
  const topology = inFormat(reading, 'barnum');
  const { source, lowered } = printBarnum(topology, { plain });
  const inlined = reading.links.filter((link) => reading.source.files.has(link));
  const report = [
    ...commentsLine(isAtReading(reading) ? reading.binding.tree.comments : []),
    ...inlined.map((link) =>
      line('changed', THE_TOPOLOGY, `What ${link} declares is written in, in the place of its include.`),
    ),
    ...barnumReport(topology, lowered),
  ];
  return { source, report };
}

function toAt(reading: Reading, options: ConvertOptions): Conversion {
  const topology = inFormat(reading, 'at');
  const { text, ...lowered } = printAt(topology, options);
  const { comments, namelessSteps } = unreadParts(reading.source.text);
  const dropped = namelessSteps.map(({ from, to }) => ({
    ...line('lost', THE_TOPOLOGY, 'A step without a name is not converted.'),
    span: { from, to },
  }));
  const report = [...dropped, ...commentsLine(comments), ...atReport(topology, lowered)];
  return { source: { format: 'at', text, files: NO_FILES }, report };
}

function applyPortabilityFixes({ source, report }: Conversion, original: Topology): Conversion {
  const converted = read(source);
  const { reading, applied, chosenFor, remaining } = makePortable(converted);
  const ownKeys = mirrorKeys(converted.topology, original);
  const subjectOf = (key: ElementKey | undefined): Subject => subjectAt(original, ownKeys.get(key ?? DOCUMENT));
  const lines = [
    ...remaining.map(({ key, message }) => line('weakened', subjectOf(key), message)),
    ...[...chosenFor].map(([choice, key]) => line('changed', subjectOf(key), choice)),
    // A place with a line of its own is not counted again.
    ...applied
      .filter(({ count, chosen }) => count > chosen)
      .map(({ title, count, chosen }) =>
        line(
          'changed',
          THE_TOPOLOGY,
          `${title}: ${counted(count - chosen, chosen > 0 ? 'other place' : 'place')} rewritten.`,
        ),
      ),
  ];
  return { source: reading.source, report: [...report, ...lines] };
}

/** Why `convert` would throw, if it would. */
export const whyNotConvertible = (reading: Reading, to: FormatId): string | undefined =>
  to !== reading.source.format && copiesTooMuch(reading) ? TOO_MANY_COPIES : undefined;

/** The document in a format, with a report of what does not work there as it does here. It must be readable. */
export function convert(reading: Reading, to: FormatId, options: ConvertOptions = {}): Conversion {
  const refusal = whyNotConvertible(reading, to);
  if (refusal !== undefined) throw new Error(refusal);
  const converter = to === reading.source.format ? asItIs : to === 'at' ? toAt : toBarnum;
  const converted = converter(reading, options);
  const { source, report } =
    to === 'at' && options.portable ? applyPortabilityFixes(converted, reading.topology) : converted;
  return { source, report: finishReport(report, options.plain ?? false) };
}
