// This runs the rules, and with them Ajv: in the page, only a worker may import it.
import { counted } from '../../base/text/wording';
import { DOCUMENT, type ElementKey, type FormatId, type Topology } from '../../model/model';
import { mirrorKeys } from '../../model/pairing';
import type { Reading } from '../../model/reading';
import { languageOf } from '../languages';
import { makePortable } from '../make-portable';
import { read } from '../read';
import { convert, type Conversion, type ConvertOptions } from '.';
import { finishReport, line, subjectAt, THE_TOPOLOGY, type Subject } from './report';

export interface ExportOptions extends Pick<ConvertOptions, 'plain'> {
  /** For a language whose compilers read less than we do: keeps to what they read as it is meant. */
  readonly portable?: boolean;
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

/** `convert`, and with `portable` the portability fixes on top. */
export function convertForExport(reading: Reading, to: FormatId, { plain, portable }: ExportOptions = {}): Conversion {
  if (!portable || !languageOf(to).can.bePortable) return convert(reading, to, { plain });
  const converted = convert(reading, to, { plain, compilerTypesOnly: true });
  const { source, report } = applyPortabilityFixes(converted, reading.topology);
  return { source, report: finishReport(report, plain ?? false) };
}
