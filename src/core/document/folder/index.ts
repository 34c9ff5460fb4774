// This runs Ajv: in the page, only a worker may import it.
import { lowerFolder } from '../../languages/barnum/folder/lower';
import { ROUTES_FILE, SCRIPT_FILE } from '../../languages/barnum/folder/routes';
import { ROUTING_SCRIPT } from '../../languages/barnum/folder/script';
import { printBarnum, printLowered } from '../../languages/barnum/write';
import { printJsonFile } from '../../model/json5/print';
import type { Topology } from '../../model/model';
import { noteCommentsIn } from '../../model/notes/read';
import { linkedParts, linkPath, type Reading, type Source } from '../../model/reading';
import { convert, reportOnText, type Conversion, type ConvertOptions } from '../convert';
import { inFormat, withIncludesInlined } from '../convert/dialect';
import { spellingToCarry } from '../convert/spelling';
import { nextCommands, type NextCommand } from '../convert/next-commands';
import { commentsLine, finishReport, line, THE_TOPOLOGY, type ReportLine } from '../convert/report';
import { routesItself } from './advice';
import { allFiles, CONFIG_FILE, MANIFEST_FILE, manifestOf } from './overwrite';
import { readmeOf } from './readme';
import { folderReport } from './report';

const README_FILE = 'README.md';

/** `source.text` is the config, and `source.files` is all the rest of the folder. */
export interface FolderExport extends Conversion {
  readonly commands: readonly NextCommand[];
}

/** Brings in the linked files that lie outside the folder, or that have the name of one of its own. */
function withLinksInside(topology: Topology): Topology {
  const moved = new Map<string, string>();
  const inside = (link: string | undefined): string | undefined => {
    const path = linkPath(link ?? '');
    const isTaken = [CONFIG_FILE, README_FILE, MANIFEST_FILE].some((own) => own.toLowerCase() === path.toLowerCase());
    if (!isTaken && !/^(?:\/|\.\.(?:\/|$)|\w:)|\\/.test(path)) return link;
    if (!moved.has(path)) moved.set(path, `linked/${moved.size + 1}-${path.split(/[/\\:]/).at(-1)}`);
    return moved.get(path);
  };
  const nodes = topology.nodes.map((node) => ({
    ...node,
    promptLink: inside(node.promptLink),
    inputLink: inside(node.inputLink),
  }));
  return { ...topology, nodes };
}

/** The folder's config is printed anew as strict JSON. Of the comments of a config, that carries only the notes. */
function lostComments(reading: Reading): ReportLine[] {
  const notes = new Set(noteCommentsIn(reading).map(({ from }) => from));
  const others = reading.topology.language.exchange.commentsIn(reading).filter(({ from }) => !notes.has(from));
  return commentsLine(others, 'lost');
}

const isConfig = ({ topology }: Reading): boolean => topology.language.can.chooseSuccessors;

function selfRouted(reading: Reading, options: ConvertOptions): Conversion {
  const { source } = printBarnum(withLinksInside(inFormat(reading, 'barnum')), options);
  const missing = linkedParts(reading).filter((link) => !reading.source.files.has(link));
  const lines = [
    ...missing.map((link) =>
      line('lost', THE_TOPOLOGY, `The linked file ${link} is missing, so the folder lacks it too.`),
    ),
    line(
      'changed',
      THE_TOPOLOGY,
      'Its steps choose for themselves what comes next, so the folder has no routing script.',
    ),
    ...(isConfig(reading) ? lostComments(reading) : []),
  ];
  return { source, report: [...lines, ...convert(reading, 'barnum', options).report] };
}

function routed(reading: Reading, options: ConvertOptions): Conversion {
  const included = new Set(linkedParts(reading).filter((link) => reading.source.files.has(link)));
  const spelling = isConfig(reading) ? reading.topology.spelling : spellingToCarry(reading);
  const topology = withLinksInside({ ...withIncludesInlined(reading.topology, included), spelling });
  const lowered = lowerFolder(topology);
  const { format, text, files } = printLowered(lowered, options);
  const source: Source = {
    format,
    text,
    files: new Map([[ROUTES_FILE, printJsonFile(lowered.routes)], [SCRIPT_FILE, ROUTING_SCRIPT], ...files]),
  };
  const missing = linkedParts(reading).filter((link) => !included.has(link) && !source.files.has(link));
  const lines: ReportLine[] = [
    ...missing.map((link) =>
      line('lost', THE_TOPOLOGY, `The file ${link} is missing, so the folder lacks what it holds.`),
    ),
    ...reportOnText(reading, isConfig(reading) ? lostComments(reading) : undefined),
    ...folderReport(topology),
  ];
  return { source, report: lines };
}

/** The document as a Barnum project that runs as it was designed. It must be readable. */
export function exportFolder(reading: Reading, options: ConvertOptions = {}): FolderExport {
  const isRouted = !routesItself(reading);
  const { source, report } = isRouted ? routed(reading, options) : selfRouted(reading, options);
  const commands = nextCommands(source, CONFIG_FILE);
  const files = new Map([[README_FILE, readmeOf(reading.topology, commands, isRouted)], ...source.files]);
  files.set(MANIFEST_FILE, manifestOf(allFiles({ ...source, files })));
  return { source: { ...source, files }, report: finishReport(report, options.plain ?? false), commands };
}
