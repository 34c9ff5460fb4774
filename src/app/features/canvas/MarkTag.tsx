import type { ReactNode } from 'react';
import type { Box, Point } from '@core/diagram/geometry';
import type { ElementKey } from '@core/model/model';
import { useDecor, type Mark } from './decoration';

/** The words of a mark: at `at` on a line, or else at the corner of the card around it. */
export function MarkTag({ mark, at }: { readonly mark: Mark | undefined; readonly at?: Point }): ReactNode {
  const { markIcons } = useDecor();
  if (!mark?.text) return null;
  const Icon = markIcons[mark.state ?? ''];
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

interface LineMarkTagProps {
  readonly mark: Mark | undefined;
  readonly label: Box | undefined;
  readonly points: readonly Point[];
}

/** It hangs from the line's label, or sits on the middle of a line that has none. */
export function LineMarkTag({ mark, label, points }: LineMarkTagProps): ReactNode {
  const [a, b] = [points[(points.length - 1) >> 1], points[points.length >> 1]];
  const middle = a && b && { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 - 4 };
  return <MarkTag mark={mark} at={label ? { x: label.x + label.width / 2, y: label.y + label.height } : middle} />;
}

export function CardBadges({ elementKey }: { readonly elementKey: ElementKey }): ReactNode {
  return useDecor().decorations.map(
    ({ CardBadge }, index) => CardBadge && <CardBadge key={index} elementKey={elementKey} />,
  );
}
