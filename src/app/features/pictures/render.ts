import interUrl from '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?url';
import monoUrl from '@fontsource-variable/jetbrains-mono/files/jetbrains-mono-latin-wght-normal.woff2?url';
import { printMarkup } from '@core/pictures/markup';
import { paletteOf, type Theme } from '@core/pictures/palette';
import { pictureOf } from '@core/pictures/picture';
import { draw, svgElement } from '@core/pictures/svg';
import type { Size } from '@core/diagram/geometry';
import type { Topology } from '@core/model/model';
import type { Scene } from '../canvas/scene';

const FONTS = { 'Inter Variable': interUrl, 'JetBrains Mono Variable': monoUrl };

async function fontFace([family, url]: [string, string]): Promise<string> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`The font ${family} could not be loaded.`);
  const bytes = Array.from(new Uint8Array(await response.arrayBuffer()), (byte) => String.fromCharCode(byte));
  const source = `url(data:font/woff2;base64,${btoa(bytes.join(''))})`;
  return `@font-face{font-family:'${family}';font-weight:100 900;src:${source}}`;
}

/** An image cannot use the page's fonts, so it holds its own. */
export const loadFontFaces = async (): Promise<string> =>
  (await Promise.all(Object.entries(FONTS).map(fontFace))).join('');

export interface Svg {
  readonly text: string;
  readonly size: Size;
}

export function svgOf(topology: Topology, scene: Scene, theme: Theme, fontFaces: string): Svg {
  const [picture, colour] = [pictureOf(topology, scene.diagram), paletteOf(theme)];
  const drawing = draw(picture, scene, colour);
  return { text: `${printMarkup(svgElement(picture, drawing, colour, fontFaces))}\n`, size: drawing.bounds };
}

export const svgUrl = ({ text }: Svg): string => URL.createObjectURL(new Blob([text], { type: 'image/svg+xml' }));

const SHARP = 2;
/** The largest canvas that desktop browsers all make. */
const MOST = { side: 16_384, pixels: 8192 ** 2 };

export function pngSize({ width, height }: Size): Size & { readonly scale: number } {
  const scale = Math.min(SHARP, MOST.side / Math.max(width, height), Math.sqrt(MOST.pixels / (width * height)));
  return { width: Math.max(1, Math.floor(width * scale)), height: Math.max(1, Math.floor(height * scale)), scale };
}

export async function pngOf(svg: Svg): Promise<Blob> {
  const image = Object.assign(new Image(), { src: svgUrl(svg) });
  try {
    await image.decode();
    const { width, height } = pngSize(svg.size);
    const canvas = new OffscreenCanvas(width, height);
    canvas.getContext('2d')?.drawImage(image, 0, 0, width, height);
    return await canvas.convertToBlob();
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
