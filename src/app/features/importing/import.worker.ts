import { expose } from 'comlink';
import { convert, type Conversion } from '@core/document/convert';
import { importFiles } from '@core/document/convert/import';
import { read } from '@core/document/read';
import type { GivenFile } from '@core/imports/source';
import { isRefusal, type Refusal } from '@core/model/command';
import type { FormatId } from '@core/model/model';

export interface ImportResult extends Conversion {
  readonly name: string;
  readonly nodeCount: number;
  readonly edgeCount: number;
  /** The same in the format of the open document, with a report of that further step. */
  readonly toAdd?: Conversion;
}

const importer = {
  import(files: readonly GivenFile[], openFormat: FormatId | undefined): ImportResult | Refusal {
    const conversion = importFiles(files);
    if (isRefusal(conversion)) return conversion;
    const reading = read(conversion.source);
    const { name = 'imported', nodes, edges } = reading.topology;
    const toAdd = openFormat && convert(reading, openFormat);
    return { ...conversion, name, nodeCount: nodes.length, edgeCount: edges.length, toAdd };
  },
};

export type Importer = typeof importer;
expose(importer);
