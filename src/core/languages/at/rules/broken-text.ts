// A syntax error hides part of the design. What the rules conclude from that gap is untrue, and its fixes do damage.
import { applyEdits, slice } from '../../../base/text/edit';
import type { RuleSet } from '../../../checks/rule';
import type { Finding } from '../../../model/finding';
import { isAtReading } from '../read';
import { hasUnpairedBrace, missingBrace } from '../syntax/missing-brace';

const WORD = /[\p{L}\p{N}_]+(?:-[\p{L}\p{N}_]+)*/gu;

/** The rules that reason about the flow as a whole, so that one unread line may mislead them anywhere. */
const OF_WHOLE_FLOW = new Set([
  'unreachable-node',
  'unrouted-value',
  'impossible-condition',
  'impossible-join',
  'not-run-yet',
  'read-before-write',
  'hand-off',
  'lone-race',
  'bad-weights',
  'bad-quorum',
  'spent-bound',
]);

/** The rules that miss a name or a use of one. */
const OF_MISSING_NAMES = new Set([
  'unwired-agent',
  'unknown-node',
  'unknown-field',
  'unknown-schema',
  'unknown-reference',
  'unused-schema',
  'missing-field',
]);

const isSyntax = ({ rule, elsewhere }: Finding): boolean => rule === 'syntax' && !elsewhere;
const identity = ({ rule, message }: Finding): string => `${rule} ${message}`;

export const withoutConsequences: NonNullable<RuleSet['withoutConsequences']> = (reading, findings, checkText) => {
  if (!isAtReading(reading)) return findings;
  const { text, tree } = reading.binding;
  const errors = findings.filter(isSyntax);
  const isUnpaired = hasUnpairedBrace(text, tree);
  const missing = isUnpaired ? missingBrace(text, tree) : undefined;
  if (missing) {
    const { brace, edit, owner } = missing;
    const cause = errors.find(({ span }) => span.from >= owner.from && span.from <= owner.to) ?? errors[0];
    const remaining = new Set(checkText(applyEdits(text, [edit])).map(identity));
    return findings.flatMap((finding) => {
      if (finding === cause) return [{ ...finding, fixes: [{ title: `Add the missing "${brace}"`, edits: [edit] }] }];
      return remaining.has(identity(finding)) ? [finding] : [];
    });
  }
  const unread = errors.map(({ span }) => slice(text, span));
  const words = new Set(unread.flatMap((part) => part.match(WORD) ?? []));
  const flow = tree.root?.body?.items.filter((item) => item.type === 'entry' && item.key.text === 'flow') ?? [];
  const isFlowBroken =
    unread.some((part) => part.includes('->')) ||
    errors.some(({ span }) => flow.some(({ from, to }) => span.from >= from && span.from <= to));
  return findings.filter(({ rule, node = '', message }) => {
    if (OF_WHOLE_FLOW.has(rule)) return !isUnpaired && !isFlowBroken;
    if (rule === 'missing-root') return !isUnpaired && !words.has('topology');
    if (!OF_MISSING_NAMES.has(rule)) return true;
    const names = [node, ...[...message.matchAll(/"([^"]*)"/g)].map(([, name = '']) => name)];
    return !isUnpaired && !names.some((name) => words.has(name));
  });
};
