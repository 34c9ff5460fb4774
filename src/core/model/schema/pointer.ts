// A `$ref` within one document is a JSON Pointer (RFC 6901) in a URI fragment.
import { isJsonArray, type JsonSchema } from '../json';
import { valueAt, type JsonPath } from './json-path';

function decodeStep(step: string): string {
  let plain = step;
  try {
    plain = decodeURIComponent(step);
  } catch {
    // A lone `%` stands for itself.
  }
  return plain.replaceAll('~1', '/').replaceAll('~0', '~');
}

const NOT_IN_URI = /%(?![\da-f]{2})|[^\w.~:/?#@!$&'()*+,;=%[\]-]|(?<=#.*)[#[\]]/giu;

/** The reference with each character escaped that a URI cannot hold. */
export const asUri = (reference: string): string =>
  reference.replace(NOT_IN_URI, (char) => encodeURIComponent(char.replace(/\p{Cs}/u, '\uFFFD')));

export const encodeStep = (name: string): string =>
  asUri(`#${name.replaceAll('~', '~0').replaceAll('/', '~1').replaceAll('%', '%25')}`).slice(1);

/** The steps of `#/$defs/a`. Undefined for a reference to an anchor or to another document. */
export const pointerSteps = (reference: string): string[] | undefined =>
  reference === '#' || reference.startsWith('#/') ? reference.split('/').slice(1).map(decodeStep) : undefined;

export const withPointerStep = (reference: string, index: number, name: string): string =>
  reference
    .split('/')
    .with(index + 1, encodeStep(name))
    .join('/');

/** The path that the steps take through `root`, if it leads somewhere. */
export function pathAlong(root: JsonSchema | undefined, steps: readonly string[]): JsonPath | undefined {
  const path: (string | number)[] = [];
  let current = root;
  for (const step of steps) {
    const next = isJsonArray(current) ? Number(step) : step;
    current = valueAt(current, [next]);
    path.push(next);
  }
  return current === undefined ? undefined : path;
}
