import { listAt, textAt } from '@core/topology/entries';
import { fieldsOf } from '@core/topology/fields';
import { nodeAt } from '@core/topology/lookup';
import type { ElementKey, Topology, TopologyNode } from '@core/topology/model';
import { outputOf } from '@core/topology/outputs';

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
