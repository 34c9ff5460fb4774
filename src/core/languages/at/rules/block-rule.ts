import { entryAt, listAt, textAt } from '../../../model/entries';
import type { Topology } from '../../../model/model';
import { blocksOfKind, placeIn, titleOf, visitsIn, type EntryBlock } from '../../../meaning/blocks';
import type { Severity } from '../../../model/finding';
import { fix, removeValue, setValue } from '../../../checks/repairs';
import type { Rule, RuleInfo } from '../../../checks/rule';

/** A block, as a constraint reads it. */
export interface Fields {
  readonly holder: EntryBlock;
  readonly topology: Topology;
  text(this: void, ...path: string[]): string | undefined;
  list(this: void, ...path: string[]): readonly string[];
  has(this: void, ...path: string[]): boolean;
}

/** How the fields of one kind of block must go together. */
export interface Constraint {
  readonly code?: string;
  readonly severity?: Severity;
  /** The kind of node or block. */
  readonly of: string;
  /** The field to point at. Where it is absent, the block is pointed at. */
  readonly at: string;
  /** It cannot be broken unless `at` is set, so it is passed over where no block sets that. */
  readonly ifSet?: true;
  /** What is wrong, as the rest of a sentence that begins with the block. Nothing, when it is sound. */
  fault(fields: Fields): string | false | undefined;
  /** The values that would mend it; `null` removes the field. */
  readonly mend?: readonly (string | null)[];
}

export function blockRule(info: Omit<RuleInfo, 'codes'>, constraints: readonly Constraint[]): Rule {
  return {
    ...info,
    codes: [...new Set(constraints.flatMap(({ code }) => code ?? []))],
    *check(topology) {
      const keys = new Map<string, Set<string>>();
      const keysIn = (kind: string): Set<string> => {
        const found = keys.get(kind) ?? new Set(visitsIn(topology, kind).map(({ entry }) => entry.key));
        keys.set(kind, found);
        return found;
      };
      for (const constraint of constraints) {
        if (constraint.ifSet && !keysIn(constraint.of).has(constraint.at)) continue;
        for (const holder of blocksOfKind(topology, constraint.of)) {
          const { entries } = holder;
          const fault = constraint.fault({
            holder,
            topology,
            text: (...path) => textAt(entries, ...path),
            list: (...path) => listAt(entries, ...path),
            has: (...path) => entryAt(entries, ...path) !== undefined,
          });
          if (!fault) continue;
          const { code, severity, at: key, mend } = constraint;
          const at = placeIn(holder, key);
          const fixes = mend?.map((value) =>
            value === null ? fix(`Remove "${key}"`, removeValue(at)) : fix(`Set ${key}: ${value}`, setValue(at, value)),
          );
          yield { at, code, severity, node: holder.node, message: `${titleOf(holder)} ${fault}`, fixes };
        }
      }
    },
  };
}
