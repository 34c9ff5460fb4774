import { printAt } from '../../languages/at/carried/print';
import { printBarnum } from '../../languages/barnum/write';
import { includedFiles, NO_FILES, textOf, type Reading, type Source } from '../../model/reading';
import type { JsonObject } from '../../model/json';
import type { FormatId, Topology } from '../../model/model';
import { hasNotes, withoutNotes } from '../../model/notes';
import { withNotesOf } from '../../model/notes/read';
import { read } from '../read';
import { copiesTooMuch, TOO_MANY_COPIES } from './copies';
import { inFormat } from './dialect';
import { commentsLine, consequence, finishReport, line, THE_TOPOLOGY, type ReportLine } from './report';
import { spellingCarriedFor } from './spelling';
import { atReport } from './report-at';
import { barnumReport } from './report-barnum';

export { printReport, type ReportLine } from './report';

export interface ConvertOptions {
  /** Leaves the carried data out, so that the result no longer converts back in full. */
  readonly plain?: boolean;
  /** Writes only the types that the language's own compilers have, and carries the others. */
  readonly compilerTypesOnly?: boolean;
}

export interface Conversion {
  /** Its `files` are those that the text links or includes. */
  readonly source: Source;
  readonly report: readonly ReportLine[];
}

/** In its own format a document keeps its text. */
function asItIs(reading: Reading, { plain }: ConvertOptions): Conversion {
  const { source, links, topology } = reading;
  const files = new Map([...source.files].filter(([path]) => links.includes(path)));
  const text = plain ? topology.language.exchange.withoutCarried(reading) : source.text;
  const report =
    text === source.text ? [] : [line('lost', THE_TOPOLOGY, 'The data carried for the other format is left out.')];
  return { source: { ...source, text, files }, report };
}

interface WriteOptions extends ConvertOptions {
  /** How the document was written when it was last in this language. */
  readonly spelling?: JsonObject;
}

/** For each language: a topology as a whole new text, and what does not work there as it was drawn. */
const WRITERS: Readonly<Record<FormatId, (topology: Topology, options: WriteOptions) => Conversion>> = {
  at(topology, { plain, compilerTypesOnly, spelling }) {
    const nestsFields = spelling?.nestsFields === true;
    const { text, ...lowered } = printAt(topology, { plain, portable: compilerTypesOnly, nestsFields });
    return { source: { format: 'at', text, files: NO_FILES }, report: atReport(topology, lowered) };
  },
  barnum(topology, { plain }) {
    const { source, lowered } = printBarnum(topology, { plain });
    return { source, report: barnumReport(topology, lowered) };
  },
};

/** A topology as a whole new text in its own language. */
export function writeAsNew(topology: Topology, options: WriteOptions = {}): Conversion {
  const { id, exchange, files } = topology.language;
  const { spelling } = options;
  const takesComments = files.takesComments(files.endings[0]) || spelling?.notesAsComments === true;
  const { source, report } = WRITERS[id](takesComments ? withoutNotes(topology) : topology, options);
  const spelled = spelling ? { ...source, text: exchange.withSpelling(source.text, spelling) } : source;
  if (!spelling && !(takesComments && hasNotes(topology))) return { source: spelled, report };
  const reading = read(spelled);
  return { source: reading.write(withNotesOf(topology, reading.topology), { takesComments }), report };
}

/** What becomes of the parts of a text that its topology does not show. */
export function reportOnText(reading: Reading, onComments?: readonly ReportLine[]): ReportLine[] {
  const { exchange } = reading.topology.language;
  const included = includedFiles(reading);
  const hasComments = (link: string): boolean =>
    exchange.commentsIn(read({ ...reading.source, text: textOf(reading.source, link), files: NO_FILES })).length > 0;
  return [
    ...exchange.namelessIn(reading).map(({ from, to }) => ({
      ...consequence('lost', THE_TOPOLOGY, 'A step without a name is not converted.'),
      span: { from, to },
    })),
    ...(onComments ?? commentsLine(exchange.commentsIn(reading))),
    ...included.map((link) =>
      line('changed', THE_TOPOLOGY, `What ${link} declares is written in, in the place of its include.`),
    ),
    ...included.filter(hasComments).map((link) => line('lost', THE_TOPOLOGY, `The comments of ${link} are left out.`)),
  ];
}

function inOtherLanguage(reading: Reading, to: FormatId, options: ConvertOptions): Conversion {
  const { source, report } = writeAsNew(inFormat(reading, to), {
    ...options,
    spelling: spellingCarriedFor(reading, to),
  });
  return { source, report: [...reportOnText(reading), ...report] };
}

const missingLinks = ({ links, source }: Reading): ReportLine[] =>
  links
    .filter((link) => !source.files.has(link))
    .map((link) =>
      consequence(
        'lost',
        THE_TOPOLOGY,
        `What ${link} holds is not in the result. The document links that file, but it is missing.`,
      ),
    );

/** Why `convert` would throw, if it would. */
export const whyNotConvertible = (reading: Reading, to: FormatId): string | undefined =>
  to !== reading.source.format && copiesTooMuch(reading) ? TOO_MANY_COPIES : undefined;

/** The document in a format, with a report of what does not work there as it does here. It must be readable. */
export function convert(reading: Reading, to: FormatId, options: ConvertOptions = {}): Conversion {
  const refusal = whyNotConvertible(reading, to);
  if (refusal !== undefined) throw new Error(refusal);
  const { source, report } =
    to === reading.source.format ? asItIs(reading, options) : inOtherLanguage(reading, to, options);
  return { source, report: finishReport([...missingLinks(reading), ...report], options.plain ?? false) };
}
