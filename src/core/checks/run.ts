import type { Reading } from '../model/reading';
import { bareSpan } from '../base/text/edit';
import type { TimeLimit } from '../base/limits';
import { edgeAt, nodeAt } from '../model/lookup';
import type { Finding, Fix } from '../model/finding';
import type { Problem, Rule } from './rule';
import { CHECK_FAILED } from './reader-rules';

function placesOf(reading: Reading, { at, span, file, via }: Problem): Pick<Finding, 'span' | 'elsewhere'> {
  const found = span && file !== undefined ? { file, span } : reading.locateElsewhere?.(at);
  const inMain = (found ? via : span) ?? reading.locate(at);
  return { span: bareSpan(inMain), ...(found && { elsewhere: { file: found.file, span: bareSpan(found.span) } }) };
}

function findingOf(reading: Reading, rule: Rule, problem: Problem): Finding {
  const { topology } = reading;
  const { key } = problem.at;
  const node = problem.node === undefined ? (nodeAt(topology, key)?.name ?? edgeAt(topology, key)?.from) : problem.node;
  const places = placesOf(reading, problem);
  // Edits are measured against one text, so they can mend only what is in that text.
  const applies = (fix: Fix): boolean => 'command' in fix || fix.file === places.elsewhere?.file;
  const fixes = problem.fixes?.filter((fix) => fix !== undefined).filter(applies) ?? [];
  return {
    rule: rule.id,
    code: (topology.language.can.citeCompilerRules && problem.code) || null,
    severity: problem.severity ?? rule.severity,
    message: problem.message,
    ...places,
    key,
    ...(typeof node === 'string' && { node }),
    ...(rule.portability && { portability: rule.portability }),
    ...(fixes.length > 0 && { fixes }),
  };
}

/** A rule that fails becomes a finding, so that the others are still heard. */
export function runRule(reading: Reading, rule: Rule, timeLimit?: TimeLimit): Finding[] {
  try {
    return Array.from(rule.check(reading.topology, reading, timeLimit), (problem) => findingOf(reading, rule, problem));
  } catch (error) {
    const message = `The check "${rule.id}" could not finish, so it may have missed something: ${String(error)}`;
    return [{ rule: CHECK_FAILED.id, code: null, severity: CHECK_FAILED.severity, message, span: { from: 0, to: 0 } }];
  }
}
