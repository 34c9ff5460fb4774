import { resolve } from 'node:path';
import { check } from '@core/document/check';
import { locationOf, type Finding, type Severity } from '@core/model/finding';
import { groupBy } from '@core/model/lookup';
import type { Reading } from '@core/model/reading';
import { counted } from '@core/base/text/wording';
import { printAnnotations } from './annotations';
import { findingRecords, pathOf, pointersToFaultyFiles, printFindings, type FileRecord } from './findings';
import { isFolder, openFolder } from './folders';
import { load } from './load';
import { asJson, EXIT, reportingFailure, type ExitCode, type Terminal } from './terminal';
import { timeLimit } from './time-limit';

export const CHECK_FORMATS = ['text', 'json', 'github'] as const;

export interface CheckOptions {
  readonly format?: (typeof CHECK_FORMATS)[number];
  readonly json?: boolean;
  readonly strict?: boolean;
  readonly portable?: boolean;
}

/** Gives a filter that drops what an earlier document has already found in a file that they share. */
function firstSightings(): (file: string, findings: readonly Finding[]) => Finding[] {
  const seen = new Set<string>();
  return (file, findings) => {
    const identityOf = (finding: Finding): string => {
      const { file: link, span } = locationOf(finding);
      return JSON.stringify([resolve(pathOf(file, link)), span.from, span.to, finding.rule, finding.severity]);
    };
    const fresh = findings.filter((finding) => !seen.has(identityOf(finding)));
    for (const finding of fresh) seen.add(identityOf(finding));
    return fresh;
  };
}

/** One record for each file, however many documents it is a part of. */
function oneForEachFile(records: readonly FileRecord[]): FileRecord[] {
  return [...groupBy(records, ({ file }) => file)].map(([file, own]) => ({
    file,
    partOf: own.find(({ partOf }) => partOf)?.partOf,
    findings: own.flatMap(({ findings }) => findings).toSorted((a, b) => a.line - b.line || a.column - b.column),
  }));
}

export async function checkFiles(
  paths: readonly string[],
  options: CheckOptions,
  terminal: Terminal,
): Promise<ExitCode> {
  const format = options.json ? 'json' : (options.format ?? 'text');
  // Scripts count on a record for each file that they name, so only a call with a folder drops repeats.
  const hasFolder = paths.some(isFolder);
  const unseen = firstSightings();
  const found: FileRecord[] = [];
  const checked: string[] = [];

  function checkOne(file: string, reading: Reading): void {
    const all = check(reading, { portable: options.portable, timeLimit });
    const listed = hasFolder ? unseen(file, all) : [...all, ...(format === 'json' ? pointersToFaultyFiles(all) : [])];
    const findings = listed.toSorted((a, b) => a.span.from - b.span.from);
    if (format === 'text') terminal.out(printFindings(file, reading, findings));
    found.push(...findingRecords(file, reading, findings));
  }

  async function checkPath(path: string): Promise<boolean> {
    if (!isFolder(path)) {
      checkOne(path, await load(path, terminal));
      checked.push(path);
      return true;
    }
    const folder = await openFolder(path, terminal);
    for (const file of folder.texts.keys()) {
      checked.push(file);
      found.push({ file, findings: [] });
    }
    for (const whole of folder.wholes()) checkOne(whole.file, await whole.load());
    return folder.allRead;
  }

  let allRead = true;
  for (const path of paths) if (!(await reportingFailure(terminal, checkPath(path)))) allRead = false;

  const namedFirst = found.toSorted((a, b) => Number(a.partOf !== undefined) - Number(b.partOf !== undefined));
  const records = hasFolder ? oneForEachFile(found) : namedFirst;
  const counts: Record<Severity, number> = { error: 0, warning: 0, info: 0 };
  for (const { findings } of records) for (const { severity } of findings) counts[severity]++;
  if (format === 'github') terminal.out(await printAnnotations(records));
  if (format === 'json') terminal.out(asJson(records));
  else if (checked.length > 0) {
    const totals = [counted(counts.error, 'error'), counted(counts.warning, 'warning'), counted(counts.info, 'note')];
    terminal.out(`${totals.join(', ')} in ${counted(hasFolder ? new Set(checked).size : checked.length, 'file')}.\n`);
  }
  if (!allRead) return EXIT.misuse;
  return counts.error > 0 || (options.strict && counts.warning > 0) ? EXIT.found : EXIT.fine;
}
