import type { ReactElement } from 'react';
import { listed } from '@core/base/text/wording';
import {
  setSharedFlag,
  setSharedItems,
  setSharedValue,
  sharedValue,
  type SharedRow,
} from '@core/commands/shared-fields';
import { asList } from '@core/model/entries';
import { DOCUMENT, type TopologyNode } from '@core/model/model';
import { dispatch } from '../../workspace/dispatch';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { choicesFor } from './choices';
import { ValueControl } from './ValueControl';

interface SharedControlProps {
  readonly id: string;
  readonly nodes: readonly TopologyNode[];
  readonly row: SharedRow;
}

/** One control for a field of one or more nodes. */
export function SharedControl({ id, nodes, row }: SharedControlProps): ReactElement {
  const doc = useDocument();
  const topology = useDocumentState((state) => state.topology);
  const keys = nodes.map(({ key }) => key);
  const { inSome, ...shared } = sharedValue(nodes, row);
  return (
    <>
      <ValueControl
        {...shared}
        id={id}
        row={row}
        choices={[...inSome, ...choicesFor(topology, row, DOCUMENT)]}
        onText={(text, gesture) =>
          dispatch(doc, setSharedValue(keys, row, text), { gesture, quiet: gesture !== undefined })
        }
        onItems={(items) => dispatch(doc, setSharedItems(keys, row, asList(shared.value), items), { quiet: true })}
        onFlag={(isOn) => dispatch(doc, setSharedFlag(keys, row, isOn))}
      />
      {inSome.length > 0 && <p className="hint">Mixed: some also have {listed(inSome, 'and', 6)}.</p>}
    </>
  );
}
