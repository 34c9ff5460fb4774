// This runs the rules, and with them Ajv: in the page, only a worker may import it.
import { counted } from '../../base/text/wording';
import { describingEdit, lacksDescription, suppliedDescription } from '../../languages/at/portability/descriptions';
import { isRefusal } from '../../model/command';
import { DOCUMENT, type ElementKey, type FormatId, type Topology, type TopologyNode } from '../../model/model';
import { mirrorKeys } from '../../model/pairing';
import { hasSyntaxError, type Reading } from '../../model/reading';
import { applyFix } from '../apply-fix';
import { languageOf } from '../languages';
import { makePortable, unportableIn } from '../make-portable';
import { read } from '../read';
import { convert, type Conversion, type ConvertOptions } from '.';
import { consequence, finishReport, line, subjectAt, THE_TOPOLOGY, type ReportLine, type Subject } from './report';

export interface ExportOptions extends Pick<ConvertOptions, 'plain'> {
  /** For a language whose compilers read less than we do: keeps to what they read as it is meant. */
  readonly portable?: boolean;
}

export interface Export extends Conversion {
  /** The language's own compilers would refuse or misread it, so their commands are not to be offered. */
  readonly isUnportable?: boolean;
}

type SubjectOf = (key: ElementKey | undefined) => Subject;

function subjectsIn(converted: Reading, original: Topology): SubjectOf {
  const ownKeys = mirrorKeys(converted.topology, original);
  return (key) => subjectAt(original, ownKeys.get(key ?? DOCUMENT));
}

const undescribedIn = ({ topology }: Reading): TopologyNode[] =>
  topology.nodes.filter((node) => lacksDescription(topology, node));

const NO_DESCRIPTION = 'It has no description, which Claude Code needs to pick it.';

function withDescriptions(reading: Reading, subjectOf: SubjectOf): { reading: Reading; lines: ReportLine[] } {
  const lacking = undescribedIn(reading).map((node) => ({ node, edit: describingEdit(reading, node) }));
  const edits = lacking.flatMap(({ edit }) => edit ?? []);
  const applied = edits.length > 0 ? applyFix(reading, { title: 'Describe the agents', edits }) : { reading };
  const lines = lacking.map(({ node, edit }) =>
    edit && !isRefusal(applied)
      ? line(
          'changed',
          subjectOf(node.key),
          `It is given the description "${suppliedDescription(node)}", since Claude Code needs one.`,
        )
      : line('weakened', subjectOf(node.key), NO_DESCRIPTION),
  );
  return { reading: isRefusal(applied) ? reading : applied.reading, lines };
}

function madePortable(converted: Reading, subjectOf: SubjectOf): Export {
  const described = withDescriptions(converted, subjectOf);
  const { reading, applied, chosenFor, remaining } = makePortable(described.reading);
  const report = [
    ...remaining.map(({ key, message }) => consequence('weakened', subjectOf(key), message)),
    ...described.lines,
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
  return { source: reading.source, report };
}

function leftAsWritten(converted: Reading, subjectOf: SubjectOf): Export {
  const findings = unportableIn(converted);
  const warning = `The agentopology command will refuse or misread this text, in ${counted(findings.length, 'place')}. Export it for that command instead (--portable).`;
  const report = [
    ...(findings.length > 0 ? [consequence('weakened', THE_TOPOLOGY, warning)] : []),
    ...findings.map(({ key, message }) => line('weakened', subjectOf(key), message)),
    ...undescribedIn(converted).map(({ key }) => line('weakened', subjectOf(key), NO_DESCRIPTION)),
  ];
  return { source: converted.source, report, isUnportable: findings.length > 0 };
}

/** `convert`, with a report on what the language's compilers make of the result. With `portable`, that is mended. */
export function convertForExport(reading: Reading, to: FormatId, { plain, portable }: ExportOptions = {}): Export {
  const conversion = convert(reading, to, { plain, compilerTypesOnly: portable });
  if (!languageOf(to).can.bePortable) return conversion;
  const converted = read(conversion.source);
  if (hasSyntaxError(converted)) return { ...conversion, isUnportable: true };
  const { source, report, isUnportable } = (portable ? madePortable : leftAsWritten)(
    converted,
    subjectsIn(converted, reading.topology),
  );
  return { source, report: finishReport([...conversion.report, ...report], plain ?? false), isUnportable };
}
