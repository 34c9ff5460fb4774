import type { editor, IDisposable } from 'monaco-editor/editor';

/** A pane that opens under the editor, such as the problems at a half-typed line, must not cover the line being typed. */
export function keepCursorInView(instance: editor.IStandaloneCodeEditor): IDisposable {
  let { height } = instance.getLayoutInfo();
  return instance.onDidLayoutChange((layout) => {
    const heightBefore = height;
    ({ height } = layout);
    const cursor = instance.getPosition();
    if (height >= heightBefore || !cursor || !instance.hasTextFocus()) return;
    const top = instance.getTopForPosition(cursor.lineNumber, cursor.column) - instance.getScrollTop();
    if (top >= 0 && top < heightBefore) instance.revealPosition(cursor);
  });
}
