import { read } from './read';
import { hasSyntaxError, syntaxErrors, type Reading, type WriteOptions } from '../model/reading';
import { firstDifference } from '../model/equal';
import { firstNoteDifference } from '../model/notes';
import { keysAfter } from '../model/pairing';
import type { ElementKey, Topology } from '../model/model';
import { isRefusal, refuse, type Command, type Refusal } from '../model/command';
import { withScenariosFollowing } from '../dry-run/renames';
import { withCommentsFollowing } from '../review/renames';
import { keepingLinksInStep } from '../commands/links';

export interface Applied {
  readonly reading: Reading;
  /** From each key that the command left or made, to that element's key in `reading`. */
  readonly keys: ReadonlyMap<ElementKey, ElementKey>;
  readonly select?: readonly ElementKey[];
  readonly notice?: string;
}

function whyNotWritten(before: Reading, asked: Topology, after: Reading): string | undefined {
  const limit = after.findings.find(({ rule }) => rule === 'limit');
  if (limit) return limit.message;
  const difference = firstDifference(asked, after.topology) ?? firstNoteDifference(asked, after.topology);
  if (difference === undefined && syntaxErrors(after).length <= syntaxErrors(before).length) return undefined;
  if (hasSyntaxError(before)) return 'A syntax error is in the way of this change. Fix it in the text first.';
  return `The file format cannot hold this change${difference ? ` to ${difference}` : ''}, so nothing was changed.`;
}

/** Runs a command, writes its result and reads that back. Unless it reads as what was asked, the change is refused. */
export function applyCommand(reading: Reading, command: Command, options?: WriteOptions): Applied | Refusal {
  if (reading.conflicts) return refuse('Resolve the merge conflicts in the text first.');
  if (reading.unreadable) return refuse('The text cannot be read. Fix its error first.');
  const change = keepingLinksInStep(command)(reading.topology);
  if (isRefusal(change)) return change;
  if (change.needsSoundText && hasSyntaxError(reading)) {
    return refuse('Fix the syntax errors first: the broken text may hide a use of this name.');
  }
  const written = withScenariosFollowing(reading.write(change.topology, options), reading.topology, change.topology);
  const after = read(withCommentsFollowing(written, reading.topology, change.topology), reading);
  const reason = whyNotWritten(reading, change.topology, after);
  if (reason !== undefined) return refuse(reason);
  const keys = keysAfter(change.topology, after.topology);
  return { reading: after, keys, select: change.select?.map((key) => keys.get(key) ?? key), notice: change.notice };
}
