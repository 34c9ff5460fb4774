import type { Exchange } from '../../model/exchange';
import { plainNoteComments } from '../../model/notes/read';
import { pairNodes, renamesIn } from '../../model/pairing';
import { readIn } from '../../model/read';
import { atWithoutCarried, withRenamesFollowed } from './carried/rewrite';
import { withAtDefaults, withoutAtDefaults } from './defaults';
import { asAtReading, isAtReading } from './read';
import { ownComments } from './read/commentary';
import { spellingOfAt } from './spelling/parts';
import { withAtSpelling } from './spelling/restore';

export const AT_EXCHANGE: Exchange = {
  withDefaults: withAtDefaults,
  withoutDefaults: withoutAtDefaults,
  commentsIn: (reading) => (isAtReading(reading) ? ownComments(reading.binding) : []),
  spellingOf: (reading) =>
    isAtReading(reading)
      ? spellingOfAt(reading.binding, AT_EXCHANGE.commentsIn(reading), plainNoteComments(reading))
      : undefined,
  withSpelling: withAtSpelling,
  namelessIn: () => [],
  withoutCarried: (reading) => atWithoutCarried(asAtReading(reading)),
  generatedIn: () => [],
  intendedBy(edited, converted) {
    if (!isAtReading(converted) || !isAtReading(edited)) return edited.topology;
    const renames = renamesIn(pairNodes(converted.plain, edited.plain));
    if (renames.size === 0) return edited.topology;
    return readIn(edited.topology.language, { ...edited.source, text: withRenamesFollowed(edited, renames) }).topology;
  },
};
