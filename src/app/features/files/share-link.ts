import { pack, unpack } from '@core/document/archive/packed';
import { packReview, unpackReview, type SharedDocument } from '@core/document/archive/packed-review';
import { LIMITS } from '@core/base/limits';

// A link ends in `#share=VERSION.LENGTH.DATA`. The length tells a link that was cut off from one that is damaged.

/** The document is in the fragment, which a browser sends to no server. */
const SHARE_MARK = '#share=';
/** A link to a document keeps the first version, which every release can open. */
const VERSIONS = { document: 1, review: 2 };
/** Chromium opens no address longer than 2 MiB. */
const MOST_CHARACTERS = 2_000_000;
/** Deflate grows by about 1,000 times at most, so one step cannot go far past the limit. */
const STEP_BYTES = 1024;

const CUT_OFF =
  'The link is cut off, as mail and chat programs do to long ones. Ask for the whole link, or for the file.';
const DAMAGED = 'The link is damaged: it was changed on its way here. Ask for it again, or for the file.';
const TOO_LARGE = 'The document in the link is larger than the limit of 10 MB.';

export const isShareLink = (address: string): boolean => /^https?:\/\/[^\s#]*#share(?:=\S*)?$/.test(address);

export const isReviewLink = (address: string): boolean =>
  isShareLink(address) && address.includes(`${SHARE_MARK}${VERSIONS.review}.`);

export async function linkTo({ review, ...document }: SharedDocument, page: string): Promise<string> {
  const packed = new Blob([review ? packReview(document, review) : pack(document)]);
  if (packed.size > LIMITS.fileBytes) throw new Error(TOO_LARGE);
  const compressed = await new Response(packed.stream().pipeThrough(new CompressionStream('deflate'))).arrayBuffer();
  const data = btoa(Array.from(new Uint8Array(compressed), (byte) => String.fromCharCode(byte)).join(''))
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replaceAll('=', '');
  if (data.length > MOST_CHARACTERS)
    throw new Error('The link would be longer than the limit of 2,000,000 characters.');
  // A last letter keeps programs that find links in text from leaving out a final `-` or `_`.
  return `${page}${SHARE_MARK}${review ? VERSIONS.review : VERSIONS.document}.${data.length}.${data}z`;
}

/** Undefined past the limit, where it stops unpacking. The format has a checksum, so damage throws. */
async function inflate(data: string): Promise<string | undefined> {
  const binary = atob(data.replaceAll('-', '+').replaceAll('_', '/'));
  let at = 0;
  const steps = new ReadableStream<BufferSource>({
    pull(controller) {
      if (at >= binary.length) return controller.close();
      controller.enqueue(Uint8Array.from(binary.slice(at, (at += STEP_BYTES)), (character) => character.charCodeAt(0)));
    },
  });
  const reader = steps.pipeThrough(new DecompressionStream('deflate')).getReader();
  const pieces: BlobPart[] = [];
  let size = 0;
  for (let step = await reader.read(); !step.done; step = await reader.read()) {
    size += step.value.length;
    if (size > LIMITS.fileBytes) return reader.cancel().then(() => undefined);
    pieces.push(step.value);
  }
  return new Blob(pieces).text();
}

/** Throws a message for the reader if the link holds no document. */
export async function documentIn(link: string): Promise<SharedDocument> {
  const fragment = link.split(SHARE_MARK)[1] ?? '';
  const [, version, length, data = ''] = /^(\d+)\.(\d+)\.(.*)$/.exec(fragment) ?? [];
  if (Number(/^\d+/.exec(fragment)) > VERSIONS.review)
    throw new Error('The link was made by a later version of Topology Designer. Update this one to open it.');
  if (version === undefined) throw new Error(/^[\d.]*$/.test(fragment) ? CUT_OFF : DAMAGED);
  if (data.length < Number(length)) throw new Error(CUT_OFF);
  const open = Number(version) === VERSIONS.review ? unpackReview : unpack;
  const document = await inflate(data.slice(0, Number(length)))
    .then((packed) => (packed === undefined ? undefined : open(packed)))
    .catch(() => Promise.reject(new Error(DAMAGED)));
  if (!document) throw new Error(TOO_LARGE);
  return document;
}
