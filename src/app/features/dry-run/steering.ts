import type { Branch } from '@core/dry-run/walkthrough';
import { messageOf } from '../../ui/notices';
import type { OpenDocument } from '../../workspace/open-document';
import { engineFor } from './engine';
import { sessionOf } from './session';

/**
 * Lets the node that is due succeed, along `branch` if there is one, with as much of the form as that allows. What the
 * user typed is never replaced by a sample: if it would be refused, it stays in the form and the panel says why.
 */
export async function succeed(doc: OpenDocument, branch?: Branch): Promise<void> {
  const session = sessionOf(doc);
  const { view, position, basis, answer } = session.state;
  if (!view?.question || basis?.position !== position) return;
  const { speaksFor, suggestion, success } = view.question;
  const taking = branch?.response ?? success;
  const given = answer === undefined ? suggestion : answer;
  try {
    const { response, fault } = await engineFor(doc)((engine) =>
      engine.steer(basis.source, { node: speaksFor.name, edge: branch?.key, taking }, given),
    );
    if (session.state.position !== position || session.state.answer !== answer) return;
    if (fault === undefined) session.step(response);
    else if (answer === undefined) session.step(taking);
    else session.store.setState({ answer: response, problem: `This response would be refused. ${fault}` });
  } catch (error) {
    session.store.setState({ problem: `The response could not be checked. ${messageOf(error)}` });
  }
}
