// Compiler 0.2.5 has no tokenizer, so it finds structure in strings, prompts and comments.
import type { Fix } from '../../../model/finding';
import { assuming, edit } from '../../../checks/repairs';
import { insertAt, replace, slice, type Span } from '../../../base/text/edit';
import { lineEnd, lineStart } from '../../../base/text/lines';
import { DOCUMENT } from '../../../model/model';
import { entryItems, unquote } from '../binding/entries';
import { breakLike } from '../lint/edits';
import { portabilityRule, problem } from '../lint/text-rule';
import { outlineOf, type Site } from '../binding/sites';
import { promptComment, promptText } from '../syntax/prompt';
import { printPrompt } from '../write/print';
import { styleOf } from '../write/style';
import { AGENT_KEYWORDS, listKeysOf, NODE_KEYWORDS, SECTION_KEYWORDS } from './keywords';

/** The offsets of the braces in the spans that have no partner in them. */
function loneBraces(text: string, spans: readonly Span[]): number[] {
  const open: number[] = [];
  const lone: number[] = [];
  for (const span of spans) {
    for (const { 0: brace, index } of slice(text, span).matchAll(/[{}]/g)) {
      if (brace === '{') open.push(span.from + index);
      else if (open.pop() === undefined) lone.push(span.from + index);
    }
  }
  return [...lone, ...open];
}

export const loneBrace = portabilityRule(
  {
    id: 'lone-brace',
    portability: 'Braces without a partner',
    summary: 'A string or a comment holds a brace without its partner, which compilers count (F2).',
  },
  function* ({ binding }) {
    const { text, body, tree } = binding;
    const comments = tree.comments.filter(({ from }) => from >= body.from && from < body.to);
    const braced = outlineOf(binding).sites.filter(({ item: { value } }) => value && /[{}]/.test(slice(text, value)));
    const values = braced.flatMap(({ item: { value }, key }) => {
      const spans = value?.type === 'list' ? value.items : value?.type === 'scalar' ? [value] : [];
      return spans.flatMap((span) => loneBraces(text, [span]).map((at) => ({ key, at, kind: 'value' })));
    });
    for (const { key, at, kind } of [
      ...loneBraces(text, comments).map((at) => ({ key: DOCUMENT, at, kind: 'comment' })),
      ...values,
    ]) {
      const span = { from: at, to: at + 1 };
      const [round, effect] =
        text[at] === '{' ? ['(', 'refuses the file'] : [')', 'ends a block early and loses what follows'];
      const choice = kind === 'value' ? `A lone "${text[at]}" in a value became "${round}".` : undefined;
      yield problem(
        key,
        span,
        `Compiler 0.2.5 counts the "${text[at]}" in this ${kind}, and so ${effect}.`,
        assuming(choice, edit(`Change it to "${round}"`, replace(span, round))),
      );
    }
  },
);

const BLOCK_LINE = new RegExp(
  String.raw`^([ \t]*)(?=(?:${[...SECTION_KEYWORDS, ...AGENT_KEYWORDS].join('|')})[^{\n]*\{|(?:${[...NODE_KEYWORDS, 'fragment'].join('|')})[ \t]+[A-Za-z][^{\n]*\{|import[ \t]+"[^"\n]+"[ \t]+as\s|include[ \t]+")([\w-]+)`,
  'gm',
);

function inBackticks(word: Span, text: string): Fix {
  const remedy = edit('Put the word in backticks', replace(word, `\`${slice(text, word)}\``));
  return assuming(
    `"${slice(text, word)}" in a prompt or a string was put in backticks, so that compilers take it for text.`,
    remedy,
  );
}

/** The keys of the lists that the compiler would find in a site's text before, or instead of, the real ones. */
function exposedLists(site: Site): string[] {
  let outer = site;
  while (
    outer.scope.site &&
    outer.scope.site.key === site.key &&
    site.key !== DOCUMENT &&
    outer.scope.site.scope.key === site.key
  )
    outer = outer.scope.site;
  const earlier = new Set(
    entryItems(outer.scope.body)
      .filter(({ from, value }) => from < site.item.from && value?.type === 'list')
      .map(({ key }) => key.text),
  );
  return listKeysOf(outer.scope).filter((key) => !earlier.has(key));
}

export const structureInProse = portabilityRule(
  {
    id: 'structure-in-prose',
    portability: 'Prose that compiler 0.2.5 takes for structure',
    summary:
      'A prompt line starts with a keyword and holds a `{` (F3), or a prompt or string holds what looks like a list field (F1, F6).',
  },
  function* ({ binding }) {
    const { text } = binding;
    for (const site of outlineOf(binding).sites) {
      const { value } = site.item;
      if (!value || value.type === 'list' || (value.type === 'scalar' && !value.text.includes('['))) continue;
      const start = value.from + (value.type === 'prompt' ? 1 : 0);
      for (const { 1: indent = '', 2: word = '', index } of value.type === 'prompt'
        ? value.text.matchAll(BLOCK_LINE)
        : []) {
        const span = { from: start + index + indent.length, to: start + index + indent.length + word.length };
        if (index > 0)
          yield problem(
            site.key,
            span,
            `Compiler 0.2.5 takes this line of the prompt for part of the topology, since it starts with "${word}".`,
            inBackticks(span, text),
          );
      }
      const lastBracket = value.text.lastIndexOf(']');
      let exposed: string[] | undefined;
      for (const { 1: word = '', index } of value.text.matchAll(/(?<=\s)([a-z-]+)\s*:\s*\[/g)) {
        if (!(exposed ??= exposedLists(site)).includes(word)) continue;
        const span = { from: start + index, to: start + index + word.length };
        const effect =
          index < lastBracket
            ? `takes this for the real "${word}" list`
            : 'may hang on this list, which is never closed';
        yield problem(site.key, span, `Compiler 0.2.5 ${effect}.`, inBackticks(span, text));
      }
    }
  },
);

/** Where compiler 0.2.5 starts a comment: either kind of quote shields a `#`, and a backslash shields nothing. */
function compilersComment(line: string): number | undefined {
  for (const { 0: token, index } of line.matchAll(/"[^"]*"?|'[^']*'?|(?<!\S)#/g)) if (token === '#') return index;
  return undefined;
}

export const commentInValue = portabilityRule(
  {
    id: 'comment-in-value',
    portability: 'Comments that compilers see in the wrong place',
    summary:
      'Inner quotes make compilers cut a string at a `#`, or a lone apostrophe makes them keep a comment in a value (F15).',
  },
  function* ({ binding }) {
    const { text, tree } = binding;
    const comments = new Map(tree.comments.map((comment) => [comment.to, comment]));
    let line: Span = { from: 0, to: 0 };
    let cut: number | undefined;
    for (const {
      item: { value },
      key,
      item,
    } of outlineOf(binding).sites) {
      if (value?.type !== 'scalar' || !/#|'|.".*./.test(value.text)) continue;
      // Many values may share one long line.
      if (value.from < line.from || value.to > line.to) {
        line = { from: lineStart(text, value.from), to: lineEnd(text, value.to) };
        cut = compilersComment(slice(text, line));
      }
      const comment = comments.get(line.to);
      if (cut !== undefined && line.from + cut > value.from && line.from + cut < value.to) {
        const single = `"${unquote(value.text).replaceAll(/\\?"/g, "'")}"`;
        const remedy = assuming(
          `The inner double quotes of "${item.key.text}" became single ones.`,
          edit('Use single quotes inside', replace(value, single)),
        );
        yield problem(
          key,
          value,
          'Compilers know no escapes, so they cut this string at the "#".',
          value.text.startsWith('"') ? remedy : undefined,
        );
      } else if (cut === undefined && comment) {
        const before = line.from + slice(text, { from: line.from, to: comment.from }).trimEnd().length;
        const indent = line.from + slice(text, line).search(/\S/);
        const remedy = edit(
          'Move the comment above',
          insertAt(indent, slice(text, comment) + breakLike(text, indent)),
          replace({ from: before, to: comment.to }, ''),
        );
        yield problem(
          key,
          comment,
          `A lone quote or apostrophe makes compilers keep this comment in the value of "${item.key.text}".`,
          remedy,
        );
      }
    }
  },
);

export const promptForm = portabilityRule(
  {
    id: 'prompt-form',
    portability: 'Prompts that compilers lose',
    codes: ['V89'],
    summary: 'An agent has `prompt: "..."` or `prompt: {`, or a `#` on the first line of its prompt (F16).',
  },
  function* ({ binding }) {
    const { text } = binding;
    const style = styleOf(binding);
    for (const { item, row, key } of outlineOf(binding).sites) {
      const { value } = item;
      if (row?.type !== 'prompt' || !value || value.type === 'list') continue;
      const asBlock = (prompt: string, comment = ''): Fix => {
        const lines = printPrompt(prompt, style, comment).map((line, index) =>
          index === 0 || line === '' ? line : breakLike(text, item.from).replace(/\r?\n/, '') + line,
        );
        return edit('Write it as a prompt block', replace(item, `prompt ${lines.join(style.lineBreak)}`));
      };
      if (value.type === 'scalar') {
        // A skill's prompt may be a path.
        if (key === DOCUMENT) continue;
        const written = unquote(value.text);
        const isPath = /^\S+\.(md|txt)$/i.test(written);
        const remedy = isPath
          ? assuming(
              `The prompt file "${written}" is not read in: the prompt now tells the agent to follow it.`,
              asBlock(`Follow the instructions in ${written}.`),
            )
          : asBlock(written);
        const message =
          "An agent's prompt must be a prompt { } block: compiler 0.2.5 ignores a string, and later ones refuse it.";
        yield {
          ...problem(key, value, message, loneBraces(text, [value]).length > 0 ? undefined : remedy),
          code: 'V89',
        };
        continue;
      }
      const comment = promptComment(value.text);
      if (item.colon) {
        yield problem(
          key,
          item.key,
          'After "prompt:" compilers drop the lines that start with #.',
          edit('Remove the colon', replace({ from: item.key.to, to: value.from }, ' ')),
        );
      } else if (/^[^\r\n]*\s#/.test(value.text.slice(comment.length).split('\n', 1)[0] ?? '')) {
        yield problem(
          key,
          item.key,
          'On the first line of a prompt, compilers take "#" for a comment, and can lose the whole agent.',
          asBlock(promptText(value.text)),
        );
      }
    }
  },
);
