import { createContext, useContext } from 'react';
import { useDocumentIfOpen, useStateIfOpen, useWorkspace } from '../hooks';
import { isEnabled, runAction, shortcutOf, type Action } from './action';

/** The actions of all features, as the shell has put them together. */
export const ActionsContext = createContext<readonly Action[]>([]);

export const useActions = (): readonly Action[] => useContext(ActionsContext);

export function actionWithId(actions: readonly Action[], id: string): Action {
  const action = actions.find((candidate) => candidate.id === id);
  if (!action) throw new Error(`There is no action "${id}".`);
  return action;
}

/** An action as a control shows it, tied to the document around that control. */
export interface BoundAction extends Pick<Action, 'label' | 'icon'> {
  readonly shortcut: string | undefined;
  readonly disabled: boolean;
  readonly run: () => void;
}

export function useAction(id: string): BoundAction {
  const [workspace, doc, action] = [useWorkspace(), useDocumentIfOpen(), actionWithId(useActions(), id)];
  const disabled = !(useStateIfOpen(() => isEnabled(action, doc)) ?? isEnabled(action, doc));
  const { label, icon } = action;
  return { label, icon, shortcut: shortcutOf(action), disabled, run: () => runAction(action, workspace, doc) };
}
