import { KeyCode, type editor, type IDisposable } from 'monaco-editor/editor';
import { complete } from '@core/document/cursor-help';
import { isFormatId } from '@core/document/languages';
import { spotIn } from './readings';

const PICKING_KEYS = new Set([KeyCode.UpArrow, KeyCode.DownArrow, KeyCode.PageUp, KeyCode.PageDown]);

/** A name may be one that is about to be declared. Any other word is unfinished if a suggestion begins with it. */
function mayBeWhole(instance: editor.ICodeEditor): boolean {
  const [model, position] = [instance.getModel(), instance.getPosition()];
  if (!model || !position || !isFormatId(model.getLanguageId())) return false;
  const [reading, offset] = spotIn(model, position);
  const found = complete(reading, offset);
  const typed = reading.source.text.slice(found?.span.from ?? offset, offset).replace(/^["']/, '');
  const continues = found?.suggestions.some(
    ({ kind, label }) => kind !== 'node' && kind !== 'schema' && label.toLowerCase().startsWith(typed.toLowerCase()),
  );
  return typed !== '' && !continues;
}

/** After a word that may be meant as it stands, Enter starts a line. Tab, or Enter on a picked item, completes it. */
export function keepWordsOnEnter(instance: editor.ICodeEditor): IDisposable {
  let hasPicked = false;
  return instance.onKeyDown(({ keyCode, ctrlKey }) => {
    const isSuggesting = (): boolean => Boolean(instance.getDomNode()?.querySelector('.suggest-widget.visible'));
    if (keyCode === KeyCode.Enter && !hasPicked && isSuggesting() && mayBeWhole(instance))
      instance.trigger('keyboard', 'hideSuggestWidget', undefined);
    hasPicked = (PICKING_KEYS.has(keyCode) && isSuggesting()) || (ctrlKey && keyCode === KeyCode.Space);
  });
}
