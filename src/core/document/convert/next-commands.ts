// This runs Ajv: in the page, only a worker may import it.
import { read } from '../read';
import { startingNodes } from '../../meaning/start';
import type { Source } from '../../model/reading';
import { selfContained } from '../../model/schema/references';
import { sampleOf } from '../../model/schema/sample';
import { shellQuote } from '../../base/text/shell';
import { textAt } from '../../model/entries';
import { nodeNamed } from '../../model/lookup';
import type { Topology } from '../../model/model';
import { languageOf } from '../languages';

export interface NextCommand {
  readonly purpose: string;
  /** For a POSIX shell. */
  readonly command: string;
}

const shell = (...words: readonly string[]): string => words.map((word) => shellQuote(word)).join(' ');

/** Without a version, npm gives Barnum 0.4, which reads no config. */
const BARNUM = ['npx', '@barnum/barnum@0.2'];
const TROUPE = ['npx', '@barnum/troupe@0.2'];
const POOL = ['--pool', 'agents'];

/** Barnum hands each task of a Pool step to an agent that waits in a pool, and fails if there is no pool. */
const POOL_COMMANDS: readonly NextCommand[] = [
  { purpose: 'Start a pool, in a terminal of its own', command: shell(...TROUPE, 'start', ...POOL) },
  {
    purpose: 'Print what to tell each agent that joins the pool “agents”',
    command: shell(...TROUPE, 'protocol', ...POOL),
  },
];

function runCommands(source: Source, path: string): NextCommand[] {
  const asRun = languageOf(source.format).readAsRun(source).topology;
  const hasEntrypoint = textAt(asRun.sections, 'entrypoint') !== undefined;
  // An entry's generated schema accepts `{}`, so only a schema of its own calls for more.
  const topology: Topology = hasEntrypoint ? read(source).topology : asRun;
  const names = hasEntrypoint ? startingNodes(topology) : asRun.nodes.slice(0, 1).map(({ name }) => name);
  if (names.length === 0 && !hasEntrypoint) return [];
  const schemas = names.flatMap((name) => nodeNamed(topology, name)?.inputSchema ?? []);
  const { value, errors } = sampleOf(schemas[0] === undefined ? undefined : selfContained(topology, schemas[0]));
  const start = hasEntrypoint
    ? ['--entrypoint-value', JSON.stringify(value)]
    : ['--initial-state', JSON.stringify([{ kind: names[0] ?? '', value }])];
  const note =
    errors.length > 0 ? ', once the value fits the entry’s schema' : schemas.length > 0 ? ' with a sample value' : '';
  const needsPool = asRun.nodes.some(({ kind }) => kind === 'agent');
  const flags = [...start, ...(needsPool ? POOL : []), '--state-log', 'run.ndjson'];
  const run = {
    purpose: `Run it${note}, with a log to replay here`,
    command: shell(...BARNUM, 'run', '--config', path, ...flags),
  };
  return [...(needsPool ? POOL_COMMANDS : []), run];
}

/** What to run on an exported file, in the folder that it was saved in. */
export function nextCommands(source: Source, fileName: string): NextCommand[] {
  const path = fileName.startsWith('-') ? `./${fileName}` : fileName;
  if (source.format === 'barnum') {
    return [
      { purpose: 'Check it', command: shell(...BARNUM, 'config', 'validate', '--config', path) },
      ...runCommands(source, path),
    ];
  }
  return [
    { purpose: 'Check it', command: shell('agentopology', 'validate', path) },
    {
      purpose: 'Generate a platform’s files',
      command: shell('agentopology', 'scaffold', path, '--target', 'claude-code'),
    },
  ];
}
