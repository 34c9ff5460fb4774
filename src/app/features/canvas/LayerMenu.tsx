import { Check, Layers, RotateCcw } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactElement } from 'react';
import { drawsPaths, LAYER_TEXTS, LAYERS, MOST_NODES_WITH_PATHS, sizeOfLayer, type Layer } from '@core/diagram/layers';
import { ICONS, type Colour } from '@core/diagram/look';
import type { Badge } from '@core/diagram/diagram';
import type { Topology } from '@core/model/model';
import { Button } from '../../ui/Button';
import { Menu, MenuItem, MenuSeparator } from '../../ui/Menu';
import { Glyph } from './Glyph';
import './layer-menu.css';

/** The icon and the colour that a layer's parts have on the canvas, so that the menu is their legend too. */
const SIGNS: Record<Layer, readonly [Badge['icon'], Colour]> = {
  starts: ['trigger', 'success'],
  uses: ['store', 'info'],
  files: ['file', 'info'],
  controls: ['orchestrator', 'kind-orchestrator'],
  failure: ['failure', 'error'],
  hooks: ['hook', 'text-muted'],
  frames: ['frame', 'text-muted'],
};

interface LayerMenuProps {
  readonly topology: Topology;
  readonly layers: readonly Layer[];
  readonly onToggle: (layer: Layer) => void;
  /** Absent while there is nothing to go back to. */
  readonly onReset?: () => void;
}

function LayerItem({ topology, layers, onToggle, layer }: LayerMenuProps & { readonly layer: Layer }): ReactElement {
  const { cards, lines, frames } = sizeOfLayer(topology, layer);
  const count = cards || lines || frames;
  const [icon, colour] = SIGNS[layer];
  return (
    <DropdownMenu.CheckboxItem
      className="menu-item layer-item"
      checked={layers.includes(layer)}
      onCheckedChange={() => onToggle(layer)}
      // The menu stays open, so that several can be tried in a row.
      onSelect={(event) => event.preventDefault()}
    >
      <i className="layer-box">
        <Check />
      </i>
      <span>
        {LAYER_TEXTS[layer].title}
        <small>
          {layer === 'files' && !drawsPaths(topology)
            ? `No paths are drawn above ${MOST_NODES_WITH_PATHS} nodes`
            : LAYER_TEXTS[layer].shows}
        </small>
      </span>
      <i className="layer-count">
        {count || 'none'}
        <Glyph shapes={ICONS[icon]} size={14} colour={colour} />
      </i>
    </DropdownMenu.CheckboxItem>
  );
}

export function LayerMenu(props: LayerMenuProps): ReactElement {
  return (
    <Menu
      align="end"
      trigger={
        <Button tone="quiet" icon={Layers}>
          Layers
        </Button>
      }
    >
      {LAYERS.map((layer) => (
        <LayerItem key={layer} {...props} layer={layer} />
      ))}
      {props.onReset && (
        <>
          <MenuSeparator />
          <MenuItem icon={RotateCcw} onSelect={props.onReset}>
            Show what fits each document
          </MenuItem>
        </>
      )}
    </Menu>
  );
}
