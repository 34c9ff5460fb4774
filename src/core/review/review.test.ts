import fc from 'fast-check';
import { marked } from 'marked';
import { describe, expect, test } from 'vitest';
import { renameNode } from '../commands/nodes';
import { compare } from '../diff';
import { RELEASE_AFTER, RELEASE_BEFORE } from '../diff/testing/release';
import { version } from '../diff/testing/versions';
import { applyCommand } from '../document/apply-command';
import { read } from '../document/read';
import { printMarkup } from '../pictures/markup';
import { SEED } from '../testing/seed';
import { anchorTo } from './anchors';
import {
  anchorToChange,
  discussionOfComparison,
  discussionOfTopology,
  meaningHash,
  seenChanges,
  ticksOf,
  valuesHash,
} from './discussion';
import { LATER_REVIEW, mergeReviews, parseReview, withRecords } from './file';
import { withCommentsFrom } from './incoming';
import { timeAfter } from './records';
import { discussionMarkdown, discussionMarkup } from './report';
import { threadsIn } from './threads';

const at = (minute) => new Date(Date.UTC(2026, 0, 1, 0, minute)).toISOString();
const comment = (id, on, text = `Text ${id}`) => ({ type: 'comment', id, by: 'A', at: at(0), on, text });
const answer = (type, id, to, minute, text) => ({ type, id, by: 'B', at: at(minute), to, text });
const WRITER = { sort: 'node', names: ['writer'] };

const withReview = (text, review) => read({ ...version(text).reading.source, review });
function commented(text, ...keys) {
  const { topology } = version(text).reading;
  const comments = keys.map((key, index) => comment(`c${index}`, anchorTo(topology, key)));
  return withReview(text, withRecords(undefined, comments));
}
const placesIn = ({ source, topology }) =>
  discussionOfTopology(parseReview(source.review).records, topology).threads.map(({ key }) => key);
const renamed = (reading, key, name) => applyCommand(reading, renameNode(key, name)).reading;

describe('the side file', () => {
  test('version 1 keeps opening, however it was saved', () => {
    const lines = [
      '\uFEFF{"review":1}',
      '{"type":"comment","id":"k","by":"A","at":"2026-01-01T00:00:00.000Z","on":{"sort":"node","names":["writer"]},"text":"Why?"}',
      '',
      '\t{"type":"resolve","id":"l","by":"B","at":"2026-01-01T00:01:00.000Z","to":"k"}',
    ];
    const { records, unread } = parseReview(lines.join('\r\n'));
    expect(threadsIn(records)).toMatchObject([{ messages: [{ text: 'Why?' }], resolvedBy: 'B' }]);
    expect(unread).toEqual([]);
    expect(withRecords(lines.join('\r\n'), [comment('m', WRITER)])).not.toMatch(/[^\r]\n/);
  });

  test('a line that is no record is named and kept, and a later version is left alone', () => {
    const text = '{"review":1}\n{"type":"comment","id":1}\nnull\n';
    expect(parseReview(text).unread.map(({ line }) => line)).toEqual([2, 3]);
    expect(withRecords(text, [comment('a', WRITER)])).toContain('\n{"type":"comment","id":1}\nnull\n');
    expect(() => withRecords('{"review":2}', [comment('a', WRITER)])).toThrow(LATER_REVIEW);
    expect(mergeReviews(text, '{"review":2}')).toBeUndefined();
  });

  test('copies merge to the same file in any order, and again without doubles', () => {
    const record = fc
      .tuple(fc.constantFrom('a', 'b', 'c', 'd', 'e'), fc.string({ unit: 'binary', maxLength: 3 }), fc.nat(2))
      .map(([id, text, renames]) => ({ ...comment(id, WRITER, text), renames }));
    const file = fc.array(record, { minLength: 1 }).map((records) => withRecords(undefined, records));
    const ids = (text) => parseReview(text).records.map(({ id }) => id);
    fc.assert(
      fc.property(file, file, (a, b) => {
        const both = mergeReviews(a, b);
        expect(mergeReviews(b, a)).toBe(both);
        expect(mergeReviews(both, a)).toBe(both);
        expect(ids(both)).toEqual([...new Set([...ids(a), ...ids(b)])].toSorted());
      }),
      { seed: SEED, numRuns: 60 },
    );
  });
});

test('a reply opens a resolved thread again, whoever has the faster clock, and a deletion outlasts a merge', () => {
  const records = [comment('a', WRITER), answer('resolve', 'b', 'a', 50)];
  const reply = { ...answer('reply', 'c', 'a', 0, 'Not yet'), at: timeAfter(Date.parse(at(1)), records) };
  const text = withRecords(undefined, [...records, reply]);
  expect(threadsIn(parseReview(text).records)[0].resolvedBy).toBeUndefined();
  const deleted = mergeReviews(withRecords(text, [{ ...reply, text: '' }]), text);
  expect(deleted).not.toContain('Not yet');
  expect(threadsIn(parseReview(deleted).records)).toMatchObject([{ messages: [{ id: 'a' }], resolvedBy: 'B' }]);
});

describe('comments follow a rename', () => {
  const start = () => commented(RELEASE_BEFORE, 'agent:writer', 'edge:collector -> writer');
  const FOLLOWED = ['agent:author', 'edge:collector -> author'];

  test('by a command, also when another node then takes the name', () => {
    const once = renamed(start(), 'agent:writer', 'author');
    expect(placesIn(once)).toEqual(FOLLOWED);
    expect(placesIn(renamed(once, 'agent:editor', 'writer'))).toEqual(FOLLOWED);
  });

  test('in another editor, but do not go to a node that replaces theirs', () => {
    const text = RELEASE_BEFORE.replaceAll('writer', 'author');
    expect(placesIn(withReview(text, start().source.review))).toEqual(FOLLOWED);
    const replaced = text.replace('Write release notes', 'Sing');
    expect(placesIn(withReview(replaced, start().source.review))).toEqual([undefined, undefined]);
  });

  test('between the two versions of a comparison, in either direction', () => {
    const { records } = parseReview(withRecords(undefined, [comment('a', { sort: 'node', names: ['collector'] })]));
    const [old, now] = [version(RELEASE_BEFORE), version(RELEASE_AFTER)];
    expect(discussionOfComparison(records, compare(old, now)).threads[0].key).toBe('agent:gatherer');
    expect(discussionOfComparison(records, compare(now, old)).threads[0].key).toBe('agent:collector');
  });

  test('that the author made while a link was out, and a second delivery adds nothing', () => {
    const own = withReview(RELEASE_BEFORE.replaceAll('writer', 'author').replace('sonnet', 'opus'));
    const first = withCommentsFrom(own, start());
    const merged = withReview(own.source.text, first.review);
    expect([first.news.length, placesIn(merged)]).toEqual([2, FOLLOWED]);
    expect(withCommentsFrom(merged, start())).toEqual({ review: first.review, news: [] });
  });
});

test('a tick and a verdict lapse when what they were for changes again', () => {
  const against = (text) => compare(version(RELEASE_BEFORE), version(text));
  const comparison = against(RELEASE_AFTER);
  const [change] = comparison.changes;
  const on = anchorToChange(comparison, 'now', change);
  const of = meaningHash(comparison.now.reading.topology);
  const records = [
    comment('a', on),
    { type: 'seen', id: 'b', by: 'A', at: at(1), on, of: valuesHash(change) },
    { type: 'verdict', id: 'c', by: 'A', at: at(2), verdict: 'approve', text: '', of },
  ];
  const state = (other, name = 'A') => {
    const { threads, verdicts } = discussionOfComparison(records, other);
    return [threads[0].change?.field, seenChanges(ticksOf(records, name), other).size, verdicts[0].isOutdated];
  };
  expect(state(against(`# A remark\n${RELEASE_AFTER}`.replaceAll('\n', '\r\n')))).toEqual(['tools', 1, false]);
  expect(state(comparison, 'B')).toEqual(['tools', 0, false]);
  expect(state(against(RELEASE_AFTER.replace('Bash', 'Bash, Edit')))).toEqual(['tools', 0, true]);
});

test('what people write stays text in Markdown and in the page', () => {
  const text = '<img src=x> **b** [l](http://example.com) @all\n\n# head\n```\n- item\r===';
  const records = [{ ...comment('a', { sort: 'node', names: ['`<i>'] }, text), by: '# <u>*' }];
  const discussion = discussionOfTopology(records, version(RELEASE_BEFORE).reading.topology);
  const tagsIn = (html) => [...new Set<string>(html.match(/(?<=<)\w+/g))].toSorted();
  const html = marked.parse(discussionMarkdown(discussion).join('\n\n'));
  expect(tagsIn(html)).toEqual(['b', 'blockquote', 'br', 'code', 'h3', 'p']);
  expect(html).toContain('**b** [l](http://example.com)');
  expect(tagsIn(printMarkup(discussionMarkup(discussion))).join(' ')).toBe('b blockquote h2 li p small strong ul');
});
