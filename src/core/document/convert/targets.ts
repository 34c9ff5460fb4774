import type { FormatId } from '../../model/model';

export interface Target {
  readonly id: 'dsl' | 'portable' | 'json' | 'folder';
  readonly format: FormatId;
  readonly portable: boolean;
  /** A whole project, of which the text is only the config. */
  readonly isFolder?: boolean;
  readonly title: string;
  /** The tool versions that the output is written for, if any. */
  readonly readers: string;
}

const DSL: Target = {
  id: 'dsl',
  format: 'at',
  portable: false,
  title: 'DSL',
  readers: 'As written, not adapted to any tool',
};
const PORTABLE: Target = {
  id: 'portable',
  format: 'at',
  portable: true,
  title: 'DSL for the agentopology command',
  readers: 'For AgenTopology 0.2.5 and 0.13.1',
};
const CONFIG: Target = {
  id: 'json',
  format: 'barnum',
  portable: false,
  title: 'JSON config',
  readers: 'For Barnum 0.2.1 to 0.2.4, not 0.3 or later',
};
export const FOLDER: Target = {
  id: 'folder',
  format: 'barnum',
  portable: false,
  isFolder: true,
  title: 'Barnum folder',
  readers: 'A project for the same versions, which runs as designed',
};

export const TARGETS: readonly Target[] = [DSL, PORTABLE, CONFIG, FOLDER];

/** The target that takes a document's text as it is. */
export const ownTarget = (format: FormatId): Target => (format === 'at' ? DSL : CONFIG);
