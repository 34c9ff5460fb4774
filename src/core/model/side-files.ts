import { withLineEndsOf } from '../base/text/line-ends';
import type { Source } from './reading';

/** A file beside a document that belongs to the designer. The text never names one, so it is not a link. */
export type SideFile = 'scenarios' | 'layout' | 'review';

const ENDINGS: Record<SideFile, string> = { scenarios: '.scenarios.json', layout: '.layout', review: '.review' };

export const SIDE_FILES: readonly SideFile[] = ['scenarios', 'layout', 'review'];

export const sideFileName = (side: SideFile, documentName: string): string => documentName + ENDINGS[side];

export const sideFileAt = (path: string): SideFile | undefined =>
  SIDE_FILES.find((side) => path.endsWith(ENDINGS[side]));

export const sideFilesAmong = (paths: ReadonlySet<string>, documentPath: string): string[] =>
  SIDE_FILES.map((side) => sideFileName(side, documentPath)).filter((path) => paths.has(path));

/** The source with a new text for its scenario file, in the line ends that the file has. */
export const withScenariosText = (source: Source, text: string): Source => ({
  ...source,
  scenarios: withLineEndsOf(source.scenarios, text),
});
