import { check } from '@core/document/check';
import { linksTooMuch, TOO_MANY_COPIES } from '@core/document/convert/copies';
import { compare, type Change, type Comparison, type Version } from '@core/diff';
import { compareFindings } from '@core/diff/findings';
import { isTooLargeToReview, nearChanges, pictureOfBoth } from '@core/diff/picture';
import { printHtml } from '@core/diff/report/html';
import { printMarkdown } from '@core/diff/report/markdown';
import { changeRecords, type Report } from '@core/diff/report/report';
import { reportLines } from '@core/diff/report/text';
import { pictureOfChanges } from '@core/exports/mermaid/changes';
import type { Finding } from '@core/model/finding';
import { hasSyntaxError, syntaxErrors } from '@core/model/reading';
import { printFindings } from './findings';
import { layOut } from './pictures';
import { loadVersion } from './revision';
import { asJson, asLines, EXIT, Failure, type ExitCode, type Terminal } from './terminal';
import { timeLimit } from './time-limit';

export const FAIL_ON = ['change', 'risk', 'never'] as const;

export interface DiffOptions {
  readonly json?: boolean;
  readonly markdown?: boolean;
  readonly html?: boolean;
  readonly failOn: (typeof FAIL_ON)[number];
}

export function reportOf(comparison: Comparison): Report {
  const { alignment, old, now } = comparison;
  const [before, after] = [check(old.reading, { timeLimit }), check(now.reading, { timeLimit })];
  // What stands for a file that is not there has no root block, which is nobody's finding.
  const ofFile = (findings: Finding[], { reading }: Version): Finding[] => (reading.source.text === '' ? [] : findings);
  return { comparison, findings: compareFindings(alignment, ofFile(before, old), ofFile(after, now)) };
}

export const exitCodeFor = (changes: readonly Pick<Change, 'risk'>[], { failOn }: DiffOptions): ExitCode =>
  changes.some(({ risk }) => failOn === 'change' || (failOn === 'risk' && risk !== null)) ? EXIT.found : EXIT.fine;

async function printed(comparison: Comparison, { json, markdown, html }: DiffOptions): Promise<string> {
  if (json) return asJson(changeRecords(comparison));
  const report = reportOf(comparison);
  if (markdown) return printMarkdown(report, { picture: pictureOfChanges(comparison) });
  if (!html) return asLines(reportLines(report));
  const whole = pictureOfBoth(comparison);
  const picture = isTooLargeToReview(whole) ? nearChanges(whole) : whole;
  return printHtml(report, picture, await layOut(picture.diagram));
}

export async function diffFiles(
  oldName: string,
  newName: string,
  options: DiffOptions,
  terminal: Terminal,
): Promise<ExitCode> {
  const old = { label: oldName, reading: await loadVersion(oldName, terminal) };
  const now = { label: newName, reading: await loadVersion(newName, terminal) };
  // What a syntax error hides would pass for removed, or worse, for unchanged.
  const broken = [old, now].filter(({ reading }) => reading.unreadable || hasSyntaxError(reading));
  for (const { label, reading } of broken)
    terminal.err(printFindings(label, reading, reading.unreadable ? reading.findings : syntaxErrors(reading)));
  if (broken[0]) throw new Failure(`Cannot compare, because ${broken[0].label} cannot be read in full.`);
  const huge = [old, now].find(({ reading }) => linksTooMuch(reading));
  if (huge) throw new Failure(`Cannot compare ${huge.label}. ${TOO_MANY_COPIES}`);

  const comparison = compare(old, now);
  terminal.err(asLines(comparison.caveats.map((caveat) => `warning: ${caveat}`)));
  terminal.out(await printed(comparison, options));
  return exitCodeFor(comparison.changes, options);
}
