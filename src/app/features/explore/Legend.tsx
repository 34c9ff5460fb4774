import type { ReactElement } from 'react';
import { kindLabel } from '@core/diagram/card-summary';
import { STROKES } from '@core/diagram/look';
import { strokeVariables } from '../canvas/look-variables';
import { nodeKindsOf } from '@core/model/vocabulary';
import { useDocumentState } from '../../workspace/hooks';
import { KIND_ICONS } from '../../ui/icons';

const LINES = [
  { text: 'Hands over', stroke: STROKES.flow },
  { text: 'Loops back', stroke: STROKES.back },
  { text: 'On an error', stroke: STROKES.error },
  { text: 'Ties a gate', stroke: STROKES.anchor },
];

const LABELS = { 'ok == yes': 'Taken only then', 'max 3': 'At most 3 times' };

export function Legend(): ReactElement {
  const format = useDocumentState((state) => state.topology.format);
  const kinds = nodeKindsOf(format);
  return (
    <section className="legend" aria-label="Legend">
      <ul>
        {[...kinds, 'missing' as const].map((kind) => {
          const Icon = KIND_ICONS[kind];
          return (
            <li key={kind} data-kind={kind}>
              <Icon /> {kindLabel(format, kind)}
            </li>
          );
        })}
      </ul>
      <ul>
        {LINES.slice(0, kinds.includes('gate') ? undefined : 2).map(({ text, stroke }) => (
          <li key={text}>
            <svg className="line" width={62} height={12} aria-hidden style={strokeVariables(stroke)}>
              <path className="react-flow__edge-path" d="M2,6H54" />
              <path className="line-arrow" d="M61,6L53,2V10Z" />
            </svg>
            {text}
          </li>
        ))}
        {Object.entries(LABELS).map(([label, text]) => (
          <li key={label}>
            <code>{label}</code> {text}
          </li>
        ))}
      </ul>
    </section>
  );
}
