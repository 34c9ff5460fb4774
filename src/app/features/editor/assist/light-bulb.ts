import { editor, languages } from 'monaco-editor/editor';
import type { QuickFix } from '../marker';
import { contextOf } from './context';

const APPLY_FIX = 'designer.applyFix';
const MOST_MARKERS = 10;

export function registerLightBulb(languageIds: string[]): void {
  editor.registerCommand(APPLY_FIX, (_, fix: QuickFix) => fix.apply());
  languages.registerCodeActionProvider(languageIds, {
    provideCodeActions(model, range) {
      // Those of the whole line, so that the cursor need not be on the very word.
      const actions = (contextOf(model)?.markers ?? [])
        .filter(
          ({ startLineNumber, endLineNumber }) =>
            startLineNumber <= range.endLineNumber && range.startLineNumber <= endLineNumber,
        )
        .toSorted((a, b) => b.severity - a.severity)
        .slice(0, MOST_MARKERS)
        .flatMap(({ quickFixes, ...marker }) =>
          quickFixes.map((fix) => ({
            kind: 'quickfix',
            diagnostics: [marker],
            title: fix.title,
            command: { id: APPLY_FIX, title: fix.title, arguments: [fix] },
          })),
        );
      return { actions, dispose() {} };
    },
  });
}
