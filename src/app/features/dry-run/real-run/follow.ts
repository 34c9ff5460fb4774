import { fileNameFor } from '@core/document/file-names';
import { LOG_WITHOUT_CONFIG, LogFollower, type ReadLogFrom } from '@core/document/run-log';
import type { RunLog } from '@core/dry-run/real-run/log';
import { whyNotMatching } from '@core/dry-run/real-run/overlay';
import { isRefusal } from '@core/model/command';
import { messageOf } from '../../../ui/notices';
import type { OpenDocument } from '../../../workspace/open-document';
import { showPane } from '../../../workspace/panes';
import { openDocument, type Workspace } from '../../../workspace/workspace';
import { sessionOf } from '../session';
import { changeRealRun, realRunOf } from './state';

export interface LogSource {
  readonly fileName: string;
  readonly readFrom: ReadLogFrom;
  /** Reading it again gives what has been written since. */
  readonly canGrow: boolean;
}

const PAUSE = 1000;
const PAUSE_AFTER_ERROR = 5000;

/** The open document if the log is of it, and otherwise a new one with the log's own config. */
function documentFor(workspace: Workspace, log: RunLog, fileName: string): OpenDocument {
  const open = workspace.active();
  const mismatch = open && whyNotMatching(open.state().topology, log);
  if (open && !mismatch) return open;
  const source = log.source();
  const opened = openDocument(workspace, {
    fileName: fileNameFor(`${fileName.replace(/\.\w+$/, '')}-config`, source.format),
    source,
  });
  if (isRefusal(opened)) throw new Error(opened.refusal);
  if (open)
    workspace.needs.notify(
      `The run is not of ${open.state().fileName}, so it is drawn from its own config. ${mismatch}`,
    );
  return opened;
}

/** Shows a log, and keeps reading it for as long as it is shown. */
class Watch {
  private readonly follower: LogFollower;
  private shownIn?: OpenDocument;
  private isStopped = false;
  private lastTold?: string;

  constructor(
    private readonly workspace: Workspace,
    private readonly source: LogSource,
  ) {
    this.follower = new LogFollower(source.readFrom);
  }

  stop(): void {
    this.isStopped = true;
    if (this.shownIn) changeRealRun(this.shownIn, { isFollowed: false });
  }

  async read(): Promise<void> {
    const { fileName, canGrow } = this.source;
    let pause = PAUSE;
    try {
      const log = await this.follower.read();
      if (this.isOver()) return;
      if (log) this.show(log);
      else if (!canGrow) throw new Error(LOG_WITHOUT_CONFIG);
      else if (!this.shownIn) this.tell(`${fileName} has no run yet. It is shown as soon as it has one.`);
    } catch (error) {
      if (this.isOver()) return;
      pause = PAUSE_AFTER_ERROR;
      if (this.shownIn) changeRealRun(this.shownIn, { problem: messageOf(error) });
      else this.tell(`${fileName} was not opened. ${messageOf(error)}`, 'error');
    }
    if (canGrow) setTimeout(() => void (this.isOver() || this.read()), pause);
  }

  /** Whether another log has taken its place, or the user has closed the run or its document. */
  private isOver(): boolean {
    const doc = this.shownIn;
    return (
      this.isStopped ||
      (!!doc && (!realRunOf(doc).getState() || !this.workspace.store.getState().documents.includes(doc)))
    );
  }

  private tell(message: string, tone?: 'error'): void {
    if (message !== this.lastTold) this.workspace.needs.notify(message, tone);
    this.lastTold = message;
  }

  private show(log: RunLog): void {
    const { fileName, canGrow } = this.source;
    // A run that starts afresh must not take the page away from what the user is doing.
    const doc = this.shownIn ?? documentFor(this.workspace, log, fileName);
    const before = this.shownIn && realRunOf(doc).getState();
    this.shownIn = doc;
    if (before?.log === log && !before.problem) return;
    const { at = 'end', isPlaying } = before?.log.steps === log.steps ? before : {};
    realRunOf(doc).setState({ fileName, log, at, isPlaying, isFollowed: canGrow }, true);
    if (before) return;
    sessionOf(doc).setOpen(false);
    showPane(doc, 'side');
  }
}

const createWatching = (): { watch?: Watch } => ({});

/** One log is followed at a time. */
export function showLog(workspace: Workspace, source: LogSource): Promise<void> {
  const watching = workspace.part(createWatching);
  watching.watch?.stop();
  watching.watch = new Watch(workspace, source);
  return watching.watch.read();
}
