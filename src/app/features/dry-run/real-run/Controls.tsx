import { Pause, Play, SkipBack, SkipForward, StepBack, StepForward } from 'lucide-react';
import { useEffect, type ReactElement } from 'react';
import { inFigures } from '@core/dry-run/real-run/tally';
import { Button, IconButton } from '../../../ui/Button';
import { useDocument } from '../../../workspace/hooks';
import { PLAY_PAUSE } from '../session';
import { goTo, playedIn, type RealRun } from './state';

export function Controls({ run }: { readonly run: RealRun }): ReactElement {
  const doc = useDocument();
  const [played, total] = [playedIn(run), run.log.completed.length];
  const isPlaying = run.isPlaying === true && played < total;

  useEffect(() => {
    if (!isPlaying) return undefined;
    const timer = setTimeout(() => goTo(doc, played + 1, true), PLAY_PAUSE);
    return () => clearTimeout(timer);
  }, [doc, isPlaying, played]);

  const togglePlaying = (): void => goTo(doc, played < total ? played : 0, !isPlaying);
  const position = `${inFigures(played)} of ${inFigures(total)} completed`;
  return (
    <div role="group" aria-label="Controls">
      <div className="pane-bar run-controls">
        <IconButton icon={SkipBack} label="To the start" disabled={played === 0} onClick={() => goTo(doc, 0)} />
        <IconButton
          icon={StepBack}
          label="Back"
          data-repeatable
          disabled={played === 0}
          onClick={() => goTo(doc, played - 1)}
        />
        <IconButton
          icon={isPlaying ? Pause : Play}
          label={isPlaying ? 'Pause' : 'Play'}
          disabled={total === 0}
          onClick={togglePlaying}
        />
        <IconButton
          icon={SkipForward}
          label="To the end"
          disabled={run.at === 'end'}
          onClick={() => goTo(doc, total)}
        />
        <span className="spacer" />
        <Button
          tone="primary"
          icon={StepForward}
          data-repeatable
          disabled={played === total}
          onClick={() => goTo(doc, played + 1)}
        >
          Step
        </Button>
      </div>
      <div className="pane-bar real-run-position">
        <input
          type="range"
          aria-label="Position in the run"
          aria-valuetext={position}
          max={total}
          value={played}
          onChange={({ target }) => goTo(doc, target.valueAsNumber)}
        />
        <span className="hint">{position}</span>
      </div>
    </div>
  );
}
