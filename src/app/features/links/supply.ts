import { textOf } from '../files/open';
import type { ChangeOptions } from '../../workspace/dispatch';
import { changeSource, designer } from '../../workspace/legacy';
import { messageOf, notify } from '../../ui/notices';

/** Sets the text of linked files. Returns the reason if it was refused. */
export function setLinkedFiles(
  texts: readonly (readonly [path: string, text: string])[],
  options?: ChangeOptions,
): string | undefined {
  const { source } = designer().reading;
  return changeSource({ ...source, files: new Map([...source.files, ...texts]) }, options);
}

/** One file stands for `path`, whatever its name. Of several, each stands for the missing link that ends in its name. */
export async function supplyFiles(files: readonly File[], path: string): Promise<void> {
  const { links, source } = designer().reading;
  const linkFor = ({ name }: File): string | undefined =>
    files.length === 1 ? path : links.find((link) => !source.files.has(link) && link.split('/').at(-1) === name);
  try {
    const wanted = files.flatMap((file) => {
      const link = linkFor(file);
      return link === undefined ? [] : [textOf(file).then((text) => [link, text] as const)];
    });
    setLinkedFiles(await Promise.all(wanted));
    if (wanted.length < files.length) notify('Files that no missing link names were left out.', 'error');
  } catch (error) {
    notify(messageOf(error), 'error');
  }
}
