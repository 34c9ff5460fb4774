import type { ReactElement } from 'react';
import { TARGETS, type Target } from '@core/document/convert/targets';

interface TargetChoiceProps {
  readonly chosen: Target;
  readonly isPossible: (target: Target) => boolean;
  readonly onChoose: (target: Target) => void;
}

export function TargetChoice({ chosen, isPossible, onChoose }: TargetChoiceProps): ReactElement {
  return (
    <div className="export-targets" role="radiogroup" aria-label="Target">
      {TARGETS.map((target) => (
        <label key={target.id}>
          <input
            type="radio"
            name="export-target"
            aria-label={target.title}
            aria-describedby={`readers-${target.id}`}
            checked={target === chosen}
            disabled={!isPossible(target)}
            onChange={() => onChoose(target)}
          />
          <strong>{target.title}</strong>
          <span className="hint" id={`readers-${target.id}`}>
            {target.readers}
          </span>
        </label>
      ))}
    </div>
  );
}
