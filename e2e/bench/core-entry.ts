import { check } from '../../src/core/document/check';
import { applyCommand } from '../../src/core/document/apply-command';
import { renameNode } from '../../src/core/commands/nodes';
import { convert } from '../../src/core/document/convert';
import { otherFormat } from '../../src/core/document/convert/mirror';
import { compare } from '../../src/core/diff';
import { read } from '../../src/core/document/read';
import { runnable } from '../../src/core/document/runners';
import { replay } from '../../src/core/dry-run/replay';
import { barnumWithEnum, withGatesOnOneEdge } from './extremes';
import { FORMATS } from './graphs';

/** Each job on a generated graph. All of them start from text, so that none profits from an earlier run. */
export function jobsOn(format: keyof typeof FORMATS, size: number) {
  const text = FORMATS[format].generate(size);
  const changed = text.replaceAll('-5"', '-5b"').replaceAll(/-5(?=[\s.])/g, '-5b');
  const fresh = (version = text) => read({ format, text: version, files: new Map() });
  return {
    check: () => check(fresh()),
    convert: () => convert(fresh(), otherFormat(format)),
    diff: () => compare({ label: 'old', reading: fresh() }, { label: 'new', reading: fresh(changed) }),
    write() {
      const reading = fresh();
      const result = applyCommand(reading, renameNode(reading.topology.nodes[size / 2].key, 'renamed'));
      if ('refusal' in result) throw new Error(result.refusal);
    },
  };
}

/** A dry run through so many gates, and the diff of two enums that share half of so many values. */
export const JOBS_IN_ONE_PLACE = {
  'gates on one edge'(count: number) {
    const text = withGatesOnOneEdge(count);
    return () => {
      const { attempts } = replay(runnable(read({ format: 'at', text, files: new Map() })), { responses: {} });
      if (attempts.length !== count + 2) throw new Error(`The run made ${attempts.length} attempts.`);
    };
  },
  'values of an enum'(count: number) {
    const [old, now] = [barnumWithEnum(count, 0), barnumWithEnum(count, count / 2)];
    const version = (text: string) => ({ label: '', reading: read({ format: 'barnum', text, files: new Map() }) });
    return () => compare(version(old), version(now));
  },
};
