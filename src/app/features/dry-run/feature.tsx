import { messageOf } from '../../ui/notices';
import type { Feature } from '../../workspace/feature';
import { addFileTaker } from '../../workspace/file-takers';
import { DRY_RUN_ACTIONS } from './actions';
import { followServedLog, takeIfLog } from './real-run/sources';

export const DRY_RUN: Feature = {
  actions: DRY_RUN_ACTIONS,
  start: (workspace) => addFileTaker(workspace, (file, handle) => takeIfLog(workspace, file, handle)),
  ready(workspace) {
    followServedLog(workspace).catch((error: unknown) =>
      workspace.needs.notify(`The log cannot be followed. ${messageOf(error)}`, 'error'),
    );
  },
};
