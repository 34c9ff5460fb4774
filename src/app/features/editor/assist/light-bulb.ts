import { editor, languages } from 'monaco-editor/editor';
import { applyFix } from '@core/document/apply-fix';
import { isRefusal } from '@core/model/command';
import { applyFixOf } from '../../problems/fixing';
import type { Problem } from '../../../workspace/state';
import { activeDocument, designer } from '../../../workspace/legacy';
import { offsetAt } from '../coordinates';
import { isSource, readingOf, workspaceEditTo } from './readings';

const APPLY_FIX = 'designer.applyFix';

/** In the other tab a problem is marked at its element, so there it is known by its message alone. */
function problemFor(model: editor.ITextModel, marker: editor.IMarkerData): Problem | undefined {
  const { report, reading } = designer();
  if (report.source !== reading.source) return undefined;
  const alike = report.problems.filter(({ message }) => message === marker.message);
  const offset = offsetAt(reading.source.text, { lineNumber: marker.startLineNumber, column: marker.startColumn });
  return (isSource(model) && alike.findLast(({ span }) => span.from <= offset)) || alike[0];
}

function actionsFor(model: editor.ITextModel, marker: editor.IMarkerData): languages.CodeAction[] {
  const common = { kind: 'quickfix', diagnostics: [marker] };
  const problem = problemFor(model, marker);
  if (problem) {
    return problem.fixes.map((title, choice) => ({
      ...common,
      title,
      command: { id: APPLY_FIX, title, arguments: [problem, choice] },
    }));
  }
  // A fault in a draft of the other tab, which the document does not have yet.
  const draft = isSource(model) ? undefined : readingOf(model);
  const fixes = draft?.findings.find(({ message }) => message === marker.message)?.fixes ?? [];
  return fixes.flatMap((fix) => {
    const result = draft && applyFix(draft, fix);
    return !result || isRefusal(result)
      ? []
      : [{ ...common, title: fix.title, edit: workspaceEditTo(model, result.reading.source.text) }];
  });
}

const MOST_MARKERS = 10;

export function registerLightBulb(languageIds: string[]): void {
  editor.registerCommand(
    APPLY_FIX,
    (_, problem: Problem, choice: number) => void applyFixOf(activeDocument(), problem, choice),
  );
  languages.registerCodeActionProvider(languageIds, {
    provideCodeActions(model, range) {
      // Those of the whole line, so that the cursor need not be on the very word.
      const markers = editor
        .getModelMarkers({ resource: model.uri })
        .filter(
          ({ startLineNumber, endLineNumber }) =>
            startLineNumber <= range.endLineNumber && range.startLineNumber <= endLineNumber,
        )
        .toSorted((a, b) => b.severity - a.severity);
      return { actions: markers.slice(0, MOST_MARKERS).flatMap((marker) => actionsFor(model, marker)), dispose() {} };
    },
  });
}
