import { fileURLToPath } from 'node:url';
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { LAYERS, parseLayers, type Layer } from '@core/diagram/layers';
import { THEMES } from '@core/pictures/palette';
import { description, name, version } from '../../package.json';
import { CHECK_FORMATS, checkFiles, type CheckOptions } from './check';
import { convertFile, type ConvertFileOptions } from './convert';
import { diffFiles, FAIL_ON, type DiffOptions } from './diff';
import { diffSince } from './diff-since';
import { dryRun, type DryRunOptions } from './dry-run';
import type { ImportOptions } from './import';
import { formatFiles, type FormatOptions } from './fmt';
import { inspectFiles } from './inspect';
import { mergeFiles, type MergeOptions } from './merge';
import { PICTURE_FORMATS } from './pictures';
import { replayLog, type ReplayOptions } from './replay';
import { DEFAULT_PORT, serve, type ServeOptions } from './serve';
import { asLines, EXIT, Failure, type ExitCode, type Terminal } from './terminal';

const PAGE_FOLDER = fileURLToPath(new URL('../page', import.meta.url));

function layersIn(text: string): readonly Layer[] {
  const layers = parseLayers(text);
  if (!layers)
    throw new InvalidArgumentError(`Give all, none, or any of these with commas between: ${LAYERS.join(', ')}.`);
  return layers;
}

function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

/** Runs the command line `args`. Serving goes on after it has returned. */
export async function run(args: readonly string[], terminal: Terminal): Promise<ExitCode> {
  let exitCode: ExitCode = EXIT.fine;
  const finish = async (work: Promise<ExitCode>): Promise<void> => {
    exitCode = await work;
  };
  const program = new Command(name)
    .description(`${description}. With no command, serves the designer on this machine.`)
    .version(version)
    .exitOverride()
    .configureOutput({ writeOut: (text) => terminal.out(text), writeErr: (text) => terminal.err(text) })
    .showHelpAfterError('See --help.')
    .helpCommand(true)
    .enablePositionalOptions();

  program
    .argument('[path]', 'the file to edit, which need not exist yet, or a folder of them')
    .option('--port <n>', `the port; 0 takes any free one (default: ${DEFAULT_PORT} if free)`, wholeNumber(0, 65_535))
    .option('--no-open', 'do not open a browser')
    .option('--log <file>', 'follow the Barnum run that writes this state log, which need not exist yet')
    .option(
      '--allow-read <folder>',
      'also read linked files from this folder (repeatable)',
      (folder, earlier?: string[]) => [...(earlier ?? []), folder],
    )
    .action(async (file: string | undefined, options: ServeOptions) => {
      await serve(file, options, PAGE_FOLDER, terminal);
    });

  program
    .command('check')
    .description('report errors, warnings and notes')
    .argument('<path...>', 'files, or folders of them')
    .option('--json', 'print the findings as JSON')
    .addOption(
      new Option('--format <format>', 'github annotates a pull request (default: text)')
        .choices(CHECK_FORMATS)
        .conflicts('json'),
    )
    .option('--strict', 'fail on warnings too')
    .option('--portable', 'make an error of what a compiler would ignore, misread or refuse')
    .action((files: string[], options: CheckOptions) => finish(checkFiles(files, options, terminal)));

  program
    .command('fmt')
    .description('lay out files anew, keeping their comments, line ends and meaning')
    .argument('<path...>', 'files, or folders of them')
    .option('--check', 'write nothing, and exit 1 if a file would change')
    .action((paths: string[], options: FormatOptions) => finish(formatFiles(paths, options, terminal)));

  program
    .command('inspect')
    .description('print the nodes, edges and schemas as JSON')
    .argument('<file...>')
    .option('--json', 'has no effect: the output is always JSON')
    .action((files: string[]) => finish(inspectFiles(files, terminal)));

  program
    .command('convert')
    .description('print the file in another format, and report what is weakened, carried or lost')
    .argument('<file>')
    .addOption(
      new Option('--to <format>', 'the format to write')
        .choices(['at', 'barnum', ...PICTURE_FORMATS])
        .makeOptionMandatory(),
    )
    .option('--plain', 'leave out the data that lets the result convert back')
    .option('--portable', 'write .at text that the compilers read as it is meant')
    .addOption(
      new Option('--direction <way>', 'the way that a picture flows (default: down)').choices(['down', 'right']),
    )
    .option(
      '--layers <names>',
      `what a picture shows besides the flow: all, none, or any of ${LAYERS.join(',')}`,
      layersIn,
    )
    .addOption(new Option('--theme <theme>', 'the colours of an SVG (default: light)').choices(THEMES))
    .option('-o, --output <file>', 'write to this file, with linked files beside it')
    .addOption(new Option('--folder <dir>', 'write a Barnum project that runs as designed').conflicts('output'))
    .action((file: string, options: ConvertFileOptions) => finish(convertFile(file, options, terminal)));

  program
    .command('import')
    .description('print .at text made from what you have, and report what is left out')
    .argument('<source...>', 'Claude Code agent files, folders of them, or a Mermaid flowchart')
    .option('-o, --output <file>', 'write to this file')
    .action(async (sources: string[], options: ImportOptions) => {
      // Its parsers would slow the start of every other command.
      const { importSources } = await import('./import');
      await finish(importSources(sources, options, terminal));
    });

  program
    .command('diff')
    .description('print the changes in meaning, the risky ones first')
    .usage('[options] <old> <new> | --since <revision> [path]')
    .argument('[old]', 'a file, or REVISION:PATH in git; with --since, the file or folder to look at')
    .argument('[new]', 'likewise, in either format')
    .addOption(
      new Option('--since <revision>', 'all that changed since this branch left that revision').conflicts('html'),
    )
    .addOption(new Option('--json', 'print the changes as JSON').conflicts(['markdown', 'html']))
    .addOption(new Option('--markdown', 'print a comment for a pull request').conflicts('html'))
    .option('--html', 'print one page, with a picture of both versions')
    .addOption(new Option('--fail-on <what>', 'what makes the exit code 1').choices(FAIL_ON).default('change'))
    .action((old: string | undefined, now: string | undefined, options: DiffOptions & { since?: string }) => {
      const { since } = options;
      if (since !== undefined && now === undefined) return finish(diffSince(since, old ?? '.', options, terminal));
      if (since === undefined && old !== undefined && now !== undefined)
        return finish(diffFiles(old, now, options, terminal));
      throw new Failure('Give two versions, OLD and NEW, or --since REVISION and at most one path. See --help.');
    });

  program
    .command('merge')
    .description('merge two changes to one file by meaning, into OURS; made to be a git merge driver')
    .argument('<base>', 'the version that both began from (%O in git)')
    .argument('<ours>', 'our version, which gets the result (%A)')
    .argument('<theirs>', 'their version (%B)')
    .option('--marker-size <n>', 'the length of a conflict marker (%L)', wholeNumber(1, 1000), 7)
    .option('--name <path>', "the file's own name, for its format and for messages (%P)")
    .action((base: string, ours: string, theirs: string, options: MergeOptions) =>
      finish(mergeFiles({ base, ours, theirs }, options, terminal)),
    );

  program
    .command('dry-run')
    .description('replay scenarios, calling no model and running no script')
    .argument('<path>', 'a file, or a folder: each document in it that has scenarios')
    .option('--scenario <file>', 'one scenario or a list of them (default: FILE.scenarios.json)')
    .option(
      '--max-attempts <n>',
      'where an endless run is stopped (default: 1000, or twice the number of nodes)',
      wholeNumber(1, 100_000),
    )
    .option('--json', 'print the attempts as JSON')
    .action((file: string, options: DryRunOptions) => finish(dryRun(file, options, terminal)));

  program
    .command('replay')
    .description('show a real Barnum run, from its state log')
    .argument('<log>', 'the file that barnum run --state-log wrote')
    .option('--design <file>', 'compare the run with this design; exit 1 if the log is of another')
    .option('--json', 'print the attempts as JSON')
    .action((log: string, options: ReplayOptions) => finish(replayLog(log, options, terminal)));

  try {
    await program.parseAsync(args, { from: 'user' });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.fine : EXIT.misuse;
    if (!(error instanceof Failure)) throw error;
    terminal.err(asLines([error.message]));
    return EXIT.misuse;
  }
}
