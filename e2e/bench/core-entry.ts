import { check } from '../../src/core/document/check';
import { applyCommand } from '../../src/core/document/apply-command';
import { renameNode } from '../../src/core/commands/nodes';
import { convert } from '../../src/core/document/convert';
import { otherFormat } from '../../src/core/document/convert/mirror';
import { compare } from '../../src/core/diff';
import { read } from '../../src/core/document/read';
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
