import type { EditorHelp } from '../../../model/editor-help';
import { contentOf, isCloser, isComment, isOpener, jsonTokens, spotAt } from '../../../model/json5/tokens';
import { barnumRowAt, completeBarnum } from './complete';
import { formatJson } from './format';
import { jsonParts } from './parts';

export const BARNUM_EDITOR_HELP: EditorHelp = {
  complete: completeBarnum,
  keywordAt({ source }, offset) {
    const { container, step, token } = spotAt(source.text, offset) ?? {};
    if (!container || !token || step !== undefined) return undefined;
    const word = contentOf(token);
    const row = barnumRowAt(container, word);
    return row && { span: token, word, row };
  },
  outline({ source }) {
    const tokens = jsonTokens(source.text);
    const open: number[] = [];
    const blocks = tokens.flatMap((token) => {
      if (isOpener(token)) open.push(token.from);
      const from = isCloser(token) ? open.pop() : undefined;
      return from === undefined ? [] : [{ from, to: token.to }];
    });
    return { blocks, comments: tokens.filter(isComment) };
  },
  format: ({ source }) => formatJson(source.text),
  parts: ({ source }) => jsonParts(source.text),
};
