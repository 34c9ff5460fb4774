import { LimitExceeded, LIMITS } from '../base/limits';
import type { Language } from './language';
import { emptyTopology } from './model';
import type { Reading, Source } from './reading';

function exceedsFileLimit(text: string): boolean {
  if (text.length * 3 <= LIMITS.fileBytes) return false;
  let bytes = text.length;
  for (let at = 0; at < text.length && bytes <= LIMITS.fileBytes; at++) {
    // In UTF-8 each half of a surrogate pair comes to two bytes.
    const unit = text.charCodeAt(at);
    if (unit >= 0x80) bytes += unit < 0x800 || (unit >= 0xd800 && unit < 0xe000) ? 1 : 2;
  }
  return bytes > LIMITS.fileBytes;
}

function refusedReading(language: Language, source: Source, { message, offset }: LimitExceeded): Reading {
  const at = Math.min(offset, source.text.length);
  const span = { from: at, to: at };
  return {
    source,
    topology: emptyTopology(language),
    findings: [{ rule: 'limit', code: null, severity: 'error', message, span }],
    unreadable: true,
    links: [],
    locate: () => span,
    elementAt: () => undefined,
    write: () => source,
  };
}

const readingsAhead = new WeakMap<Source, Reading>();

/** For a writer that looks at its own result. Whoever reads that source next gets this reading at no cost. */
export function readAhead(language: Language, source: Source, earlier: Reading): Reading {
  const reading = readIn(language, source, earlier);
  readingsAhead.set(source, reading);
  return reading;
}

/**
 * Gives what it could read, whatever the text. Past a limit that is nothing but a `limit` finding. The reading of an
 * `earlier` version of the text saves time, and never changes the result.
 */
export function readIn(language: Language, source: Source, earlier?: Reading): Reading {
  const known = readingsAhead.get(source);
  readingsAhead.delete(source);
  if (known?.topology.language === language) return known;
  try {
    if ([source.text, ...source.files.values(), source.scenarios ?? '', source.review ?? ''].some(exceedsFileLimit))
      throw new LimitExceeded('fileBytes');
    const reading = language.read(source, earlier);
    if (reading.topology.nodes.length > LIMITS.nodes) throw new LimitExceeded('nodes');
    if (reading.topology.edges.length > LIMITS.edges) throw new LimitExceeded('edges');
    return reading;
  } catch (error) {
    if (error instanceof LimitExceeded) return refusedReading(language, source, error);
    throw error;
  }
}
