import { expose } from 'comlink';
import { convert, type Conversion, type ConvertOptions } from '@core/convert';
import { nextCommands, type NextCommand } from '@core/convert/next-commands';
import { read } from '@core/formats';
import type { Source } from '@core/formats/format';
import type { FormatId } from '@core/topology/model';

export interface Exported extends Conversion {
  readonly commands: readonly NextCommand[];
}

const exporter = {
  export(source: Source, format: FormatId, options: ConvertOptions, fileName: string): Exported {
    const conversion = convert(read(source), format, options);
    return { ...conversion, commands: nextCommands(conversion.source, fileName) };
  },
};

export type Exporter = typeof exporter;
expose(exporter);
