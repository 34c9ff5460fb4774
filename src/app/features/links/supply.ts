import { textOf } from '../files/decode';
import { changeSource, type ChangeOptions } from '../../workspace/dispatch';
import type { OpenDocument } from '../../workspace/open-document';
import { messageOf, notify } from '../../ui/notices';

/** Sets the text of linked files. Returns the reason if it was refused. */
export function setLinkedFiles(
  doc: OpenDocument,
  texts: readonly (readonly [path: string, text: string])[],
  options?: ChangeOptions,
): string | undefined {
  const { source } = doc.state().reading;
  return changeSource(doc, { ...source, files: new Map([...source.files, ...texts]) }, options);
}

/** One file stands for `path`, whatever its name. Of several, each stands for the missing link that ends in its name. */
export async function supplyFiles(doc: OpenDocument, files: readonly File[], path: string): Promise<void> {
  const { links, source } = doc.state().reading;
  const linkFor = ({ name }: File): string | undefined =>
    files.length === 1 ? path : links.find((link) => !source.files.has(link) && link.split('/').at(-1) === name);
  try {
    const wanted = files.flatMap((file) => {
      const link = linkFor(file);
      return link === undefined ? [] : [textOf(file).then((text) => [link, text] as const)];
    });
    setLinkedFiles(doc, await Promise.all(wanted));
    if (wanted.length < files.length) notify('Files that no missing link names were left out.', 'error');
  } catch (error) {
    notify(messageOf(error), 'error');
  }
}
