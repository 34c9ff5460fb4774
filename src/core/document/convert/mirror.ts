import type { ReaderFinding, ReaderRuleId } from '../../model/finding';
import { refuse, type Command } from '../../model/command';
import { languageOf, otherLanguage } from '../languages';
import { blankSource, read } from '../read';
import type { Reading } from '../../model/reading';
import { lineColumnFinder } from '../../base/text/lines';
import type { FormatId } from '../../model/model';
import { convert, whyNotConvertible } from '.';
import { mergeTopologies } from './merge-topologies';

export { mirrorKeys } from '../../model/pairing';

export const otherFormat = (format: FormatId): FormatId => otherLanguage(languageOf(format)).id;

/** The document in the other format. Past a limit it is blank, with a `limit` finding. `earlier` is as for `read`. */
export function mirrorOf(reading: Reading, earlier?: Reading): Reading {
  const format = otherFormat(reading.source.format);
  const message = whyNotConvertible(reading, format);
  if (message === undefined) return read(convert(reading, format).source, earlier);
  const limit: ReaderFinding = { rule: 'limit', code: null, severity: 'error', message, span: { from: 0, to: 0 } };
  return { ...read(blankSource(format)), findings: [limit], unreadable: true };
}

const STOPPING_RULES = new Set<ReaderRuleId>(['syntax', 'limit', 'shape', 'missing-root']);

/** What makes the edited text a draft. A fault of shape that the mirror was generated with does not. */
function faultIn(mirror: Reading, edited: Reading): ReaderFinding | undefined {
  const inherited = new Set(mirror.findings.filter(({ rule }) => rule === 'shape').map(({ message }) => message));
  return edited.findings.find(
    ({ rule, message }) => STOPPING_RULES.has(rule) && (edited.unreadable || !inherited.has(message)),
  );
}

/** Comments have no counterpart in the source. */
export const hasComments = (mirror: Reading): boolean => mirror.topology.language.exchange.commentsIn(mirror).length > 0;

/** Makes to the source what was changed in its mirror. Apply it to the reading that `mirror` was generated from. */
export function mirrorEdit(mirror: Reading, edited: Reading): Command {
  return (own) => {
    const fault = faultIn(mirror, edited);
    if (fault) return refuse(`Line ${lineColumnFinder(edited.source.text)(fault.span.from).line}: ${fault.message}`);
    return { topology: mergeTopologies(own, mirror.topology, edited.topology.language.exchange.intendedBy(edited, mirror)) };
  };
}
