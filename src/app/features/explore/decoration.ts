import type { Decoration } from '../canvas/decoration';
import { CardFiles } from './CardFiles';
import { createLensMarks } from './lens';
import { ReadingTools } from './ReadingTools';

export const EXPLORE_DECORATION: Decoration = {
  marks: (doc) => doc.part(createLensMarks),
  CardBadge: CardFiles,
  Tools: ReadingTools,
};
