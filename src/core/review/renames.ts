import { renamedNodes } from '../meaning/references/renames';
import { parseCondition, printCondition } from '../model/condition';
import { nodeNamed, schemaNamed } from '../model/lookup';
import type { Topology } from '../model/model';
import type { Source } from '../model/reading';
import { distinctContent, namesNodes, presentNames } from './anchors';
import { parseReview, withRecords } from './file';
import type { Anchor, ReviewRecord } from './records';

type Names = ReadonlyMap<string, string>;

/** The anchor as it reads after the renames. It is the same object if none of them touches it. */
export function anchorRenamed(anchor: Anchor, renames: Names, names = anchor.names): Anchor {
  const condition = parseCondition(anchor.when ?? '');
  const subject = condition && renames.get(condition.node);
  if (anchor.sort === 'section' || !(subject || names.some((name) => renames.has(name)))) return anchor;
  return {
    ...anchor,
    names: names.map((name) => renames.get(name) ?? name),
    ...(condition && subject && { when: printCondition({ ...condition, node: subject }) }),
  };
}

/** The records with the names that `after` has. Those that no rename touches are the same objects. */
export function recordsRenamed(
  records: readonly ReviewRecord[],
  before: Topology,
  after: Topology,
  renamesFor: (anchor: Anchor) => Names,
): ReviewRecord[] {
  return records.map((record) => {
    if (!('on' in record)) return record;
    const on = anchorRenamed(record.on, renamesFor(record.on), presentNames(before, record.on));
    if (on === record.on) return record;
    const contents = namesNodes(on) ? on.names.map((name) => distinctContent(after, name)) : undefined;
    return { ...record, on: { ...on, contents }, renames: (record.renames ?? 0) + 1 };
  });
}

function renamedSchemas(before: Topology, after: Topology): Names {
  const [gone, ...others] = before.schemas.filter(({ name }) => !schemaNamed(after, name));
  const added = after.schemas.filter(({ name }) => !schemaNamed(before, name));
  return new Map(gone && added[0] && others.length + added.length === 1 ? [[gone.name, added[0].name]] : []);
}

/** The source with the renames made in its comments too. */
export function withCommentsFollowing(source: Source, before: Topology, after: Topology): Source {
  const { records } = parseReview(source.review);
  if (records.length === 0) return source;
  // A name that is being typed may pass through another node's, whose comments must not mix with these.
  const nodes = new Map([...renamedNodes(before, after)].filter(([, name]) => !nodeNamed(before, name)));
  const schemas = renamedSchemas(before, after);
  if (nodes.size + schemas.size === 0) return source;
  const renamed = recordsRenamed(records, before, after, (anchor) => (namesNodes(anchor) ? nodes : schemas));
  const review = withRecords(source.review, renamed);
  return review === source.review ? source : { ...source, review };
}
