import { expose } from 'comlink';
import type { Conversion } from '@core/document/convert';
import { convertForExport, type ExportOptions } from '@core/document/convert/portable';
import { nextCommands, type NextCommand } from '@core/document/convert/next-commands';
import { read } from '@core/document/read';
import type { Source } from '@core/model/reading';
import type { FormatId } from '@core/model/model';

export interface Exported extends Conversion {
  readonly commands: readonly NextCommand[];
}

const exporter = {
  export(source: Source, format: FormatId, options: ExportOptions, fileName: string): Exported {
    const conversion = convertForExport(read(source), format, options);
    return { ...conversion, commands: conversion.isUnportable ? [] : nextCommands(conversion.source, fileName) };
  },
};

export type Exporter = typeof exporter;
expose(exporter);
