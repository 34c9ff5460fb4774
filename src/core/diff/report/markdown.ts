import { escapeMarkup, printMarkup } from '../../pictures/markup';
import { summaryOf, type Change } from '../index';
import { NOTE_CHANGES } from '../notes';
import { piecesOf } from '../pieces';
import { piecesMarkup } from './pieces-markup';
import { changeGroups, findingGroups, linesIn, subjectOf, type Report } from './report';

/** GitHub refuses a comment of more than 65,536 characters. */
export const LONGEST_COMMENT = 60_000;
const LONGEST_DETAIL = 6000;
const WORD_JOINER = '\u2060';

/** Besides Markdown itself, this keeps a forge from making a mention, a reference or an emoji of a user's words. */
export const prose = (text: string): string =>
  escapeMarkup(text.replace(/\s+/g, ' '))
    .replaceAll('&quot;', '"')
    .replace(/[\\`*_[\]|~$]|(?<=www)\.|:(?=\/\/)/gi, '\\$&')
    .replace(/[@#:](?=[\w+-])/g, `$&${WORD_JOINER}`);

export function asCode(text: string): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, ' ');
  const fence = '`'.repeat((line.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0) + 1);
  return fence.length > 1 ? `${fence} ${line} ${fence}` : fence + line + fence;
}

/** Inside `pre` nothing is Markdown, yet words can be struck out and underlined. */
function detail(change: Change): string[] {
  const markup = printMarkup(piecesMarkup(change, piecesOf(change)));
  if (markup.length > LONGEST_DETAIL) return ['_Too long to show here._'];
  return markup === '' ? [] : [`<pre>${markup}</pre>`];
}

const changeBlock = (change: Change): string =>
  [
    `**${change.change.replace(/^./, (first) => first.toUpperCase())}** ${asCode(subjectOf(change))}`,
    ...(change.risk ? [`> ⚠️ ${prose(change.risk)}`] : []),
    ...detail(change),
  ].join('\n\n');

export interface MarkdownOptions {
  /** Markdown that goes before the summary in the heading. */
  readonly title?: string;
  /** Markdown that draws the changes. It is left out where it would crowd out their list. */
  readonly picture?: string;
  /** Blocks of Markdown with what people have said about the changes. */
  readonly discussion?: readonly string[];
  readonly longest?: number;
}

export function printMarkdown({ comparison, findings }: Report, options: MarkdownOptions = {}): string {
  const { title: subject, picture, discussion = [], longest = LONGEST_COMMENT } = options;
  const { old, now, changes, caveats, noteChanges } = comparison;
  const groups = findingGroups(findings).map(({ title, items, side, isNew }) => {
    const lines = linesIn(comparison[side]);
    const list = items.map((item) => `- **${item.severity}**, line ${lines.ofFinding(item)}: ${prose(item.message)}`);
    const folded = `<details><summary>${title} (${items.length})</summary>\n\n${list.join('\n')}\n\n</details>`;
    return { isNew, blocks: isNew ? [`### ${title}`, ...list] : [folded] };
  });
  const sections = changeGroups(changes).map(({ title, items }) => [`### ${title}`, ...items.map(changeBlock)]);
  const riskyCount = changes[0]?.risk ? 1 : 0;
  // In the order of importance, since the end may have to go.
  const blocks = [
    `## ${subject ? `${subject}: ` : ''}${summaryOf(changes)}`,
    ...(subject ? [] : [`${asCode(old.label)} → ${asCode(now.label)}`]),
    ...caveats.map((caveat) => `> Note: ${prose(caveat)}`),
    ...(picture && picture.length <= longest / 2 ? [picture] : []),
    ...sections.slice(0, riskyCount).flat(),
    ...discussion,
    ...groups.flatMap((group) => (group.isNew ? group.blocks : [])),
    ...sections.slice(riskyCount).flat(),
    ...(noteChanges.length > 0
      ? [`### ${NOTE_CHANGES}`, ...noteChanges.map((sentence) => `- ${prose(sentence)}`)]
      : []),
    ...groups.flatMap((group) => (group.isNew ? [] : group.blocks)),
  ];
  let length = 0;
  const kept = blocks.filter((block) => (length += block.length + 2) <= longest);
  const end = kept.length < blocks.length ? ['_The rest does not fit in a comment. `diff --html` shows all._'] : [];
  return `${[...kept, ...end].join('\n\n').replace(/^(- \*\*(?:error|warning)\*\*, line .*)\n(?=\n- )/gm, '$1')}\n`;
}
