import { applyFix } from '@core/document/apply-fix';
import { isRefusal } from '@core/model/command';
import { messageWithFile, type Finding } from '@core/model/finding';
import type { ElementKey } from '@core/model/model';
import type { Reading } from '@core/model/reading';
import type { OpenDocument } from '../../workspace/open-document';
import type { Problem, Report } from '../../workspace/state';
import type { Marker } from '../editor/marker';
import { applyFixOf } from '../problems/fixing';
import { createMirrorTyping } from './typing';

export function markerOf(doc: OpenDocument, problem: Problem): Marker {
  const quickFixes = problem.fixes.map((title, choice) => ({
    title,
    apply: () => void applyFixOf(doc, problem, choice),
  }));
  return { ...problem, message: messageWithFile(problem), quickFixes };
}

/** A fault that only the mirror's text has is fixed in that text, as if the user had typed the fix. */
function ownMarkerOf(doc: OpenDocument, shown: Reading, finding: Finding): Marker {
  const quickFixes = (finding.fixes ?? []).map((fix) => ({
    title: fix.title,
    apply(): void {
      const result = applyFix(shown, fix);
      if (isRefusal(result)) doc.workspace.needs.notify(result.refusal, 'error');
      else doc.part(createMirrorTyping).type(result.reading.source.text, shown);
    },
  }));
  return { ...finding, quickFixes };
}

/** The mirror's own faults, and each of the document's problems at the element that it is about. */
export function mirrorMarkers(
  doc: OpenDocument,
  shown: Reading,
  mirrorKeys: ReadonlyMap<ElementKey, ElementKey>,
  { byKey }: Report,
): Marker[] {
  const problems = [...mirrorKeys].flatMap(([key, twin]) =>
    (byKey.get(key) ?? []).map((problem) => ({ ...markerOf(doc, problem), span: shown.locate({ key: twin }) })),
  );
  const messages = new Set(problems.map(({ message }) => message));
  const ownFindings = shown.findings.filter(({ message }) => !messages.has(message));
  return [...ownFindings.map((finding) => ownMarkerOf(doc, shown, finding)), ...problems];
}
