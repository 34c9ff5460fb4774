import { check } from '@core/document/check';
import type { Severity } from '@core/model/finding';
import { counted } from '@core/base/text/wording';
import { findingRecords, printFindings } from './findings';
import { loadEach } from './load';
import { asJson, EXIT, type ExitCode, type Terminal } from './terminal';
import { timeLimit } from './time-limit';

export interface CheckOptions {
  readonly json?: boolean;
  readonly strict?: boolean;
  readonly portable?: boolean;
}

export async function checkFiles(
  files: readonly string[],
  options: CheckOptions,
  terminal: Terminal,
): Promise<ExitCode> {
  const counts: Record<Severity, number> = { error: 0, warning: 0, info: 0 };
  const { results, allRead } = await loadEach(files, terminal, (file, reading) => {
    const findings = check(reading, { portable: options.portable, timeLimit });
    for (const { severity } of findings) counts[severity]++;
    if (!options.json) terminal.out(printFindings(file, reading, findings));
    return findingRecords(file, reading, findings);
  });
  if (options.json) terminal.out(asJson(results.flat()));
  else if (results.length > 0) {
    const totals = [counted(counts.error, 'error'), counted(counts.warning, 'warning'), counted(counts.info, 'note')];
    terminal.out(`${totals.join(', ')} in ${counted(results.length, 'file')}.\n`);
  }
  if (!allRead) return EXIT.misuse;
  return counts.error > 0 || (options.strict && counts.warning > 0) ? EXIT.found : EXIT.fine;
}
