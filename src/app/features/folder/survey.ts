// Checks the documents of the open folder in the background, one at a time, in a worker of its own.
import { createStore, type StoreApi } from 'zustand';
import { detectFormat } from '@core/document/read';
import { isSameSource } from '@core/document/source-patch';
import { linkPath, type Source } from '@core/model/reading';
import { folderOf, presentFiles, readOthers, type OpenFolder } from '../../workspace/folder/open-folder';
import type { Workspace } from '../../workspace/workspace';
import { createChecker, timeAllowed } from '../problems/checking';
import type { Survey } from '../problems/checks.worker';
import { tally, type Tally } from './tally';

export interface SurveyState {
  /** By path. A document that has not been checked yet has none. */
  readonly tallies: ReadonlyMap<string, Tally>;
  readonly isRunning: boolean;
}

interface Surveyed {
  readonly source: Source;
  /** Undefined if checking did not finish. */
  readonly survey: Survey | undefined;
}

const SHOW_EVERY_MS = 200;
const createSurveyChecker: typeof createChecker = () => createChecker();

class Surveyor {
  readonly store: StoreApi<SurveyState> = createStore<SurveyState>(() => ({ tallies: new Map(), isRunning: false }));
  private readonly surveyed = new Map<string, Surveyed>();
  private texts = new Map<string, { readonly text: string | null }>();
  private isWanted = false;
  private isBusy = false;

  constructor(
    private readonly workspace: Workspace,
    private readonly folder: OpenFolder,
  ) {}

  private sourceOf(path: string, links: readonly string[]): Source {
    const { others } = this.folder.store.getState();
    const files = links.flatMap((link) => {
      const text = (this.texts.get(linkPath(link, path)) ?? others.get(linkPath(link, path)))?.text;
      return typeof text === 'string' ? [[link, text] as const] : [];
    });
    return { format: detectFormat(path, ''), text: this.texts.get(path)?.text ?? '', files: new Map(files) };
  }

  private async surveyOf(path: string, lookedFor: readonly string[]): Promise<Surveyed> {
    const source = this.sourceOf(path, lookedFor);
    const call = this.workspace.part(createSurveyChecker);
    const survey = await call((checker) => checker.survey(source, lookedFor), timeAllowed(source.text)).catch(
      () => undefined,
    );
    const found = survey?.links.filter((link) => !lookedFor.includes(link)) ?? [];
    if (found.length === 0) return { source: survey ? this.sourceOf(path, survey.links) : source, survey };
    const { others, documents } = this.folder.store.getState();
    const isAtHand = (file: string): boolean => others.has(file) || documents.some((listed) => listed.path === file);
    const files = found.map((link) => linkPath(link, path));
    await readOthers(
      this.folder,
      files.filter((file) => !isAtHand(file)),
    );
    return this.surveyOf(path, [...lookedFor, ...found]);
  }

  private show(paths: readonly string[], isRunning: boolean): void {
    const surveys = paths.flatMap((path) => {
      const known = this.surveyed.get(path);
      return known ? [[path, known.survey] as const] : [];
    });
    this.store.setState({ tallies: tally(new Map(surveys)), isRunning });
  }

  /** Only a document whose texts have changed is checked again. */
  private async pass(): Promise<void> {
    this.texts = presentFiles(this.workspace);
    const paths = this.folder.store.getState().documents.flatMap(({ path, text }) => (text === null ? [] : path));
    let shownAt = -Infinity;
    try {
      for (const path of paths) {
        if (folderOf(this.workspace) !== this.folder) return;
        const known = this.surveyed.get(path);
        const links = known?.survey?.links ?? [...(known?.source.files.keys() ?? [])];
        if (known && isSameSource(known.source, this.sourceOf(path, links))) continue;
        if (performance.now() > shownAt + SHOW_EVERY_MS) {
          this.show(paths, true);
          shownAt = performance.now();
        }
        this.surveyed.set(path, await this.surveyOf(path, links));
      }
    } finally {
      this.show(paths, false);
    }
  }

  async catchUp(): Promise<void> {
    this.isWanted = true;
    if (this.isBusy) return;
    this.isBusy = true;
    while (this.isWanted) {
      this.isWanted = false;
      // If the disk cannot be asked, the next look at the folder says so, and then this is tried again.
      await this.pass().catch(() => undefined);
    }
    this.isBusy = false;
  }
}

const createSurveyors = (): WeakMap<OpenFolder, Surveyor> => new WeakMap();

export function surveyorOf(workspace: Workspace, folder: OpenFolder): Surveyor {
  const surveyors = workspace.part(createSurveyors);
  const surveyor = surveyors.get(folder) ?? new Surveyor(workspace, folder);
  surveyors.set(folder, surveyor);
  return surveyor;
}

export function keepSurveying(workspace: Workspace): void {
  workspace.store.subscribe(({ folder }, old) => {
    if (!folder || folder === old.folder) return;
    const surveyor = surveyorOf(workspace, folder);
    folder.store.subscribe(({ documents }, before) => documents !== before.documents && void surveyor.catchUp());
    void surveyor.catchUp();
  });
}
