import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { marked } from 'marked';
import { expect, test } from 'vitest';

const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
const PAGES = ['README.md', ...filesIn('docs').filter((path) => path.endsWith('.md'))];

function tokensOf(page, ...types) {
  const found = [];
  void marked.walkTokens(marked.lexer(readFileSync(page, 'utf8')), (token) => {
    if (types.includes(token.type)) found.push(token);
  });
  return found;
}

/** The anchors that GitHub gives to a page's headings, apart from the numbered ones of a repeated heading. */
const anchorsOf = (page) =>
  tokensOf(page, 'heading').map(({ text }) =>
    text
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

const linksOf = (page) =>
  tokensOf(page, 'link', 'image')
    .filter(({ href }) => !/^[a-z]+:/.test(href))
    .map(({ href }) => {
      const [path, anchor] = href.split('#');
      return { href, anchor, file: path ? join(dirname(page), path) : page };
    });

test.each(PAGES)('the links of %s lead to a file and a heading', (page) => {
  const broken = linksOf(page).filter(
    ({ file, anchor }) => !existsSync(file) || (anchor !== undefined && !anchorsOf(file).includes(anchor)),
  );
  expect(broken.map(({ href }) => href)).toEqual([]);
});

test('the README lists every page, and every picture is shown', () => {
  const linkedFrom = (...pages) => pages.flatMap(linksOf).map(({ file }) => file);
  expect(linkedFrom('README.md')).toEqual(expect.arrayContaining(PAGES.slice(1)));
  expect(linkedFrom(...PAGES)).toEqual(expect.arrayContaining(filesIn('docs/images')));
});

test('the pages that the code names exist', () => {
  const code = [...filesIn('src'), ...filesIn('e2e')].filter((path) => /\.(tsx?|js)$/.test(path));
  const named = code.flatMap((path) => readFileSync(path, 'utf8').match(/\bdocs\/[\w-]+\.md/g) ?? []);
  expect(named).not.toEqual([]);
  expect(named.filter((page) => !PAGES.includes(page))).toEqual([]);
});
