import type { Fix } from '../../../model/finding';
import type { Problem, Rule, RuleInfo } from '../../../checks/rule';
import type { Span } from '../../../base/text/edit';
import type { ElementKey } from '../../../model/model';
import { memoizeWeak } from '../../../base/memoize';
import { NO_FILES } from '../../../model/reading';
import { isAtReading, readAt, type AtReading } from '../read';

/** Compilers do not see carried data. */
const plainly = (reading: AtReading): AtReading => ({ ...reading, topology: reading.plain });

/** Each included file, read as a document of its own. */
const includedReadings = memoizeWeak(({ includes, source, topology }: AtReading) =>
  [...includes].flatMap(([file, via]) => {
    const text = source.files.get(file);
    if (text === undefined) return [];
    const reading = plainly(readAt({ ...source, text, files: NO_FILES }, topology.language));
    // Problems may share one fix, so that it is applied only once. They must then share its copy too.
    return [{ file, via, reading, inFile: memoizeWeak((fix: Fix): Fix => ({ ...fix, file })) }];
  }),
);

const gistOf = ({ at, message }: Problem): string => `${at.key} ${message}`;

/** A rule about how a `.at` file is written, rather than what it means. It looks at one file at a time. */
export function textRule(info: RuleInfo, check: (reading: AtReading) => Iterable<Problem>): Rule {
  return {
    ...info,
    *check(_, main) {
      if (!isAtReading(main)) return;
      const ofMain = [...check(plainly(main))];
      yield* ofMain;
      // A rule that also asks the topology has already seen some of what the included files declare.
      const seen = new Set(
        main.includes.size > 0 ? ofMain.filter(({ at }) => main.locateElsewhere?.(at)).map(gistOf) : [],
      );
      for (const { file, via, reading, inFile } of includedReadings(main)) {
        for (const found of check(reading)) {
          if (seen.has(gistOf(found))) continue;
          const fixes = found.fixes?.map((fix) => fix && inFile(fix));
          yield { ...found, file, via, span: found.span ?? reading.locate(found.at), fixes };
        }
      }
    },
  };
}

/** A rule about what we understand, but a compiler would ignore, misread or refuse. */
export function portabilityRule(
  info: Pick<RuleInfo, 'id' | 'summary' | 'codes'> & { readonly portability: string },
  check: (reading: AtReading) => Iterable<Problem>,
): Rule {
  return textRule({ ...info, severity: 'info' }, check);
}

export function problem(key: ElementKey, span: Span, message: string, ...fixes: (Fix | undefined)[]): Problem {
  return { at: { key }, span, message, fixes };
}
