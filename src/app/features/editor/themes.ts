import { editor } from 'monaco-editor/editor';
import { tokenColour } from '../../ui/token-colours';

const SYNTAX: Record<string, string> = {
  '': 'text',
  keyword: 'kind-orchestrator',
  name: 'accent',
  key: 'info',
  'string.key.json': 'info',
  string: 'success',
  'string.value.json': 'success',
  prose: 'kind-action',
  number: 'warning',
  'keyword.json': 'warning',
  type: 'kind-human',
  operator: 'kind-human',
  comment: 'text-muted',
  delimiter: 'text-muted',
};

export function defineThemes(): void {
  for (const theme of ['light', 'dark'] as const) {
    const colour = (token: string): string => tokenColour(theme, token);
    editor.defineTheme(`designer-${theme}`, {
      base: theme === 'light' ? 'vs' : 'vs-dark',
      inherit: true,
      rules: Object.entries(SYNTAX).map(([token, name]) => ({
        token,
        foreground: colour(name),
        fontStyle: token === 'name' ? 'bold' : '',
      })),
      colors: {
        'editor.background': colour('surface'),
        'editor.foreground': colour('text'),
        'editorLineNumber.foreground': colour('text-muted'),
        'editorLineNumber.dimmedForeground': colour('text-muted'),
        'editor.placeholder.foreground': colour('text-muted'),
        'editorLineNumber.activeForeground': colour('text'),
        'editorIndentGuide.background1': colour('border'),
        'editorIndentGuide.activeBackground1': colour('border-strong'),
        'editorWidget.background': colour('surface-raised'),
        'editorWidget.border': colour('border-strong'),
        'editorError.foreground': colour('error'),
        'editorWarning.foreground': colour('warning'),
        'editorInfo.foreground': colour('info'),
        'editor.wordHighlightBackground': colour('surface-hover'),
        'editor.wordHighlightStrongBackground': colour('surface-hover'),
        'editor.selectionHighlightBackground': colour('surface-hover'),
        'diffEditor.insertedLineBackground': `${colour('success')}14`,
        'diffEditor.insertedTextBackground': `${colour('success')}20`,
        'diffEditor.removedLineBackground': `${colour('error')}14`,
        'diffEditor.removedTextBackground': `${colour('error')}20`,
        'scrollbar.shadow': '#00000000',
      },
    });
  }
}
