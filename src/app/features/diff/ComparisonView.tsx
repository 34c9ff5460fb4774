import { LoaderCircle } from 'lucide-react';
import { useMemo, useState, type ReactElement } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { withLayerToggled } from '@core/diagram/layers';
import type { Comparison } from '@core/diff';
import { isTooLargeToReview, nearChanges, pictureOfBoth } from '@core/diff/picture';
import { printHtml } from '@core/diff/report/html';
import { printMarkdown } from '@core/diff/report/markdown';
import { pictureOfChanges } from '@core/exports/mermaid/changes';
import { titleOf } from '@core/review/anchors';
import { discussionMarkdown, discussionMarkup } from '@core/review/report';
import { LayerMenu } from '../canvas/LayerMenu';
import { copyText } from '../convert/take';
import { download } from '../files/download';
import { Guard } from '../../workspace/Guard';
import { useDocument } from '../../workspace/hooks';
import { Dialog } from '../../ui/Dialog';
import { useIsPhone } from '../../ui/use-is-phone';
import { HomecomingOffer, ReviewBar } from './ReviewBar';
import { ReviewCanvas } from './ReviewCanvas';
import { ReviewSide, type SideTab } from './ReviewSide';
import { sessionOf, type Sides } from './session';
import { TextDiff } from './TextDiff';
import { useFindings, useLayout } from './use-review';
import { useReviewing } from './use-reviewing';

interface Props {
  readonly comparison: Comparison;
  readonly sides: Sides;
}

export function ComparisonView({ comparison, sides }: Props): ReactElement {
  const [doc, isPhone] = [useDocument(), useIsPhone()];
  const { changes, alignment } = comparison;
  const [layers, setLayers] = useState(doc.state().layers);
  const whole = useMemo(() => pictureOfBoth(comparison, layers), [comparison, layers]);
  const [isNear, setIsNear] = useState(isTooLargeToReview(whole));
  const picture = useMemo(() => (isNear ? nearChanges(whole) : whole), [isNear, whole]);
  const [findings, layout] = [useFindings(comparison), useLayout(picture)];
  const reviewing = useReviewing(comparison, sides.ownSide);
  const { subject, discussion } = reviewing;
  const [tab, setTab] = useState<SideTab>('changes');
  const [report, arrangement] = [findings.value && { comparison, findings: findings.value }, layout.value];

  /** A second click on a node goes on to its next change. One that has none is there to be commented on. */
  function pick(key: string): void {
    const own = changes.filter((change) => change.key === key);
    const change = own[own.findIndex((other) => other === subject?.change) + 1] ?? own[0];
    if (change) reviewing.choose({ change });
    else if (titleOf(alignment.after, key) !== undefined) {
      reviewing.choose({ key });
      setTab('comments');
    }
  }
  const findingKey = subject?.finding?.key;
  const shownKey =
    subject?.side === 'old'
      ? [...alignment.origins].find(([, origin]) => origin.key === findingKey)?.[0]
      : (subject?.change?.key ?? subject?.key ?? findingKey);

  const copy =
    report &&
    (() =>
      copyText(
        printMarkdown(report, { picture: pictureOfChanges(comparison), discussion: discussionMarkdown(discussion) }),
        'the review as Markdown',
      ));
  const downloadPage =
    report &&
    arrangement &&
    (() => download('review.html', printHtml(report, picture, arrangement, discussionMarkup(discussion))));
  return (
    <Dialog title="Review" size="large" editsDocument onClose={() => sessionOf(doc).setState({ view: 'closed' })}>
      <div className="review">
        <ReviewBar comparison={comparison} sides={sides} onCopy={copy} onDownload={downloadPage} />
        <HomecomingOffer />
        <Group key={String(isPhone)} className="review-panes" orientation={isPhone ? 'vertical' : 'horizontal'}>
          <Panel
            id="changes"
            defaultSize={isPhone ? '65%' : 380}
            minSize={300}
            groupResizeBehavior="preserve-pixel-size"
          >
            <ReviewSide reviewing={reviewing} findings={findings} picture={picture} tab={tab} onTab={setTab} />
          </Panel>
          <Separator className="separator" aria-label="Resize the changes" />
          <Panel id="picture" minSize={isPhone ? 38 : 200}>
            <div className="pane">
              <div className="pane-bar">
                <h3 className="spacer">Picture</h3>
                <label className="row review-near">
                  <input type="checkbox" checked={isNear} onChange={({ target }) => setIsNear(target.checked)} />
                  <span className="ellipsis">Draw only what is near a change</span>
                </label>
                <LayerMenu
                  topology={alignment.after}
                  layers={layers}
                  onToggle={(layer) => setLayers(withLayerToggled(layers, layer))}
                />
              </div>
              <Guard>
                {arrangement ? (
                  <ReviewCanvas
                    picture={picture}
                    arrangement={arrangement}
                    shownKey={shownKey}
                    threads={discussion.threads}
                    onPick={pick}
                  />
                ) : layout.failure ? (
                  <div className="empty">The layout failed. {layout.failure}</div>
                ) : (
                  <div className="empty" aria-busy>
                    <LoaderCircle className="spin" /> Laying out both versions…
                  </div>
                )}
              </Guard>
            </div>
          </Panel>
          {!isPhone && (
            <>
              <Separator className="separator" aria-label="Resize the texts" />
              <Panel id="texts" defaultSize="35%" minSize={200}>
                <Guard>
                  <TextDiff comparison={comparison} subject={subject} />
                </Guard>
              </Panel>
            </>
          )}
        </Group>
      </div>
    </Dialog>
  );
}
