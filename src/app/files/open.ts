import { blankSource, detectFormat, read } from '@core/formats';
import { NO_FILES, type Source } from '@core/formats/format';
import { LIMIT_MESSAGES, LIMITS } from '@core/limits';
import type { FormatId } from '@core/topology/model';
import { openDocument, type DocumentToOpen } from '../store/document';
import { messageOf, notify } from '../ui/notices';

export const ENDINGS: Record<FormatId, string> = { at: '.at', barnum: '.json' };

export function openOrTell(document: DocumentToOpen): void {
  const refusal = openDocument(document);
  if (refusal !== undefined) notify(`${document.fileName} was not opened. ${refusal}`, 'error');
}

export function openBlank(format: FormatId): void {
  openOrTell({ fileName: `untitled${ENDINGS[format]}`, source: blankSource(format) });
}

export function openText(text: string, fileName?: string): void {
  const format = detectFormat(fileName, text);
  openOrTell({ fileName: fileName ?? `pasted${ENDINGS[format]}`, source: { format, text, files: NO_FILES } });
}

export async function textOf(file: File): Promise<string> {
  if (file.size > LIMITS.fileBytes) throw new Error(`${file.name} was not opened. ${LIMIT_MESSAGES.fileBytes}`);
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Error(`${file.name} was not opened, because it is not UTF-8 text. Save it as UTF-8 and try again.`);
  }
}

/** A browser gives files without their folders, so a link is matched by its last part. */
function withLinkedFiles(source: Source, texts: ReadonlyMap<string, string>): Source {
  const found = read(source).links.flatMap((link) => {
    const text = source.files.has(link) ? undefined : texts.get(link.split('/').at(-1) ?? '');
    return text === undefined ? [] : [[link, text] as const];
  });
  return found.length === 0
    ? source
    : withLinkedFiles({ ...source, files: new Map([...source.files, ...found]) }, texts);
}

/** Opens one file, or of several the one that links the others. */
export async function openFiles(files: readonly File[]): Promise<void> {
  try {
    const texts = new Map(await Promise.all(files.map(async (file) => [file.name, await textOf(file)] as const)));
    const candidates = [...texts]
      .filter(([name]) => texts.size === 1 || /\.(?:at|json[c5]?)$/i.test(name))
      .map(([fileName, text]) => {
        const source = { format: detectFormat(fileName, text), text, files: NO_FILES };
        return { fileName, source: texts.size === 1 ? source : withLinkedFiles(source, texts) };
      });
    const [main] = candidates.toSorted((a, b) => b.source.files.size - a.source.files.size);
    if (!main) throw new Error('None of these is an .at file or a JSON config.');
    openOrTell(main);
    if (texts.size > main.source.files.size + 1)
      notify(`Opened ${main.fileName}. Files that it does not link were left out.`);
  } catch (error) {
    notify(messageOf(error), 'error');
  }
}

export const FILE_PICKER_ID = 'file-picker';
export const pickFiles = (): void => document.getElementById(FILE_PICKER_ID)?.click();
