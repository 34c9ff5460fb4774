import { ChevronDown, ChevronUp, Flag } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { useEffect, useEffectEvent, useMemo, type ReactElement } from 'react';
import { summaryOf } from '@core/diff';
import type { FindingsCompared } from '@core/diff/findings';
import { DOCUMENT, type ElementKey } from '@core/model/model';
import type { Picture } from '@core/pictures/picture';
import { titleOf, WHOLE_TOPOLOGY } from '@core/review/anchors';
import { anchorToElement } from '@core/review/discussion';
import { isOpenThread } from '@core/review/threads';
import { Button, IconButton } from '../../ui/Button';
import { showDialog } from '../../ui/dialogs';
import { keysOf } from '../../workspace/actions/action';
import { ChangeList } from './ChangeList';
import { NewComment } from './comments/Composer';
import { FaultsInFile, OtherDrafts, ThreadList } from './comments/ThreadList';
import { withArrow } from './comments/ThreadView';
import type { Outcome } from './use-review';
import type { Reviewing } from './use-reviewing';
import { VerdictDialog } from './VerdictDialog';

export type SideTab = 'changes' | 'comments';

interface Props {
  readonly reviewing: Reviewing;
  readonly findings: Outcome<FindingsCompared>;
  readonly picture: Picture;
  readonly tab: SideTab;
  readonly onTab: (tab: SideTab) => void;
}

const STEPS: Readonly<Record<string, number>> = { N: 1, J: 1, ArrowDown: 1, P: -1, K: -1, ArrowUp: -1 };
const TAKES_LETTERS = 'textarea, select, input:not([type="checkbox"]), [role="menu"], .dialog:not(:has(.review))';
const TAKES_ARROWS = `${TAKES_LETTERS}, [role="separator"], [aria-haspopup], .review-text`;
const WHOLE = 'the whole document';

function Comments({ reviewing, picture: { diagram } }: Pick<Props, 'reviewing' | 'picture'>): ReactElement {
  const { comparison, ownSide, subject, discussion, choose } = reviewing;
  const titles = useMemo(() => {
    const { before, after } = comparison.alignment;
    const titled = [...diagram.cards, ...diagram.lines].flatMap(({ key }): [ElementKey, string][] => {
      const title = titleOf(after, key) ?? titleOf(before, key);
      return title === undefined ? [] : [[key, withArrow(title)]];
    });
    return new Map([[DOCUMENT, WHOLE], ...titled]);
  }, [comparison, diagram]);
  const wanted = subject?.key ?? subject?.change?.key ?? DOCUMENT;
  const key = titles.has(wanted) ? wanted : DOCUMENT;
  const on = anchorToElement(comparison, ownSide, key) ?? WHOLE_TOPOLOGY;
  return (
    <>
      <FaultsInFile />
      <div className="comment-on">
        <select
          className="input"
          aria-label="About"
          value={key}
          onChange={({ target }) => choose({ key: target.value })}
        >
          {[...titles].map(([value, title]) => (
            <option key={value} value={value}>
              On {title}
            </option>
          ))}
        </select>
        <NewComment on={on} title={titles.get(key) ?? WHOLE} />
      </div>
      <OtherDrafts shown={on} />
      {discussion.threads.length === 0 && (
        <p className="hint">Nobody has commented yet. Click a node or an edge in the picture to comment on it.</p>
      )}
      <ThreadList
        threads={discussion.threads}
        onShow={(thread) => choose({ key: thread.key, change: thread.change })}
      />
    </>
  );
}

/** The changes and the comments, with the way to step through them and to finish. */
export function ReviewSide({ reviewing, findings, picture, tab, onTab }: Props): ReactElement {
  const { comparison, subject, discussion, seen } = reviewing;
  const { changes } = comparison;
  const index = subject?.change ? changes.indexOf(subject.change) : -1;
  const openCount = discussion.threads.filter(isOpenThread).length;

  function step(by: number): void {
    const change = changes.at(index < 0 ? Math.min(by, 0) : (index + by) % changes.length);
    if (change) reviewing.choose({ change });
    onTab('changes');
  }
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const keys = keysOf(event);
    const [by, ticked] = [STEPS[keys], keys === 'S' && tab === 'changes' ? subject?.change : undefined];
    if ((event.target as Element).closest(keys.startsWith('Arrow') ? TAKES_ARROWS : TAKES_LETTERS)) return;
    if (by !== undefined) step(by);
    else if (ticked) reviewing.toggleSeen(ticked);
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    window.addEventListener('keydown', listener, { capture: true });
    return () => window.removeEventListener('keydown', listener, { capture: true });
  }, []);

  const stepping = { 'data-repeatable': true, disabled: changes.length === 0 };
  const finish = (): void => showDialog((close) => <VerdictDialog reviewing={reviewing} onClose={close} />);
  return (
    <Tabs.Root asChild value={tab} onValueChange={(value) => onTab(value as SideTab)}>
      <section className="pane" aria-label="Changes">
        <div className="pane-bar">
          <Tabs.List className="tabs spacer" aria-label="Show">
            <Tabs.Trigger value="changes">Changes</Tabs.Trigger>
            <Tabs.Trigger value="comments">
              Comments {openCount > 0 && <span className="tag">{openCount}</span>}
            </Tabs.Trigger>
          </Tabs.List>
          <span className="hint" role="status">
            {index >= 0 && `${index + 1} of ${changes.length}`}
          </span>
          <IconButton icon={ChevronUp} label="Previous change" shortcut="P" {...stepping} onClick={() => step(-1)} />
          <IconButton
            icon={ChevronDown}
            label="Next change"
            shortcut="N"
            {...stepping}
            autoFocus
            onClick={() => step(1)}
          />
        </div>
        <Tabs.Content
          value="changes"
          className="pane-body review-list"
          aria-busy={!findings.value && !findings.failure}
        >
          <h3>{summaryOf(changes)}</h3>
          <ChangeList reviewing={reviewing} findings={findings} />
        </Tabs.Content>
        <Tabs.Content value="comments" className="pane-body review-list">
          <Comments reviewing={reviewing} picture={picture} />
        </Tabs.Content>
        <div className="review-foot">
          <span className="hint spacer">{changes.length > 0 && `${seen.size} of ${changes.length} seen`}</span>
          <Button icon={Flag} tone={seen.size === changes.length ? 'primary' : undefined} onClick={finish}>
            Give a verdict…
          </Button>
        </div>
      </section>
    </Tabs.Root>
  );
}
