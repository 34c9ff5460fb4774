import { realpathSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { locationOf, type Finding } from '@core/model/finding';
import { groupBy } from '@core/model/lookup';
import { placeFinder, textOf, type Reading } from '@core/model/reading';
import type { Span } from '@core/base/text/edit';
import { counted } from '@core/base/text/wording';
import { asLines } from './terminal';

const SHOWN_BEFORE = 60;
const SHOWN_WIDTH = 120;

/** The source line, cut to the part around the finding, and carets under it. */
function excerpt(text: string, span: Span, column: number): string[] {
  const start = span.from - Math.min(column - 1, SHOWN_BEFORE);
  const [line = ''] = text.slice(start, start + SHOWN_WIDTH).split(/[\r\n]/, 1);
  if (line.trim() === '') return [];
  const before = line.slice(0, span.from - start);
  const carets = '^'.repeat(Math.max(1, Math.min(span.to - span.from, line.length - before.length)));
  const cut = column - 1 > SHOWN_BEFORE;
  return [`  ${cut ? '…' : ' '} ${line}`, `    ${before.replace(/[^\t]/g, ' ')}${carets}`];
}

/** Links start from where a file really is. A name that is no path, such as `main:flow.at`, is taken as it stands. */
function folderOf(file: string): string {
  try {
    const real = dirname(realpathSync(file));
    if (real === realpathSync(dirname(file))) return dirname(file);
    return isAbsolute(file) ? real : relative(resolve(), real);
  } catch {
    return dirname(file);
  }
}

/** The path of one of the files of the document `file`, from the working directory. */
export const pathOf = (file: string, link: string | undefined): string =>
  link === undefined ? file : isAbsolute(link) ? link : join(folderOf(file), link);

export function printFindings(file: string, { source }: Reading, findings: readonly Finding[]): string {
  const placeOf = placeFinder(source);
  return asLines(
    findings.flatMap((finding) => {
      const { file: link, span } = locationOf(finding);
      const { line, column } = placeOf(link, span.from);
      const rule = finding.code ? `${finding.rule}, ${finding.code}` : finding.rule;
      return [
        `${pathOf(file, link)}:${line}:${column}: ${finding.severity}: ${finding.message} [${rule}]`,
        ...excerpt(textOf(source, link), span, column),
      ];
    }),
  );
}

export interface FindingRecord extends Pick<Finding, 'rule' | 'code' | 'severity' | 'message'> {
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
  readonly node: string | null;
}

export interface FileRecord {
  readonly file: string;
  /** The document that includes or links the file. */
  readonly partOf?: string;
  readonly findings: readonly FindingRecord[];
}

/** A record for the document, and one for each included or linked file that has a finding. */
export function findingRecords(file: string, { source }: Reading, findings: readonly Finding[]): FileRecord[] {
  const placeOf = placeFinder(source);
  const recordOf = (finding: Finding): FindingRecord => {
    const { rule, code, severity, message, node = null } = finding;
    const { file: link, span } = locationOf(finding);
    const end = placeOf(link, span.to);
    return {
      rule,
      code,
      severity,
      message,
      ...placeOf(link, span.from),
      endLine: end.line,
      endColumn: end.column,
      node,
    };
  };
  const others = groupBy(
    findings.filter(({ elsewhere }) => elsewhere),
    ({ elsewhere }) => pathOf(file, elsewhere?.file),
  );
  return [
    { file, findings: findings.filter(({ elsewhere }) => !elsewhere).map(recordOf) },
    ...[...others].map(([path, own]) => ({ file: path, partOf: file, findings: own.map(recordOf) })),
  ];
}

/**
 * A finding at the link to each other file that has errors or warnings. A script that reads only the record of the file
 * that it named must not take a broken document for a sound one.
 */
export function pointersToFaultyFiles(findings: readonly Finding[]): Finding[] {
  const faults = findings.filter(({ elsewhere, severity }) => elsewhere && severity !== 'info');
  return [...groupBy(faults, ({ elsewhere }) => elsewhere?.file)].flatMap(([link, own]) => {
    const worst = own.find(({ severity }) => severity === 'error') ?? own[0];
    if (!worst) return [];
    const { severity, span } = worst;
    const count = own.filter((finding) => finding.severity === severity).length;
    const message = `"${link}" has ${counted(count, severity)}, listed under that file.`;
    return [{ rule: 'faulty-file', code: null, severity, message, span, fixes: [] }];
  });
}
