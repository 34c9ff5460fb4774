import type { ReaderFinding, Fix, ReaderRuleId } from '../../../model/finding';
import { replace, type Span } from '../../../base/text/edit';
import { lineStart, nextLineStart, startsLine } from '../../../base/text/lines';
import { isJsonObject, without, type Json, type JsonObject } from '../../../model/json';
import { edgesFrom, nodeNamed } from '../../../model/lookup';
import { DOCUMENT } from '../../../model/model';
import type { Place } from '../../../model/place';
import { defined, itemsIn, stringIn, unlessEmpty } from '../../../carried/json';
import type { LiftedAt } from './lift';
import { NAMESPACE, printRecord, schemaRecordKey, TOPOLOGY_RECORD } from './records';

const MOST_OFFERS = 3;

/** Warnings about carried data that has no effect. */
export function carriedFindings(lifted: LiftedAt, text: string, locate: (place: Place) => Span): ReaderFinding[] {
  const { plain, records, orphans, orphanEdges } = lifted;
  const lineAt = (key: string, part?: Place['part']): Span =>
    locate({ key: DOCUMENT, path: ['extensions', NAMESPACE, key], part });
  const warn = (rule: ReaderRuleId, key: string, message: string, fixes: Fix[] = []): ReaderFinding => {
    const { from, to } = lineAt(key, 'key');
    return { rule, code: null, severity: 'warning', message, span: { from, to }, key: DOCUMENT, fixes };
  };
  const removal = (key: string): Fix => {
    const { from, to } = lineAt(key, 'whole');
    const line = { from: lineStart(text, from), to: nextLineStart(text, to) };
    const isAlone = startsLine(text, from) && text.slice(to, line.to).trim() === '';
    return { title: 'Remove the carried data', edits: [replace(isAlone ? line : { from, to }, '')] };
  };

  const bare = <T extends { key: string; name: string }>(elements: readonly T[]): string[] =>
    orphans.size === 0
      ? []
      : elements
          .filter(({ key }) => !records.has(key))
          .map(({ name }) => name)
          .slice(0, MOST_OFFERS);
  const [bareNodes, bareSchemas] = [bare(plain.nodes), bare(plain.schemas)];
  const lineFindings = [...orphans].map(([name, record]) => {
    const key = `"${name}"`;
    const isSchema = name.startsWith(schemaRecordKey(''));
    const offers = (isSchema ? bareSchemas : bareNodes).map((heir) => ({
      title: `Attach it to "${heir}"`,
      edits: [
        replace(lineAt(key, 'key'), `"${isSchema ? schemaRecordKey(heir) : heir}"`),
        replace(lineAt(key), printRecord(without(record, 'name'))),
      ],
    }));
    return warn('carried-orphan', key, `Nothing is named ${key} any more, so the data carried for it has no effect.`, [
      ...offers,
      removal(key),
    ]);
  });

  const edgeFindings = [...orphanEdges].flatMap(([name, items]) => {
    const key = `"${name}"`;
    const record = records.get(nodeNamed(plain, name)?.key ?? '');
    if (!record) return [];
    const all = itemsIn(record, 'edges');
    const rewritten = (title: string, item: Json, substitutes: JsonObject[]): Fix => {
      const edges = unlessEmpty(all.flatMap((other) => (other === item ? substitutes : [other])));
      return { title, edits: [replace(lineAt(key), printRecord(defined({ ...record, edges })))] };
    };
    const described = new Set(all.map((item) => stringIn(item, 'to')));
    const heirs = [...new Set(edgesFrom(plain, name).map(({ to }) => to))]
      .filter((to) => !described.has(to))
      .slice(0, MOST_OFFERS);
    return items.map((item) => {
      const content = isJsonObject(item) ? without(item, 'match') : {};
      const offers = heirs.map((to) => rewritten(`Attach it to the edge to "${to}"`, item, [{ ...content, to }]));
      const message = `The edge from ${key} to "${stringIn(item, 'to')}" is gone, so the data carried for it has no effect.`;
      return warn('carried-orphan', key, message, [...offers, rewritten('Remove the carried data', item, [])]);
    });
  });

  const foreign = 'This carried data has a version that this release does not know. It is kept, but has no effect.';
  return [
    ...lineFindings,
    ...edgeFindings,
    ...lifted.unreadable.map((key) =>
      warn('carried-unreadable', key, 'This line repeats a key or is not one JSON object, so it has no effect.', [
        removal(key),
      ]),
    ),
    ...(lifted.isForeign ? [warn('carried-unreadable', `"${TOPOLOGY_RECORD}"`, foreign)] : []),
  ];
}
