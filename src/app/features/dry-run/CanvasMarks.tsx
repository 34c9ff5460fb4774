import { Check, CircleSlash, Play, X, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { useShallow } from 'zustand/shallow';
import type { Box, Point } from '@core/diagram/geometry';
import type { ElementKey } from '@core/model/model';
import { useDocument } from '../../workspace/hooks';
import { useLensView } from '../explore/lens';
import { createMarks, type Mark } from './marks';
import './marks.css';

const ICONS: Partial<Record<Mark['state'], LucideIcon>> = {
  due: Play,
  ran: Check,
  failed: X,
  idle: CircleSlash,
  taken: Check,
  'passed-by': CircleSlash,
};

/** A dry run's mark, else that of the reading aids. */
export function useMark(key: ElementKey): Mark | undefined {
  const lensMark = useLensView(useShallow(({ marks }) => marks.get(key)));
  return (
    useStore(
      useDocument().part(createMarks),
      useShallow((marks) => marks.get(key)),
    ) ?? lensMark
  );
}

export function RunMark({ mark, at }: { readonly mark: Mark | undefined; readonly at?: Point }): ReactNode {
  if (!mark?.text) return null;
  const Icon = ICONS[mark.state];
  return (
    <span
      className={`run-mark ${at ? 'on-line' : 'on-card'}`}
      data-run={mark.state}
      style={at && { left: at.x, top: at.y }}
    >
      {Icon && <Icon />}
      {mark.text}
    </span>
  );
}

interface LineMarkProps {
  readonly mark: Mark | undefined;
  readonly label: Box | undefined;
  readonly points: readonly Point[];
}

/** It hangs from the line's label, or sits on the middle of a line that has none. */
export function LineMark({ mark, label, points }: LineMarkProps): ReactNode {
  const [a, b] = [points[(points.length - 1) >> 1], points[points.length >> 1]];
  const middle = a && b && { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 - 4 };
  return <RunMark mark={mark} at={label ? { x: label.x + label.width / 2, y: label.y + label.height } : middle} />;
}
