import type { Reading } from '../model/reading';
import type { TimeLimit } from '../base/limits';
import { entriesById } from '../model/entries';
import { edgeAt, nodeAt, schemaAt } from '../model/lookup';
import { DOCUMENT, type Topology } from '../model/model';
import type { Place } from '../model/place';
import { memoizeWeak } from '../base/memoize';
import type { Finding } from '../model/finding';
import type { Problem, Rule } from './rule';
import { CHECK_FAILED } from './reader-rules';

const sectionsById = memoizeWeak(({ sections }: Topology) => entriesById(sections));

/** The included file that a place is in. */
function fileOf(topology: Topology, { key, path }: Place): string | undefined {
  if (key === DOCUMENT) return sectionsById(topology).get(path?.[0] ?? '')?.file;
  return (nodeAt(topology, key) ?? edgeAt(topology, key) ?? schemaAt(topology, key))?.file;
}

function findingOf(reading: Reading, rule: Rule, problem: Problem): Finding {
  const { topology } = reading;
  const { key } = problem.at;
  const { from, to } = problem.span ?? reading.locate(problem.at);
  const file = fileOf(topology, problem.at);
  const node = problem.node === undefined ? (nodeAt(topology, key)?.name ?? edgeAt(topology, key)?.from) : problem.node;
  const fixes = file === undefined ? (problem.fixes?.filter((fix) => fix !== undefined) ?? []) : [];
  return {
    rule: rule.id,
    code: (topology.language.can.citeCompilerRules && problem.code) || null,
    severity: problem.severity ?? rule.severity,
    message: file === undefined ? problem.message : `In "${file}": ${problem.message}`,
    span: { from, to },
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
