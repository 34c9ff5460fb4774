import { Copy, Download } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { useCallback, useEffect, useMemo, useState, type ReactElement } from 'react';
import { EXPORT_TARGETS } from '@core/exports';
import { sceneOf } from '../canvas/scene';
import { download } from '../files/download';
import { useTheme } from '../../ui/preferences';
import { useDocumentState } from '../../workspace/hooks';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { messageOf, notify } from '../../ui/notices';
import { loadFontFaces, pngOf, pngSize, svgOf, svgUrl, type Svg } from './render';
import './pictures.css';

const SVG = { name: 'SVG', ending: 'svg', hint: 'Sharp at any size, with its fonts inside.', print: undefined };
const PNG = { name: 'PNG', ending: 'png', hint: '', print: undefined };
const FORMATS = [SVG, PNG, ...EXPORT_TARGETS];

function pngHint({ size }: Svg): string {
  const { width, height, scale } = pngSize(size);
  const shrunk = ` It is shrunk to ${Math.ceil(scale * 100)}% to fit a browser's largest image: SVG keeps all detail.`;
  return `${width} × ${height} pixels.${scale < 1 ? shrunk : ''}`;
}

/** Undefined while they load, and empty if they could not be loaded. */
function useFontFaces(): string | undefined {
  const [fontFaces, setFontFaces] = useState<string>();
  useEffect(() => {
    loadFontFaces().then(setFontFaces, () => {
      notify('The fonts could not be loaded, so the picture uses those of the machine that shows it.', 'error');
      setFontFaces('');
    });
  }, []);
  return fontFaces;
}

function Preview({ svg }: { readonly svg: Svg }): ReactElement {
  const show = useCallback(
    (image: HTMLImageElement) => {
      image.src = svgUrl(svg);
      return () => URL.revokeObjectURL(image.src);
    },
    [svg],
  );
  return <img ref={show} alt="The whole graph" />;
}

export default function PictureDialog({ onClose }: { readonly onClose: () => void }): ReactElement {
  const topology = useDocumentState((state) => state.topology);
  const scene = useDocumentState(sceneOf);
  const fileName = useDocumentState((state) => state.fileName);
  const theme = useTheme();
  const [format, setFormat] = useState<(typeof FORMATS)[number]>(SVG);
  const fontFaces = useFontFaces();
  const svg = useMemo(
    () => (fontFaces === undefined ? undefined : svgOf(topology, scene, theme, fontFaces)),
    [topology, scene, theme, fontFaces],
  );
  const text = useMemo(
    () => format.print?.(topology, scene.arrangement.direction, scene.diagram),
    [format, topology, scene],
  );

  // A click may come before the fonts do.
  const finishedSvg = async (): Promise<Svg> => svg ?? svgOf(topology, scene, theme, await loadFontFaces());

  async function save(): Promise<void> {
    const content = format === PNG ? await pngOf(await finishedSvg()) : (text ?? (await finishedSvg()).text);
    download(`${fileName.replace(/\.\w+$/, '')}.${format.ending}`, content);
  }
  async function copy(): Promise<void> {
    if (format === PNG)
      await navigator.clipboard.write([new ClipboardItem({ 'image/png': finishedSvg().then(pngOf) })]);
    else await navigator.clipboard.writeText(text ?? (await finishedSvg()).text);
    notify(`Copied as ${format.name}.`);
  }
  const notifyError = (error: unknown): void => notify(`The picture was not exported. ${messageOf(error)}`, 'error');

  const footer = (
    <>
      <span className="hint spacer">{format === PNG && svg ? pngHint(svg) : format.hint}</span>
      <Button icon={Copy} onClick={() => copy().catch(notifyError)}>
        Copy
      </Button>
      <Button icon={Download} tone="primary" autoFocus onClick={() => save().catch(notifyError)}>
        Download {format.name}
      </Button>
    </>
  );
  return (
    <Dialog
      title="Export a picture"
      description="The whole graph, whatever the zoom. Prompts are not in it."
      size="large"
      onClose={onClose}
      footer={footer}
    >
      <Tabs.Root
        className="picture-formats"
        value={format.name}
        onValueChange={(chosen) => setFormat(FORMATS.find(({ name }) => name === chosen) ?? SVG)}
      >
        <Tabs.List className="tabs" aria-label="Format">
          {FORMATS.map(({ name }) => (
            <Tabs.Trigger key={name} value={name}>
              {name}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        <Tabs.Content value={format.name} className="picture-preview">
          {text === undefined ? svg && <Preview svg={svg} /> : <pre>{text}</pre>}
        </Tabs.Content>
      </Tabs.Root>
    </Dialog>
  );
}
