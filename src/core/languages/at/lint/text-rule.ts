import type { Fix } from '../../../model/finding';
import type { Problem, Rule, RuleInfo } from '../../../checks/rule';
import type { Span } from '../../../base/text/edit';
import type { ElementKey } from '../../../model/model';
import { isAtReading, type AtReading } from '../read';

/** Compilers do not see carried data. */
const plainly = (reading: AtReading): AtReading => ({ ...reading, topology: reading.plain });

/** A rule about how a `.at` file is written, rather than what it means. */
export function textRule(info: RuleInfo, check: (reading: AtReading) => Iterable<Problem>): Rule {
  return { ...info, check: (_, reading) => (isAtReading(reading) ? check(plainly(reading)) : []) };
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
