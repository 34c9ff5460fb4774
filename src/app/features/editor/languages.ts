import { languages } from 'monaco-editor/editor';

const AT: languages.IMonarchLanguage = {
  tokenizer: {
    root: [
      [/#.*/, 'comment'],
      [/(prompt)(\s*:?\s*)(\{)/, ['keyword', '', { token: 'delimiter', next: '@prompt' }]],
      [/(flow)(\s*)(\{)/, ['keyword', '', { token: 'delimiter', next: '@flow' }]],
      [/(topology|fragment|library|import|include)(\s+)([^\s:{"]*)/, ['keyword', '', 'name']],
      [/([\w-]+)(\s+)([\w-]+)(?=\s*\{)/, ['keyword', '', 'name']],
      [/[\w-]+(?=\s*\{)/, 'keyword'],
      [/(?:"[^"]*"|[\w.@-]+)\??(?=:(?:\s|$|\[))/, 'key'],
      // Inner quotes are text: a value ends at a quote that ends its line or block, or that a comment or a key follows.
      [/(:)(\s*)(".*?")(?=,?\s*(?:\}|$)|,?\s+(?:#|\{|[\w-]+\??:\s))/, ['delimiter', '', 'string']],
      { include: '@values' },
    ],
    values: [
      [/"(?:\\"|[^"])*"?/, 'string'],
      [/(?:string|number|integer|boolean|object|list|array of)(?![\w-])/, 'type'],
      [/(?:true|false|-?\d+(?:\.\d+)?[smhd%]?)(?![\w-])/, 'number'],
      [/\$\{\w+\}/, 'string'],
      [/[{}[\],:|?]/, 'delimiter'],
      [/\w(?:[\w./#*]|-(?!>|x->|x\[))*/, ''],
    ],
    prompt: [
      [/\{/, 'prose', '@promptBraces'],
      [/\}/, 'delimiter', '@pop'],
      [/[^{}]+/, 'prose'],
    ],
    promptBraces: [
      [/\{/, 'prose', '@push'],
      [/\}/, 'prose', '@pop'],
      [/[^{}]+/, 'prose'],
    ],
    flow: [
      [/#.*/, 'comment'],
      [/\}/, 'delimiter', '@pop'],
      [/-(?:x(?:\[[^\]]*\])?-)?>|[=!<>]=?/, 'operator'],
      [/(?:when|max|per|race|tolerance|wait|weight|reflection|join|finish)(?![\w.-])/, 'keyword'],
      { include: '@values' },
    ],
  },
};

// Monaco's own JSON mode refuses JSON5, which is what Barnum reads.
const BARNUM: languages.IMonarchLanguage = {
  tokenizer: {
    root: [
      [/\/\/.*/, 'comment'],
      [/\/\*/, 'comment', '@comment'],
      [/(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[\w$]+)(?=\s*:)/, 'key'],
      [/"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?/, 'string'],
      [/[+-]?(?:0x[\da-f]+|[\d.]+(?:e[+-]?\d+)?)|true|false|null/, 'number'],
      [/[{}[\],:]/, 'delimiter'],
    ],
    comment: [
      [/\*\//, 'comment', '@pop'],
      [/[^*]+|\*/, 'comment'],
    ],
  },
};

const PAIRS: languages.LanguageConfiguration = {
  colorizedBracketPairs: [],
  brackets: [
    ['{', '}'],
    ['[', ']'],
  ],
  autoClosingPairs: [
    { open: '{', close: '}', notIn: ['string'] },
    { open: '[', close: ']', notIn: ['string'] },
    { open: '"', close: '"', notIn: ['string'] },
  ],
};

/** The ids are those of the formats. A fragment has the same colours, but none of the help for whole documents. */
export function registerLanguages(): void {
  for (const id of ['at', 'at-fragment']) {
    languages.register({ id });
    languages.setMonarchTokensProvider(id, AT);
    languages.setLanguageConfiguration(id, {
      ...PAIRS,
      comments: { lineComment: '#' },
      wordPattern: /\w(?:\w|-(?!>))*/g,
    });
  }
  for (const id of ['barnum', 'barnum-fragment']) {
    languages.register({ id });
    languages.setMonarchTokensProvider(id, BARNUM);
    languages.setLanguageConfiguration(id, {
      ...PAIRS,
      comments: { lineComment: '//', blockComment: ['/*', '*/'] },
    });
  }
}
