import type { Relation } from '../diagram';

export const LAYERS = ['starts', 'uses', 'files', 'controls', 'failure', 'hooks', 'frames'] as const;
export type Layer = (typeof LAYERS)[number];

export const LAYER_TEXTS: Record<Layer, { readonly title: string; readonly shows: string }> = {
  starts: { title: 'What starts it', shows: 'Triggers, schedules, interfaces' },
  uses: { title: 'What it uses', shows: 'Stores, MCP servers, skills, tools, imports' },
  files: { title: 'What it reads and writes', shows: 'Files, artifacts, records' },
  controls: { title: 'Who controls whom', shows: 'The orchestrator, groups, hubs' },
  failure: { title: 'What happens on failure', shows: 'Fallbacks, compensation, the error handler' },
  hooks: { title: 'Hooks', shows: 'Scripts that run around the work' },
  frames: { title: 'Frames', shows: 'Phases, places, included files' },
};

/** How the lines of each layer look. */
export const RELATION_OF: Record<Exclude<Layer, 'frames'>, Relation> = {
  starts: 'starts',
  uses: 'uses',
  files: 'uses',
  controls: 'controls',
  failure: 'fails',
  hooks: 'hooks',
};

export type LineLayer = keyof typeof RELATION_OF;

export const withLayerToggled = (layers: readonly Layer[], toggled: Layer): Layer[] =>
  LAYERS.filter((layer) => layers.includes(layer) !== (layer === toggled));

/** Reads `all`, `none` or names with commas between them. Undefined if a name is no layer's. */
export function parseLayers(text: string): readonly Layer[] | undefined {
  const names = text.split(',').map((name) => name.trim().toLowerCase());
  if (!names.every((name) => ['all', 'none', ...LAYERS].includes(name))) return undefined;
  return LAYERS.filter((layer) => names.includes(layer) || names.includes('all'));
}
