import type { ReactElement } from 'react';
import type { Relation } from '@core/diagram/diagram';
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

const RELATIONS: Record<Relation, string> = {
  starts: 'Starts',
  uses: 'Uses',
  controls: 'Controls',
  fails: 'On failure',
  hooks: 'Has a hook',
};

const LABELS = { 'ok == yes': 'Taken only then', 'max 3': 'At most 3 times' };

export function Legend(): ReactElement {
  const language = useDocumentState((state) => state.topology.language);
  const kinds = nodeKindsOf(language);
  const { lines } = useDocumentState((state) => state.diagram);
  const relations = [...new Set(lines.flatMap(({ relation }) => relation ?? []))];
  const strokes = [
    ...LINES.slice(0, kinds.includes('gate') ? undefined : 2),
    ...relations.map((relation) => ({ text: RELATIONS[relation], stroke: STROKES[relation] })),
  ];
  return (
    <section className="legend" aria-label="Legend">
      <ul>
        {[...kinds, 'missing' as const].map((kind) => {
          const Icon = KIND_ICONS[kind];
          return (
            <li key={kind} data-kind={kind}>
              <Icon /> {kind === 'missing' ? 'Not declared' : language.labels.kind(kind)}
            </li>
          );
        })}
      </ul>
      <ul>
        {strokes.map(({ text, stroke }) => (
          <li key={text}>
            <svg className="line" width={62} height={12} aria-hidden style={strokeVariables(stroke)}>
              <path className="react-flow__edge-path" d="M2,6H59" />
              <path className="line-arrow" d={stroke.head} transform="translate(62,6)" />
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
