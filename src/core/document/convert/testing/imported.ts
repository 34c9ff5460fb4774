import { isRefusal } from '../../../model/command';
import { check } from '../../check';
import { read } from '../../read';
import { importFiles } from '../import';

const importAll = (files: Record<string, string>) =>
  importFiles(Object.entries(files).map(([path, text]) => ({ path, text })));

/** What these files, by their paths, give: as it is read back, with its errors and warnings. */
export function imported(files: Record<string, string>) {
  const result = importAll(files);
  if (isRefusal(result)) throw new Error(result.refusal);
  const reading = read(result.source);
  return {
    text: result.source.text,
    topology: reading.topology,
    problems: check(reading).flatMap(({ severity, message }) => (severity === 'info' ? [] : [message])),
    report: result.report.map(({ effect, element, message }) => `${effect}: ${element}: ${message}`).join('\n'),
  };
}

export function importRefusal(files: Record<string, string>) {
  const result = importAll(files);
  return isRefusal(result) ? result.refusal : undefined;
}
