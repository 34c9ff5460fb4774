import { atWithoutCarried } from '../formats/at/carried/rewrite';
import { printAt } from '../formats/at/carried/print';
import { isAtReading } from '../formats/at/read';
import { barnumComments, barnumWithoutCarried } from '../formats/barnum/text';
import { printBarnum } from '../formats/barnum/write';
import { NO_FILES, type Reading, type Source } from '../formats/format';
import type { FormatId } from '../topology/model';
import { inFormat } from './dialect';
import { commentsLine, finishReport, line, THE_TOPOLOGY, type ReportLine } from './report';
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
  const report = [...commentsLine(barnumComments(reading.source.text)), ...atReport(topology, lowered)];
  return { source: { format: 'at', text, files: NO_FILES }, report };
}

/** The document in a format, with a report of what does not work there as it does here. It must be readable. */
export function convert(reading: Reading, to: FormatId, options: ConvertOptions = {}): Conversion {
  const converter = to === reading.source.format ? asItIs : to === 'at' ? toAt : toBarnum;
  const { source, report } = converter(reading, options);
  return { source, report: finishReport(report, options.plain ?? false) };
}
