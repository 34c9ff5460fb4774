import type { EditorHelp } from '../../../model/editor-help';
import { isCloser, isComment, isOpener, jsonTokens } from '../../../model/json5/tokens';
import { formatJson } from './format';
import { jsonParts } from './parts';

export const BARNUM_EDITOR_HELP: EditorHelp = {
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
