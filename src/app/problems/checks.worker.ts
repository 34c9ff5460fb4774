import { expose } from 'comlink';
import { applyFix, check, type CheckOptions } from '@core/checks';
import { isRefusal, refuse, type Refusal } from '@core/commands/command';
import { read } from '@core/formats';
import type { Source } from '@core/formats/format';
import type { Problem } from '../store/state';

const checker = {
  check(source: Source, options: CheckOptions): Problem[] {
    return check(read(source), options).map((finding, index) => ({
      ...finding,
      index,
      fixes: finding.fixes?.map(({ title }) => title) ?? [],
    }));
  },

  /** A fix is a function and cannot leave the worker, so it is found again by its place in the findings. */
  fix(source: Source, options: CheckOptions, problem: number, choice: number): Source | Refusal {
    const reading = read(source);
    const fix = check(reading, options)[problem]?.fixes?.[choice];
    const result = fix ? applyFix(reading, fix) : refuse('That problem is already gone.');
    return isRefusal(result) ? result : result.reading.source;
  },
};

export type Checker = typeof checker;
expose(checker);
