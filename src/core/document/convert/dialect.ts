import { linkPath, type Reading } from '../../model/reading';
import type { Entry, FormatId, Topology } from '../../model/model';
import { languageOf } from '../languages';
import { spellingToCarry } from './spelling';

/** Another format cannot follow an `include`, so what one brought in becomes the topology's own. */
export function withIncludesInlined(topology: Topology, files: ReadonlySet<string>): Topology {
  if (files.size === 0) return topology;
  const own = <T extends { file?: string }>(elements: readonly T[]): T[] =>
    elements.map((element) => ({ ...element, file: undefined }));
  const isResolved = ({ key, name, file }: Entry): boolean =>
    key === 'include' && files.has(linkPath(name ?? '', file));
  const { nodes, edges, schemas, sections } = topology;
  return {
    ...topology,
    nodes: own(nodes),
    edges: own(edges),
    schemas: own(schemas),
    sections: own(sections.filter((section) => !isResolved(section))),
  };
}

/** The topology of a reading, as the other format should hold it. */
export function inFormat(reading: Reading, format: FormatId): Topology {
  const { topology, source, links } = reading;
  const language = languageOf(format);
  if (language === topology.language) return topology;
  const whole = withIncludesInlined(topology, new Set(links.filter((link) => source.files.has(link))));
  return {
    ...language.exchange.withDefaults(topology.language.exchange.withoutDefaults(whole)),
    language,
    spelling: spellingToCarry(reading),
  };
}
