import { expect, test } from 'vitest';
import { RELEASE_AFTER, RELEASE_BEFORE } from '@core/diff/testing/release';
import { version } from '@core/diff/testing/versions';
import { anchorTo } from '@core/review/anchors';
import { discussionOfTopology } from '@core/review/discussion';
import { parseReview, withRecords } from '@core/review/file';
import { changeSource } from '../../workspace/dispatch';
import { undo } from '../../workspace/history';
import { openFrom } from '../../workspace/saving/opening';
import { restoreVersion } from '../../workspace/saving/snapshots';
import { World } from '../../workspace/saving/testing/world';
import { documentIn, linkTo } from '../files/share-link';
import { secretsIn, whatIsShared } from '../sharing/what-is-shared';
import { receiveComments } from './review-links';

function commented(text = RELEASE_BEFORE) {
  const { source, topology } = version(text).reading;
  const on = anchorTo(topology, 'agent:writer');
  const review = withRecords(undefined, [
    { type: 'comment', id: 'a', by: 'A', at: new Date(0).toISOString(), on, text: 'Why?' },
  ]);
  return { ...source, review };
}
const open = (source) => openFrom(new World().newTab(), { fileName: 'release.at', source });
const sourceOf = (doc) => doc.state().reading.source;
const places = (doc) =>
  discussionOfTopology(parseReview(sourceOf(doc).review).records, doc.state().topology).threads.map(({ key }) => key);

test('a comment stays with a name that is typed over, also by way of the name of another node', () => {
  const doc = open(commented());
  const before = sourceOf(doc);
  for (const name of ['e', 'edito', 'editor', 'editor2']) {
    const text = RELEASE_BEFORE.replace('agent writer', `agent ${name}`);
    changeSource(doc, { ...sourceOf(doc), text }, { gesture: 'typing' });
  }
  expect(places(doc)).toEqual(['agent:editor2']);
  undo(doc);
  expect(sourceOf(doc)).toEqual(before);
});

test('restoring an earlier version keeps the comments', () => {
  const doc = open(commented(RELEASE_AFTER));
  restoreVersion(doc, { source: version(RELEASE_BEFORE).reading.source, arrangement: doc.state().arrangement });
  expect([sourceOf(doc).text, places(doc)]).toEqual([RELEASE_BEFORE, ['agent:writer']]);
});

test('a link to a review has both versions and the comments, and a link to the document has neither', async () => {
  const doc = open(commented(RELEASE_AFTER));
  const old = `# token = "abcdefgh1234"\n${RELEASE_BEFORE}`;
  const shared = whatIsShared(doc, { other: version(old, 'main'), ownSide: 'now' });
  const { source, review } = await documentIn(await linkTo(shared, 'https://example.com/'));
  expect([source, review.other.source.text, review.ownSide]).toEqual([sourceOf(doc), old, 'now']);
  expect(secretsIn(shared)).toMatchObject([{ file: 'main', line: 1 }]);
  const plain = await linkTo(whatIsShared(doc, undefined), 'https://example.com/');
  expect(plain).toContain('#share=1.');
  expect((await documentIn(plain)).source).not.toHaveProperty('review');
});

test('a link that comes back gives its comments and never its text, and one about another document is refused', () => {
  const doc = open(version(RELEASE_AFTER).reading.source);
  receiveComments(doc, commented());
  expect([sourceOf(doc).text, places(doc)]).toEqual([RELEASE_AFTER, ['agent:writer']]);
  const other = open(version('topology t : [] {\naction z { }\n}').reading.source);
  expect(() => receiveComments(other, commented())).toThrow('nothing in common');
});
