import { syntaxErrors } from '@core/model/reading';
import { fieldsOf } from '@core/model/fields';
import type { Topology } from '@core/model/model';
import { printFindings } from './findings';
import { loadEach } from './load';
import { asJson, EXIT, type ExitCode, type Terminal } from './terminal';

function graphOf({ language, name, nodes, edges, schemas }: Topology): object {
  return {
    format: language.id,
    name: name ?? null,
    nodes: nodes.map((node) => ({ id: node.name, kind: node.kind })),
    edges: edges.map(({ from, to, when, max, onError }) => ({
      from,
      to,
      when: when ?? null,
      max: max ?? null,
      onError,
    })),
    schemas: schemas.map((named) => ({ name: named.name, fields: fieldsOf(named.schema).map((field) => field.name) })),
  };
}

export async function inspectFiles(files: readonly string[], terminal: Terminal): Promise<ExitCode> {
  let allSound = true;
  const { results, allRead } = await loadEach(files, terminal, (file, reading) => {
    const errors = syntaxErrors(reading);
    allSound &&= errors.length === 0;
    terminal.err(printFindings(file, reading, errors));
    return { file, ...graphOf(reading.topology) };
  });
  terminal.out(asJson(results));
  if (!allRead) return EXIT.misuse;
  return allSound ? EXIT.fine : EXIT.found;
}
