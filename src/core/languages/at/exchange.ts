import { slice } from '../../base/text/edit';
import type { Exchange } from '../../model/exchange';
import { pairNamed, renamesIn } from '../../model/pairing';
import { readIn } from '../../model/read';
import { atWithoutCarried, withRecordsRenamed } from './carried/rewrite';
import { isScriptComment } from './carried/script';
import { withAtDefaults, withoutAtDefaults } from './defaults';
import { asAtReading, isAtReading } from './read';
import { spellingOfAt } from './spelling/parts';
import { withAtSpelling } from './spelling/restore';

export const AT_EXCHANGE: Exchange = {
  withDefaults: withAtDefaults,
  withoutDefaults: withoutAtDefaults,
  commentsIn(reading) {
    const comments = isAtReading(reading) ? reading.binding.tree.comments : [];
    return comments.filter((comment) => !isScriptComment(slice(reading.source.text, comment)));
  },
  spellingOf: (reading) =>
    isAtReading(reading) ? spellingOfAt(reading.binding, AT_EXCHANGE.commentsIn(reading)) : undefined,
  withSpelling: withAtSpelling,
  namelessIn: () => [],
  withoutCarried: (reading) => atWithoutCarried(asAtReading(reading)),
  generatedIn: () => [],
  intendedBy(edited, converted) {
    if (!isAtReading(converted) || !isAtReading(edited)) return edited.topology;
    const renames = renamesIn(pairNamed(converted.plain.nodes, edited.plain.nodes));
    if (renames.size === 0) return edited.topology;
    return readIn(edited.topology.language, { ...edited.source, text: withRecordsRenamed(edited, renames) }).topology;
  },
};
