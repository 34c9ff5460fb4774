import { Check, CircleSlash, Play, X } from 'lucide-react';
import type { Decoration } from '../canvas/decoration';
import { createMarks } from './marks';
import './marks.css';

export const DRY_RUN_DECORATION: Decoration = {
  marks: (doc) => doc.part(createMarks),
  markIcons: { due: Play, ran: Check, failed: X, idle: CircleSlash, taken: Check, 'passed-by': CircleSlash },
};
