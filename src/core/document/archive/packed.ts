import { isFormatId } from '../languages';
import { MAIN_FILE, sourceOf, textsOf } from '../texts';
import type { Source } from '../../model/reading';
import type { Arrangement, Route } from '../../diagram/arrangement';
import type { Point } from '../../diagram/geometry';
import { parseLayout, printLayout } from '../../diagram/layout-file';

export interface WholeDocument {
  readonly fileName: string;
  readonly source: Source;
  readonly arrangement: Arrangement;
}

/** A source as it is stored, with its side files among its files under the paths that stand for them. */
export type StoredSource = Omit<Source, 'scenarios' | 'review'>;

export function toStoredSource(source: Source): StoredSource {
  const files = new Map(textsOf(source));
  files.delete(MAIN_FILE);
  return { format: source.format, text: source.text, files };
}

export const fromStoredSource = ({ format, text, files }: StoredSource): Source =>
  sourceOf(format, new Map(files).set(MAIN_FILE, text));

const rounded = ({ x, y }: Point): Point => ({ x: Math.round(x * 10) / 10, y: Math.round(y * 10) / 10 });

/** A document as one text. Whoever stores it gives it a version, and a change here needs a new one. */
export function pack({ fileName, source, arrangement }: WholeDocument): string {
  const { format, text, files } = toStoredSource(source);
  const routes = [...arrangement.routes].map(([key, { points, label }]) => [
    key,
    { points: points.map(rounded), label: label && rounded(label) },
  ]);
  return JSON.stringify({ fileName, format, text, files: [...files], layout: printLayout(arrangement), routes });
}

const isText = (value: unknown): value is string => typeof value === 'string';
const isCoordinate = (value: unknown): boolean => typeof value === 'number' && Math.abs(value) < 1e7;
const isPoint = (value: unknown): boolean => [Object(value).x, Object(value).y].every(isCoordinate);

function isRoute(value: unknown): value is Route {
  const { points, label } = Object(value);
  return Array.isArray(points) && points.length > 1 && points.every(isPoint) && (label === undefined || isPoint(label));
}

function isPairs<T>(value: unknown, isItem: (item: unknown) => item is T): value is [string, T][] {
  return Array.isArray(value) && value.every((pair) => Array.isArray(pair) && isText(pair[0]) && isItem(pair[1]));
}

/** Throws on anything that `pack` cannot have made, since a link can come from anyone. */
export function unpack(packed: string): WholeDocument {
  const { fileName, format, text, files, layout, routes } = Object(JSON.parse(packed));
  const places = isText(layout) ? parseLayout(layout) : undefined;
  const isWhole = places && isText(fileName) && isText(text) && isPairs(files, isText) && isPairs(routes, isRoute);
  if (!isWhole || !isFormatId(format)) throw new Error('This is not a packed document.');
  return {
    fileName,
    source: fromStoredSource({ format, text, files: new Map(files) }),
    arrangement: { ...places, routes: new Map(routes) },
  };
}
