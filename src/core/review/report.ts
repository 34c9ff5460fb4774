// The discussion as part of a report. Whatever a person wrote stays text in both forms.
import { asCode, prose } from '../diff/report/markdown';
import { tag, type Content } from '../pictures/markup';
import type { Discussion, PlacedThread, PlacedVerdict } from './discussion';
import { VERDICTS } from './records';
import { isOpenThread, resolvedWords } from './threads';

export const verdictWords = ({ verdict, isOutdated }: PlacedVerdict): string =>
  `${VERDICTS[verdict]}${isOutdated ? ' (for another version)' : ''}`;

const stateWords = (thread: PlacedThread): string =>
  [thread.key === undefined && 'no longer there', !isOpenThread(thread) && resolvedWords(thread)]
    .filter(Boolean)
    .join(', ');

const openFirst = (threads: readonly PlacedThread[]): PlacedThread[] =>
  threads.toSorted((a, b) => Number(isOpenThread(b)) - Number(isOpenThread(a)));

/** All on one line of Markdown, where no line of the text can begin a heading, a list or a fence. */
const inOneLine = (text: string): string =>
  text
    .split(/\r\n?|\n/)
    .map(prose)
    .join('<br>');
const nameIn = (by: string): string => `<b>${prose(by)}</b>`;

/** Blocks of Markdown. */
export function discussionMarkdown({ threads, verdicts }: Discussion): string[] {
  const verdictBlocks = verdicts.map(
    (one) => `${nameIn(one.by)} ${verdictWords(one)}${one.text === '' ? '.' : `: ${inOneLine(one.text)}`}`,
  );
  const threadBlocks = openFirst(threads).map((thread) => {
    const head = `On ${asCode(thread.title)}${stateWords(thread) && ` (${prose(stateWords(thread))})`}`;
    const messages = thread.messages.map(({ by, text }) => `> ${nameIn(by)}: ${inOneLine(text)}`);
    return `${head}\n\n${messages.join('\n>\n')}`;
  });
  return [
    ...(verdicts.length > 0 ? ['### Verdicts', ...verdictBlocks] : []),
    ...(threads.length > 0 ? ['### Comments', ...threadBlocks] : []),
  ];
}

const said = (text: string): Content => text !== '' && tag('p', { class: 'said' }, text);
const day = (at: string): Content => tag('small', {}, ` ${at.slice(0, 10)}`);

export function discussionMarkup({ threads, verdicts }: Discussion): Content {
  const verdictItems = verdicts.map((one) =>
    tag('li', {}, tag('strong', {}, one.by), ` ${verdictWords(one)}`, day(one.at), said(one.text)),
  );
  const threadItems = openFirst(threads).map((thread) =>
    tag(
      'li',
      {},
      tag('strong', {}, thread.title),
      tag('small', {}, ` ${stateWords(thread)}`),
      thread.messages.map(({ by, at, text }) => tag('blockquote', {}, tag('b', {}, by), day(at), said(text))),
    ),
  );
  return [
    verdicts.length > 0 && [tag('h2', {}, 'Verdicts'), tag('ul', {}, verdictItems)],
    threads.length > 0 && [tag('h2', {}, 'Comments'), tag('ul', {}, threadItems)],
  ];
}
