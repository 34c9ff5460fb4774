import type { FormatId } from '../topology/model';

export interface Target {
  readonly id: 'dsl' | 'portable' | 'json';
  readonly format: FormatId;
  readonly portable: boolean;
  readonly title: string;
  /** The tool versions that the output is written for. */
  readonly readers: string;
}

export const TARGETS: readonly Target[] = [
  { id: 'dsl', format: 'at', portable: false, title: 'DSL', readers: 'Any spelling, the AgenTopology website’s too' },
  {
    id: 'portable',
    format: 'at',
    portable: true,
    title: 'DSL for the agentopology command',
    readers: 'For AgenTopology 0.2.5 and 0.13.1',
  },
  {
    id: 'json',
    format: 'barnum',
    portable: false,
    title: 'JSON config',
    readers: 'For Barnum 0.2.1 to 0.2.4, not 0.3 or later',
  },
];

const ENDINGS: Record<FormatId, RegExp> = { at: /\.at$/i, barnum: /\.json[c5]?$/i };

/** `fileName` with an ending that suits the format. */
export function fileNameFor(fileName: string, format: FormatId): string {
  if (ENDINGS[format].test(fileName)) return fileName;
  return `${fileName.replace(ENDINGS.at, '').replace(ENDINGS.barnum, '')}.${format === 'at' ? 'at' : 'json'}`;
}
