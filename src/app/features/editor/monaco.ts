// Imported lazily: Monaco is most of the download, and the canvas does not wait for it.
import { loader } from '@monaco-editor/react';
import * as monaco from 'monaco-editor/editor';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import 'monaco-editor/features/register.all';
import JsonWorker from 'monaco-editor/languages/features/json/json.worker?worker';
import { jsonDefaults } from 'monaco-editor/languages/features/json/register';
import { registerAssist } from './assist/providers';
import { KEYWORD_HELP } from './json-schema-help';
import { registerLanguages } from './languages';
import { defineThemes } from './themes';

/** Teaches Monaco our languages, help and themes. Only the first call does anything. */
export function setUpMonaco(): void {
  if (self.MonacoEnvironment) return;
  self.MonacoEnvironment = { getWorker: (_, label) => (label === 'json' ? new JsonWorker() : new EditorWorker()) };
  jsonDefaults.setDiagnosticsOptions({
    ...jsonDefaults.diagnosticsOptions,
    enableSchemaRequest: false,
    validate: false,
    schemas: [KEYWORD_HELP],
  });
  registerLanguages();
  registerAssist();
  defineThemes();
  // Monaco leaves these keys unbound on Linux.
  const { KeyMod, KeyCode } = monaco;
  monaco.editor.addKeybindingRule({
    keybinding: KeyMod.Shift | KeyMod.Alt | KeyCode.KeyF,
    command: 'editor.action.formatDocument',
  });
  loader.config({ monaco });
  // Monaco measures a font once, which may be before it has loaded.
  document.fonts.addEventListener('loadingdone', () => monaco.editor.remeasureFonts());
}

export { monaco };
