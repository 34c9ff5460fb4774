import { LIMIT_MESSAGES, LIMITS } from '../../base/limits';
import { listed } from '../../base/text/wording';
import { IMPORT_SOURCES } from '../../imports';
import type { GivenFile, ImportSource } from '../../imports/source';
import { legalName, respelled, spellingsFor } from '../../languages/at/carried/names';
import { isRefusal, refuse, type Refusal } from '../../model/command';
import { emptyTopology, type Topology } from '../../model/model';
import { DEFAULT_LANGUAGE } from '../languages';
import { read } from '../read';
import { writeAsNew, type Conversion } from '.';
import { aboutNode, finishReport, line, subjectAt, THE_TOPOLOGY, type ReportLine } from './report';

const asSourcesTakeIt = ({ path, text }: GivenFile): GivenFile => ({
  path,
  text: text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'),
});

/** Nothing converts back to an imported format, so a name that the DSL forbids is replaced and not carried. */
function withLegalNames(topology: Topology): { topology: Topology; report: ReportLine[] } {
  const renamed = respelled(topology, spellingsFor(topology, new Map()));
  const report = renamed.nodes.flatMap((node, index) => {
    const old = topology.nodes[index]?.name;
    return old === node.name ? [] : [line('changed', aboutNode(node), `The DSL does not allow the name "${old}".`)];
  });
  return { topology: { ...renamed, name: renamed.name && legalName(renamed.name) }, report };
}

function leftOut(paths: readonly string[], { title }: ImportSource): ReportLine[] {
  const rest = paths.length === 1 ? 'is left out, since it is not' : 'are left out, since none is';
  return paths.length > 0 ? [line('lost', THE_TOPOLOGY, `${listed(paths)} ${rest} ${title}.`)] : [];
}

/** A new document from files of an import-only format, with a report of what was left out or assumed. */
export function importFiles(
  given: readonly GivenFile[],
  sources: readonly ImportSource[] = IMPORT_SOURCES,
): Conversion | Refusal {
  const files = given.map(asSourcesTakeIt);
  const source = sources.find((candidate) => files.some((file) => candidate.recognises(file)));
  const titles = sources.map(({ title }) => title);
  if (!source) return refuse(`Nothing here can be imported: it is not ${listed(titles, 'or')}.`);
  const recognised = new Set(files.filter((file) => source.recognises(file)));
  if ([...recognised].reduce((sum, { text }) => sum + text.length, 0) > LIMITS.fileBytes)
    return refuse('The files together are larger than the limit of 10 MB.');
  const imported = source.read([...recognised]);
  if (isRefusal(imported)) return imported;
  if (imported.topology.nodes.length > LIMITS.nodes) return refuse(LIMIT_MESSAGES.nodes);
  const legal = withLegalNames({ ...emptyTopology(DEFAULT_LANGUAGE), ...imported.topology });
  const topology = DEFAULT_LANGUAGE.exchange.withDefaults(legal.topology);
  const written = writeAsNew(topology);
  const limit = read(written.source).findings.find(({ rule }) => rule === 'limit');
  if (limit) return refuse(`The result could not be opened. ${limit.message}`);
  const others = files.filter((file) => !recognised.has(file)).map(({ path }) => path);
  const report = [
    ...leftOut(others, source),
    ...imported.notes.map(({ effect, key, message }) => line(effect, subjectAt(topology, key), message)),
    ...legal.report,
    ...written.report,
  ];
  return { source: written.source, report: finishReport(report, false) };
}
