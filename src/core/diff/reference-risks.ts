// A field that names a node can lead around a gate or a person just as an edge can.
import { quoted } from '../base/text/wording';
import { fieldReferences, type FieldReference } from '../meaning/references';
import type { EntryPath } from '../model/entries';
import { groupBy, nodeNamed } from '../model/lookup';
import type { ElementKey, Topology } from '../model/model';
import { isGuard, type GateRisks } from './gate-risks';

/** The risks of the names that are new in the fields of an element, at `path` or inside it. */
export type ReferenceRisks = (key: ElementKey, path: EntryPath) => string[];

function risksOf({ holder, field, name }: FieldReference, after: Topology, gates: GateRisks): string[] {
  if (holder.kind === 'job') return gates.ofJump(name);
  switch (field) {
    case 'on-fail':
    case 'on-timeout':
      return gates.ofJump(name, holder.name);
    case 'compensates':
      return holder.name === undefined ? [] : gates.ofJump(holder.name, name);
    case 'error-handler':
      return gates.ofJump(name);
    case 'entry':
    case 'entrypoint':
      return gates.ofStart(name);
    case 'omit': {
      const node = nodeNamed(after, name);
      return isGuard(node) ? [`A run at this depth goes on without ${node?.kind} ${quoted(name)}.`] : [];
    }
    default:
      return [];
  }
}

/** The elements of `before` have the keys and names of their partners. */
export function referenceRisks(before: Topology, after: Topology, gates: GateRisks): ReferenceRisks {
  const identity = ({ at, name }: FieldReference): string => JSON.stringify([at.key, at.path, name]);
  const known = new Set(fieldReferences(before).map(identity));
  // Each risk is filed under every block around its field, since a block that is new is one change.
  const filed = fieldReferences(after)
    .filter((reference) => !known.has(identity(reference)))
    .flatMap((reference) => {
      const { key, path = [] } = reference.at;
      const places = [...path, ''].map((_, length) => JSON.stringify([key, path.slice(0, length)]));
      return risksOf(reference, after, gates).flatMap((risk) => places.map((place) => ({ place, risk })));
    });
  const byPlace = groupBy(filed, ({ place }) => place);
  return (key, path) => byPlace.get(JSON.stringify([key, path]))?.map(({ risk }) => risk) ?? [];
}
