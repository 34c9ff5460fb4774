import type { Reading } from '../model/reading';
import type { TimeLimit } from '../base/limits';
import type { Span } from '../base/text/edit';
import type { Topology } from '../model/model';
import type { Place } from '../model/place';
import type { Finding, Fix, Severity, ReaderRuleId } from '../model/finding';

/** What a rule finds. The runner turns the place into a span. */
export interface Problem {
  readonly at: Place;
  /** Where the place is not exact enough. */
  readonly span?: Span;
  /** The included or linked file that `span` is in. */
  readonly file?: string;
  /** The `include` that leads to that file, where `at` does not tell. */
  readonly via?: Span;
  readonly message: string;
  readonly code?: string;
  /** Where it is not that of the rule. A rule for notes gives nothing graver, since `faultsIn` does not run it. */
  readonly severity?: Severity;
  /** The name to report it on. The default is the node at the place, or the source of the edge there. */
  readonly node?: string | null;
  /** Those that do not apply may be left undefined. */
  readonly fixes?: readonly (Fix | undefined)[];
}

/** What the rule reference and the Problems list say of a rule. */
export interface RuleInfo<Id extends string = string> {
  readonly id: Id;
  readonly severity: Severity;
  /** The compiler's numbers for it. */
  readonly codes?: readonly string[];
  /** When it fires, in a sentence. */
  readonly summary: string;
  /** Set on a portability rule: a heading for its findings. */
  readonly portability?: string;
}

export interface Rule extends RuleInfo {
  check(topology: Topology, reading: Reading, timeLimit?: TimeLimit): Iterable<Problem>;
}

/** The rules that apply to one language. */
export interface RuleSet {
  /** What the language's reader finds, beyond what every reader does. */
  readonly ofReader: readonly RuleInfo<ReaderRuleId>[];
  /** The rules, under the headings of the rule reference. */
  readonly groups: Readonly<Record<string, readonly Rule[]>>;
  /** Those whose fixes make a text portable, in the order in which the fixes are best applied. */
  readonly towardsPortable: readonly Rule[];
  /** For a language that reads on past a syntax error: the findings without those that only follow from one. */
  readonly withoutConsequences?: (
    reading: Reading,
    findings: readonly Finding[],
    checkText: (text: string) => readonly Finding[],
  ) => readonly Finding[];
}

export const rulesIn = ({ groups }: RuleSet): Rule[] => Object.values(groups).flat();
