import { read } from '@core/document/read';
import type { Reading, Source } from '@core/model/reading';

/** For a worker that is sent one version of a text after another. Each reading reuses what has not changed. */
export function createReader(): (source: Source) => Reading {
  let last: Reading | undefined;
  return (source) => (last = read(source, last));
}
