import { zlibSync } from 'fflate';
import { expect, test } from 'vitest';
import type { WholeDocument } from '@core/document/archive/packed';
import { documentIn, isShareLink, linkTo } from './share-link';

const PAGE = 'https://example.com/designer/';
const document: WholeDocument = {
  fileName: 'naïve.at',
  source: { format: 'at', text: '\uFEFFagent a { }\r\n# 🙂', files: new Map([['__proto__', 'x']]) },
  arrangement: {
    direction: 'right',
    positions: new Map([['agent:a', { x: -3, y: 4 }]]),
    routes: new Map([
      [
        'r',
        {
          points: [
            { x: 0, y: 0 },
            { x: 1.5, y: 2 },
          ],
        },
      ],
    ]),
  },
};

function linkOf(packed: string) {
  const data = Buffer.from(zlibSync(Buffer.from(packed))).toString('base64url');
  return `${PAGE}#share=1.${data.length}.${data}z`;
}

test('a link gives back the exact document, also with punctuation after it', async () => {
  const link = await linkTo(document, PAGE);
  expect(await documentIn(link)).toEqual(document);
  expect(await documentIn(`${link}).`)).toEqual(document);
});

test('a link of version 1 goes on working', async () => {
  const packed =
    '{"fileName":"a.at","format":"at","text":"x","files":[],"layout":"topology-designer layout 1","routes":[]}';
  expect((await documentIn(linkOf(packed))).source.text).toBe('x');
});

test('a link that is cut anywhere says so', async () => {
  const link = await linkTo(document, PAGE);
  for (let end = `${PAGE}#share`.length; end < link.length - 1; end++) {
    expect(isShareLink(link.slice(0, end))).toBe(true);
    await expect(documentIn(link.slice(0, end))).rejects.toThrow('cut off');
  }
});

test('a changed character, a wrong shape and a later version are each refused', async () => {
  const link = await linkTo(document, PAGE);
  const at = link.length - 30;
  await expect(documentIn(link.slice(0, at) + (link[at] === 'A' ? 'B' : 'A') + link.slice(at + 1))).rejects.toThrow(
    'damaged',
  );
  await expect(documentIn(linkOf('{"fileName":"a.at","format":"at","text":5}'))).rejects.toThrow('damaged');
  await expect(documentIn(link.replace('=1.', '=3.'))).rejects.toThrow('later version');
});

test('unpacking stops at the limit, before it meets damage further on', async () => {
  const link = linkOf(' '.repeat(30_000_000));
  await expect(documentIn(`${link.slice(0, -9)}AAAAAAAAz`)).rejects.toThrow('limit of 10 MB');
});
