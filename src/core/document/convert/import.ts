import { listed } from '../../base/text/wording';
import { IMPORT_SOURCES } from '../../imports';
import type { GivenFile, ImportSource } from '../../imports/source';
import { isRefusal, refuse, type Refusal } from '../../model/command';
import { emptyTopology } from '../../model/model';
import { DEFAULT_LANGUAGE } from '../languages';
import { writeAsNew, type Conversion } from '.';
import { finishReport, line, subjectAt, THE_TOPOLOGY } from './report';

/** A new document from files of an import-only format, with a report of what was left out or assumed. */
export function importFiles(
  files: readonly GivenFile[],
  sources: readonly ImportSource[] = IMPORT_SOURCES,
): Conversion | Refusal {
  const source = sources.find((candidate) => files.some((file) => candidate.recognises(file)));
  if (!source)
    return refuse(
      `Nothing here can be imported: it is not ${listed(
        sources.map(({ title }) => title),
        'or',
      )}.`,
    );
  const recognised = new Set(files.filter((file) => source.recognises(file)));
  const imported = source.read([...recognised]);
  if (isRefusal(imported)) return imported;
  const topology = DEFAULT_LANGUAGE.exchange.withDefaults({ ...emptyTopology(DEFAULT_LANGUAGE), ...imported.topology });
  const written = writeAsNew(topology);
  const report = [
    ...files
      .filter((file) => !recognised.has(file))
      .map(({ path }) => line('lost', THE_TOPOLOGY, `${path} is left out, since it is not ${source.title}.`)),
    ...imported.notes.map(({ effect, key, message }) => line(effect, subjectAt(topology, key), message)),
    ...written.report,
  ];
  return { source: written.source, report: finishReport(report, false) };
}
