// What stands around the flow and gets a card of its own: a block such as a store, or a value such as a path.
import { capitalised } from '../../base/text/wording';
import type { EntryBlock } from '../../meaning/blocks';
import { textAt } from '../../model/entries';
import { DOCUMENT, type ElementKey } from '../../model/model';
import type { Place } from '../../model/place';
import { importedFile } from '../../model/reading';
import type { SatelliteKind } from '../diagram';
import type { LineLayer } from './layer';
import { scheduleInWords } from './schedule-words';

export interface Satellite {
  readonly key: ElementKey;
  readonly layer: LineLayer;
  readonly kind: SatelliteKind;
  /** What it is, in a word or two: `MCP server`. */
  readonly noun: string;
  readonly name: string;
  readonly subtitle?: string;
  /** Where the text declares it, or first names it. */
  readonly at: Place & { readonly path: readonly string[] };
  /** Absent for one that is only a value, such as a path or a Barnum hook. */
  readonly block?: EntryBlock;
  /** The linked file that the card stands for. */
  readonly opens?: string;
}

type Field = (key: string) => string | undefined;

interface BlockLook extends Pick<Satellite, 'layer' | 'kind' | 'noun'> {
  /** What the card is called, where that says more than the block's name. */
  readonly name?: (field: Field) => string | undefined;
  readonly subtitle?: (field: Field) => string | undefined;
}

const joined = (...parts: readonly (string | undefined)[]): string => parts.filter(Boolean).join(' · ');

/** The blocks that are drawn even if nothing refers to them, by keyword. */
const BLOCK_LOOKS = new Map<string, BlockLook>(
  Object.entries({
    command: {
      layer: 'starts',
      kind: 'trigger',
      noun: 'Trigger',
      name: (field) => field('pattern'),
      subtitle: () => undefined,
    },
    job: {
      layer: 'starts',
      kind: 'schedule',
      noun: 'Schedule',
      subtitle: (field) =>
        field('enabled') === 'false' ? 'Switched off' : scheduleInWords(field('cron'), field('every')),
    },
    interface: {
      layer: 'starts',
      kind: 'interface',
      noun: 'Interface',
      subtitle: (field) => joined('Interface', field('type')),
    },
    store: { layer: 'uses', kind: 'store', noun: 'Store', subtitle: (field) => joined('Store', field('type')) },
    retrieval: { layer: 'uses', kind: 'store', noun: 'Retrieval' },
    server: { layer: 'uses', kind: 'server', noun: 'MCP server' },
    skill: { layer: 'uses', kind: 'skill', noun: 'Skill' },
    tool: { layer: 'uses', kind: 'tool', noun: 'Tool' },
    import: { layer: 'uses', kind: 'file', noun: 'Import', subtitle: (field) => joined('Import', field('source')) },
    artifact: { layer: 'files', kind: 'file', noun: 'Artifact' },
    record: { layer: 'files', kind: 'file', noun: 'Record' },
    hook: {
      layer: 'hooks',
      kind: 'hook',
      noun: 'Hook',
      subtitle: (field) => joined(field('on') ? `On ${field('on')}` : 'Hook', field('matcher')),
    },
  } satisfies Record<string, BlockLook>),
);

export const isAlwaysDrawn = ({ kind }: EntryBlock): boolean => BLOCK_LOOKS.has(kind);

/** A block of any other kind is drawn as something that is used, once a reference joins it to another card. */
export function satelliteFor(block: EntryBlock): Satellite {
  const { kind: keyword, key: owner, path, name = '', entries } = block;
  const look = BLOCK_LOOKS.get(keyword) ?? { layer: 'uses', kind: 'tool', noun: capitalised(keyword) };
  const field: Field = (key) => textAt(entries, key);
  return {
    key: owner === DOCUMENT ? `${keyword}:${name}` : `${keyword}:${name} of ${owner}`,
    layer: look.layer,
    kind: look.kind,
    noun: look.noun,
    name: look.name?.(field) || name,
    subtitle: look.subtitle ? look.subtitle(field) : look.noun,
    at: { key: owner, path },
    block,
    opens: keyword === 'import' ? importedFile(field('source')) : undefined,
  };
}
