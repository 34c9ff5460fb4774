// GitHub's workflow commands, which a run prints to put a message beside a line of a pull request.
import { realpathSync } from 'node:fs';
import { basename, dirname, relative, resolve, sep } from 'node:path';
import type { Severity } from '@core/model/finding';
import { isInside } from './disk';
import type { FileRecord } from './findings';
import { topOfRepository } from './repository/git';
import { asLines } from './terminal';

const COMMANDS: Record<Severity, string> = { error: 'error', warning: 'warning', info: 'notice' };

const escapeMessage = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
const escapeProperty = (text: string): string => text.replace(/[%\r\n:,]/g, encodeURIComponent);

/** GitHub looks for a file from the top of the repository, in whichever folder the step runs. */
function pathForGitHub(file: string, top: string | undefined): string {
  const real = resolve(realpathSync(dirname(file)), basename(file));
  return (top !== undefined && isInside(top, real) ? relative(top, real) : file).replaceAll(sep, '/');
}

export async function printAnnotations(records: readonly FileRecord[]): Promise<string> {
  const top = await topOfRepository('.').catch(() => undefined);
  const lines = records.flatMap(({ file, findings }) =>
    findings.map(({ severity, rule, code, message, line, endLine, column, endColumn }) => {
      const properties = {
        file: pathForGitHub(file, top),
        line,
        endLine,
        // GitHub takes columns only within one line, and there the last one counts too.
        ...(line === endLine && { col: column, endColumn: Math.max(column, endColumn - 1) }),
        title: code ? `${rule} (${code})` : rule,
      };
      const list = Object.entries(properties).map(([name, value]) => `${name}=${escapeProperty(String(value))}`);
      return `::${COMMANDS[severity]} ${list.join(',')}::${escapeMessage(message)}`;
    }),
  );
  return asLines(lines);
}
