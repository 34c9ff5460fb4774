import { expose } from 'comlink';
import { convert, type Conversion, type ConvertOptions } from '@core/document/convert';
import { nextCommands, type NextCommand } from '@core/document/convert/next-commands';
import { read } from '@core/document/read';
import type { Source } from '@core/model/reading';
import type { FormatId } from '@core/model/model';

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
