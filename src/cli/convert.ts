import { realpath } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import { faultsIn } from '@core/document/check';
import { printReport, whyNotConvertible } from '@core/document/convert';
import { convertForExport, type ExportOptions } from '@core/document/convert/portable';
import { exportAdvice } from '@core/document/folder/advice';
import { hasSyntaxError, NO_FILES, type Source } from '@core/model/reading';
import type { FormatId } from '@core/model/model';
import { convertToFolder } from './convert-folder';
import { explained, realTarget, reasonFor } from './disk';
import { printFindings } from './findings';
import { load } from './load';
import { isPictureFormat, printPicture, type PictureFormat, type PictureOptions } from './pictures';
import { ServedFolder } from './server/folder';
import { asLines, EXIT, Failure, type ExitCode, type Terminal } from './terminal';
import { timeLimit } from './time-limit';
import { writeWhole } from './write-whole';

export interface ConvertFileOptions extends ExportOptions, PictureOptions {
  readonly to: FormatId | PictureFormat;
  readonly output?: string;
  readonly folder?: string;
}

/** A link's path comes from the document, so it may neither leave the folder nor replace a file. */
async function writeLinked(output: string, { files }: Omit<Source, 'format'>): Promise<string[]> {
  const target = await realTarget(resolve(output));
  const folder = new ServedFolder(dirname(target), [], basename(target));
  const warnings: string[] = [];
  for (const [path, text] of files) {
    const fault = await folder
      .write([{ path, text, version: null }])
      .then(
        ({ conflicts }) =>
          conflicts.length > 0 && `The linked file ${path} exists with other content, and is left as it is.`,
        reasonFor,
      );
    if (fault) warnings.push(`warning: ${fault}`);
  }
  return warnings;
}

async function isSameFile(a: string, b: string): Promise<boolean> {
  const [first, second] = await Promise.all([a, b].map((path) => realpath(path).catch(() => undefined)));
  return first !== undefined && first === second;
}

export async function convertFile(file: string, options: ConvertFileOptions, terminal: Terminal): Promise<ExitCode> {
  if (options.folder !== undefined && options.to !== 'barnum') throw new Failure('--folder needs --to barnum.');
  const reading = await load(file, terminal);
  const { output } = options;
  if (output !== undefined && options.to !== reading.source.format && (await isSameFile(file, output)))
    throw new Failure(`${output} is the file being converted, and its text would be lost. Give -o another name.`);
  const refusal = isPictureFormat(options.to) ? undefined : whyNotConvertible(reading, options.to);
  if (refusal !== undefined) throw new Failure(`Cannot convert ${file}. ${refusal}`);
  terminal.err(printFindings(file, reading, faultsIn(reading, timeLimit)));
  if (reading.unreadable || hasSyntaxError(reading)) return EXIT.found;
  if (options.folder !== undefined) {
    await convertToFolder(reading, options.folder, options, terminal);
    return EXIT.fine;
  }
  const { source, report } = isPictureFormat(options.to)
    ? {
        source: { text: await printPicture(reading.topology, options.to, options), files: NO_FILES },
        report: undefined,
      }
    : convertForExport(reading, options.to, options);
  if (output === undefined) {
    terminal.out(source.text);
    terminal.err(
      asLines([...source.files.keys()].map((path) => `note: The result links ${path}. With -o it is written too.`)),
    );
  } else {
    await explained(`Cannot write ${output}`, writeWhole(output, source.text));
    if (source.files.size > 0) terminal.err(asLines(await writeLinked(output, source)));
  }
  if (report) terminal.err(printReport(report));
  const advice = options.to === 'barnum' ? exportAdvice(reading) : undefined;
  if (advice?.take === 'folder') terminal.err(`note: ${advice.reason} --folder DIR writes it.\n`);
  return EXIT.fine;
}
