import { expose } from 'comlink';
import { convert, type Conversion } from '@core/document/convert';
import { convertForExport } from '@core/document/convert/portable';
import { nextCommands, type NextCommand } from '@core/document/convert/next-commands';
import type { Target } from '@core/document/convert/targets';
import { exportFolder } from '@core/document/folder';
import { read } from '@core/document/read';
import type { FormatId } from '@core/model/model';
import type { Source } from '@core/model/reading';
import { createReader } from '../../workspace/workers/reader';

export interface Exported extends Conversion {
  readonly commands: readonly NextCommand[];
}

const readNext = createReader();

const exporter = {
  convert: (source: Source, to: FormatId): Source => convert(readNext(source), to).source,

  export(source: Source, { format, portable, isFolder }: Target, plain: boolean, fileName: string): Exported {
    if (isFolder) return exportFolder(read(source), { plain });
    const conversion = convertForExport(read(source), format, { plain, portable });
    return { ...conversion, commands: conversion.isUnportable ? [] : nextCommands(conversion.source, fileName) };
  },
};

export type Exporter = typeof exporter;
expose(exporter);
