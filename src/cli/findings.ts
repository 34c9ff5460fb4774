import type { Finding } from '@core/model/finding';
import type { Reading } from '@core/model/reading';
import { lineColumnFinder } from '@core/base/text/lines';
import { asLines } from './terminal';

const SHOWN_BEFORE = 60;
const SHOWN_WIDTH = 120;

/** The source line, cut to the part around the finding, and carets under it. */
function excerpt(text: string, { span }: Finding, column: number): string[] {
  const start = span.from - Math.min(column - 1, SHOWN_BEFORE);
  const [line = ''] = text.slice(start, start + SHOWN_WIDTH).split(/[\r\n]/, 1);
  if (line.trim() === '') return [];
  const before = line.slice(0, span.from - start);
  const carets = '^'.repeat(Math.max(1, Math.min(span.to - span.from, line.length - before.length)));
  const cut = column - 1 > SHOWN_BEFORE;
  return [`  ${cut ? '…' : ' '} ${line}`, `    ${before.replace(/[^\t]/g, ' ')}${carets}`];
}

export function printFindings(file: string, { source: { text } }: Reading, findings: readonly Finding[]): string {
  const placeOf = lineColumnFinder(text);
  return asLines(
    findings.flatMap((finding) => {
      const { line, column } = placeOf(finding.span.from);
      const rule = finding.code ? `${finding.rule}, ${finding.code}` : finding.rule;
      return [
        `${file}:${line}:${column}: ${finding.severity}: ${finding.message} [${rule}]`,
        ...excerpt(text, finding, column),
      ];
    }),
  );
}

export function findingRecords({ source }: Reading, findings: readonly Finding[]): object[] {
  const placeOf = lineColumnFinder(source.text);
  return findings.map(({ rule, code, severity, message, span, node }) => {
    const end = placeOf(span.to);
    return {
      rule,
      code,
      severity,
      message,
      ...placeOf(span.from),
      endLine: end.line,
      endColumn: end.column,
      node: node ?? null,
    };
  });
}
