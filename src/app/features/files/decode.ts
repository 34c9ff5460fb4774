import { LIMIT_MESSAGES, LIMITS } from '@core/base/limits';
import { messageOf } from '../../ui/notices';

/** The exact text, byte-order mark included. It throws the reason if there is none. */
export async function decode(file: Blob): Promise<string> {
  if (file.size > LIMITS.fileBytes) throw new Error(LIMIT_MESSAGES.fileBytes);
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Error('It is not UTF-8 text. Save it as UTF-8 and try again.');
  }
}

/** As `decode`, with the file's name in the reason. */
export const textOf = (file: File): Promise<string> =>
  decode(file).catch((error: unknown) => {
    throw new Error(`${file.name} was not opened. ${messageOf(error)}`);
  });
