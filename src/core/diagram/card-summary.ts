import { listAt, textAt } from '../model/entries';
import { fieldsOf } from '../model/fields';
import { nodeAt } from '../model/lookup';
import type { ElementKey, FormatId, Topology, TopologyNode } from '../model/model';
import { outputOf } from '../model/outputs';
import type { Card } from './diagram';

export interface CardSummary {
  /** The model, or what says most about a node that has none. */
  readonly detail?: string;
  /** What it gives; for a Barnum step, what it takes. */
  readonly schema?: string;
  readonly schemaRole?: 'gives' | 'takes';
  readonly file?: string;
  readonly isEntry?: boolean;
}

function detailOf({ kind, entries }: TopologyNode): string | undefined {
  if (kind === 'group') return listAt(entries, 'members').join(', ');
  const keys = kind === 'human' ? ['who', 'timeout'] : kind === 'gate' ? ['run'] : ['model', 'kind', 'script'];
  return keys.map((key) => textAt(entries, key)).find(Boolean);
}

export function cardSummary(topology: Topology, key: ElementKey): CardSummary {
  const node = nodeAt(topology, key);
  if (!node) return {};
  const names = (schema: TopologyNode['outputs']): string =>
    fieldsOf(schema)
      .map(({ name }) => name)
      .join(', ');
  const gives = node.outputRef ?? names(outputOf(topology, node));
  return {
    detail: detailOf(node),
    schema: gives || names(node.inputSchema) || node.inputLink,
    schemaRole: gives ? 'gives' : 'takes',
    file: node.file,
    isEntry: (textAt(topology.sections, 'entrypoint') ?? textAt(topology.sections, 'meta', 'entry')) === node.name,
  };
}

export function kindLabel(format: FormatId, kind: Card['kind']): string {
  if (kind === 'missing') return 'Not declared';
  return format === 'barnum' && kind === 'action' ? 'Command' : kind.charAt(0).toUpperCase() + kind.slice(1);
}
