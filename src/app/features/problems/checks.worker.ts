import { expose } from 'comlink';
import { applyFix, check, faultsIn, type CheckOptions } from '@core/document/check';
import { isRefusal, refuse, type Refusal } from '@core/model/command';
import { locationOf } from '@core/model/finding';
import { read } from '@core/document/read';
import { makePortable } from '@core/document/make-portable';
import type { Source } from '@core/model/reading';
import type { Problem } from '../../workspace/state';
import { createReader } from '../../workspace/workers/reader';

export interface PortableResult {
  readonly source: Source;
  /** How many fixes were applied. */
  readonly count: number;
  readonly choices: readonly string[];
  readonly remaining: readonly string[];
}

/** What the list of a folder needs to know of a document. */
export interface Survey {
  readonly links: readonly string[];
  readonly imports?: readonly string[];
  readonly isFragment: boolean;
  /** Its errors and warnings. Two documents that include one file give its faults the same `identity`. */
  readonly faults: readonly { readonly file?: string; readonly isError: boolean; readonly identity: string }[];
}

const readNext = createReader();

const checker = {
  check(source: Source, options: CheckOptions): Problem[] {
    return check(readNext(source), options).map((finding, index) => ({
      ...finding,
      index,
      fixes: finding.fixes?.map(({ title }) => title) ?? [],
    }));
  },

  /** It has no faults yet if it links a file that is not among those `lookedFor`. */
  survey(source: Source, lookedFor: readonly string[]): Survey {
    const [reading, known] = [read(source), new Set(lookedFor)];
    const findings = reading.links.every((link) => known.has(link)) ? faultsIn(reading) : [];
    const faults = findings.map((finding) => {
      const { file, span } = locationOf(finding);
      return {
        file,
        isError: finding.severity === 'error',
        identity: `${span.from} ${finding.rule} ${finding.message}`,
      };
    });
    return { links: reading.links, imports: reading.imports, isFragment: reading.topology.root !== 'topology', faults };
  },

  /** A fix is a function and cannot leave the worker, so it is found again by its place in the findings. */
  fix(source: Source, problem: number, choice: number): { source: Source } | Refusal {
    const reading = readNext(source);
    const fix = check(reading)[problem]?.fixes?.[choice];
    const result = fix ? applyFix(reading, fix) : refuse('That problem is already gone.');
    return isRefusal(result) ? result : { source: result.reading.source };
  },

  makePortable(source: Source, rule?: string): PortableResult {
    const { reading, applied, choices, remaining } = makePortable(read(source), rule);
    const count = applied.reduce((sum, kind) => sum + kind.count, 0);
    return { source: reading.source, count, choices, remaining: [...new Set(remaining.map(({ message }) => message))] };
  },
};

export type Checker = typeof checker;
expose(checker);
