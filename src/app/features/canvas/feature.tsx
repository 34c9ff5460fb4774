import { Layers, Map, Maximize, ZoomIn, ZoomOut } from 'lucide-react';
import { LAYER_TEXTS, LAYERS } from '@core/diagram/layers';
import { LayoutDown, LayoutRight } from '../../ui/diagram-icons';
import { togglePreference } from '../../ui/preferences';
import type { Action } from '../../workspace/actions/action';
import type { Feature } from '../../workspace/feature';
import { toggleLayer } from '../../workspace/layers';
import { layOut } from '../../workspace/layout';
import type { DocumentState } from '../../workspace/state';
import { fitDiagram, zoomIn, zoomOut } from './viewport';

const hasCards = ({ diagram }: DocumentState): boolean => diagram.cards.length > 0;

export const CANVAS: Feature = {
  actions: [
    {
      id: 'layout.down',
      label: 'Lay out top to bottom',
      icon: LayoutDown,
      enabled: hasCards,
      run: (doc) => layOut(doc, { direction: 'down' }),
    },
    {
      id: 'layout.right',
      label: 'Lay out left to right',
      icon: LayoutRight,
      enabled: hasCards,
      run: (doc) => layOut(doc, { direction: 'right' }),
    },
    { id: 'view.fit', label: 'Fit to view', icon: Maximize, keys: ['F'], enabled: hasCards, run: fitDiagram },
    { id: 'view.zoomIn', label: 'Zoom in', icon: ZoomIn, keys: ['+', '='], run: zoomIn },
    { id: 'view.zoomOut', label: 'Zoom out', icon: ZoomOut, keys: ['-'], run: zoomOut },
    ...LAYERS.map((layer): Action => ({
      id: `layer.${layer}`,
      label: `Layer: ${LAYER_TEXTS[layer].title}`,
      icon: Layers,
      run: (doc) => toggleLayer(doc, layer),
    })),
    { id: 'view.minimap', label: 'Minimap', icon: Map, run: () => togglePreference('showMinimap') },
  ],
};
