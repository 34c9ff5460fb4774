import { ArrowLeftRight, ChevronDown, ChevronUp, Copy, Download, LoaderCircle } from 'lucide-react';
import { lazy, Suspense, useEffect, useEffectEvent, useMemo, useState, type ReactElement } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { withLayerToggled } from '@core/diagram/layers';
import { summaryOf, type Comparison } from '@core/diff';
import { isTooLargeToReview, nearChanges, pictureOfBoth } from '@core/diff/picture';
import { printHtml } from '@core/diff/report/html';
import { printMarkdown } from '@core/diff/report/markdown';
import { keysOf } from '../../workspace/actions/action';
import { LayerMenu } from '../canvas/LayerMenu';
import { download } from '../files/download';
import { Guard } from '../../workspace/Guard';
import { useDocument } from '../../workspace/hooks';
import { Button, IconButton } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { messageOf, notify } from '../../ui/notices';
import { ChangeList } from './ChangeList';
import { ReviewCanvas } from './ReviewCanvas';
import type { Subject } from './text-pair';
import { useFindings, useLayout } from './use-review';

const TextDiff = lazy(() => import('./TextDiff'));

interface Props {
  readonly comparison: Comparison;
  readonly onSwap: () => void;
  readonly onChooseAnother: () => void;
  readonly onClose: () => void;
}

const STEPS = new Map([
  ['N', 1],
  ['J', 1],
  ['ArrowDown', 1],
  ['P', -1],
  ['K', -1],
  ['ArrowUp', -1],
]);

const Waiting = ({ children }: { readonly children: string }): ReactElement => (
  <div className="empty" aria-busy>
    <LoaderCircle className="spin" /> {children}
  </div>
);

export function ComparisonView({ comparison, onSwap, onChooseAnother, onClose }: Props): ReactElement {
  const { old, now, changes, alignment } = comparison;
  const [layers, setLayers] = useState(useDocument().state().layers);
  const whole = useMemo(() => pictureOfBoth(comparison, layers), [comparison, layers]);
  const [isNear, setIsNear] = useState(isTooLargeToReview(whole));
  const picture = useMemo(() => (isNear ? nearChanges(whole) : whole), [isNear, whole]);
  const [findings, layout] = [useFindings(comparison), useLayout(picture)];
  const [subject, setSubject] = useState<Subject | undefined>(changes[0] && { change: changes[0] });
  const index = subject?.change ? changes.indexOf(subject.change) : -1;
  const report = findings.value && { comparison, findings: findings.value };

  function step(by: number): void {
    const change = changes.at(index < 0 ? Math.min(by, 0) : (index + by) % changes.length);
    if (change) setSubject({ change });
  }
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const by = STEPS.get(keysOf(event));
    const ownKeys = event.key.startsWith('Arrow')
      ? '.code-editor, select, [role="separator"]'
      : '.find-widget, .quick-input-widget, select';
    if (by === undefined || (event.target as Element).closest(ownKeys)) return;
    event.preventDefault();
    event.stopPropagation();
    step(by);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    window.addEventListener('keydown', listener, { capture: true });
    return () => window.removeEventListener('keydown', listener, { capture: true });
  }, []);

  /** A second click on a node goes on to its next change. */
  function pick(key: string): void {
    const own = changes.filter((change) => change.key === key);
    const change = own[own.findIndex((other) => other === subject?.change) + 1] ?? own[0];
    if (change) setSubject({ change });
  }
  const findingKey = subject?.finding?.key;
  const shownKey =
    subject?.side === 'old'
      ? [...alignment.origins].find(([, origin]) => origin.key === findingKey)?.[0]
      : (subject?.change?.key ?? findingKey);

  async function copyMarkdown(): Promise<void> {
    if (report) await navigator.clipboard.writeText(printMarkdown(report));
    notify('Copied as Markdown.');
  }
  function downloadPage(): void {
    if (report && layout.value) download('review.html', printHtml(report, picture, layout.value));
  }

  return (
    <Dialog title="Review" size="large" onClose={onClose}>
      <div className="review" data-own-undo>
        <div className="review-bar">
          <Button
            tone="quiet"
            className="review-versions"
            title="Compare with another version"
            onClick={onChooseAnother}
          >
            <span className="ellipsis">{old.label}</span> → <span className="ellipsis">{now.label}</span>
            <ChevronDown />
          </Button>
          <IconButton icon={ArrowLeftRight} label="Swap old and new" onClick={onSwap} />
          <span className="spacer" />
          <LayerMenu
            topology={alignment.after}
            layers={layers}
            onToggle={(layer) => setLayers(withLayerToggled(layers, layer))}
          />
          <label className="row review-near">
            <input type="checkbox" checked={isNear} onChange={({ target }) => setIsNear(target.checked)} />
            Draw only what is near a change
          </label>
          <Button
            icon={Copy}
            disabled={!report}
            onClick={() => copyMarkdown().catch((error: unknown) => notify(messageOf(error), 'error'))}
          >
            Copy as Markdown
          </Button>
          <Button icon={Download} disabled={!report || !layout.value} onClick={downloadPage}>
            Download as a page
          </Button>
        </div>
        <Group className="review-panes">
          <Panel id="changes" defaultSize={340} minSize={260} groupResizeBehavior="preserve-pixel-size">
            <section className="pane" aria-label="Changes">
              <div className="pane-bar">
                <h3 className="spacer ellipsis">{summaryOf(changes)}</h3>
                <span className="hint" role="status">
                  {index >= 0 && `${index + 1} of ${changes.length}`}
                </span>
                <IconButton
                  icon={ChevronUp}
                  label="Previous change"
                  shortcut="P"
                  data-repeatable
                  disabled={changes.length === 0}
                  onClick={() => step(-1)}
                />
                <IconButton
                  icon={ChevronDown}
                  label="Next change"
                  shortcut="N"
                  data-repeatable
                  disabled={changes.length === 0}
                  autoFocus
                  onClick={() => step(1)}
                />
              </div>
              <ChangeList comparison={comparison} findings={findings} subject={subject} onChoose={setSubject} />
            </section>
          </Panel>
          <Separator className="separator" aria-label="Resize the changes" />
          <Panel id="picture" minSize={260}>
            <Guard>
              {layout.value ? (
                <ReviewCanvas picture={picture} arrangement={layout.value} shownKey={shownKey} onPick={pick} />
              ) : layout.failure ? (
                <div className="empty">The layout failed. {layout.failure}</div>
              ) : (
                <Waiting>Laying out both versions…</Waiting>
              )}
            </Guard>
          </Panel>
          <Separator className="separator" aria-label="Resize the texts" />
          <Panel id="texts" defaultSize="36%" minSize={260}>
            <Guard>
              <Suspense fallback={<Waiting>Loading the editor…</Waiting>}>
                <TextDiff comparison={comparison} subject={subject} />
              </Suspense>
            </Guard>
          </Panel>
        </Group>
      </div>
    </Dialog>
  );
}
