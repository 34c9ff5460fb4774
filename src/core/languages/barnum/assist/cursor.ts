import type { CursorHelp } from '../../../model/editor-help';
import { contentOf, spotAt } from '../../../model/json5/tokens';
import { barnumRowAt, completeBarnum } from './complete';

export const BARNUM_CURSOR_HELP: CursorHelp = {
  complete: completeBarnum,
  keywordAt({ source }, offset) {
    const { container, step, token } = spotAt(source.text, offset) ?? {};
    if (!container || !token || step !== undefined) return undefined;
    const word = contentOf(token);
    const row = barnumRowAt(container, word);
    return row && { span: token, word, row };
  },
};
