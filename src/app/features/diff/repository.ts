import type { Version } from '@core/diff';
import { HISTORY_ROUTE, VERSION_ROUTE, type CommittedVersion, type DocumentHistory } from '@core/document/history';
import { detectFormat } from '@core/document/read';
import type { OpenDocument } from '../../workspace/open-document';
import { savingOf } from '../../workspace/saving/state';
import { call } from '../files/served';
import { versionOf } from './versions';

function ask<T>(doc: OpenDocument, route: string, parameters: Record<string, string> = {}): Promise<T> {
  const query = new URLSearchParams({ path: savingOf(doc).origin.servedPath ?? '', ...parameters });
  return call(location.href, `${route}?${query.toString()}`);
}

/** Undefined unless the command serves the document to this page. */
export async function historyOf(doc: OpenDocument): Promise<DocumentHistory | undefined> {
  const { file, origin } = savingOf(doc);
  return file && origin.servedPath !== undefined ? ask(doc, HISTORY_ROUTE) : undefined;
}

export interface GitVersion extends Version, Pick<CommittedVersion, 'forkPoint'> {}

export async function versionAt(doc: OpenDocument, commit: string, label: string): Promise<GitVersion> {
  const { text, files, forkPoint } = await ask<CommittedVersion>(doc, VERSION_ROUTE, { commit });
  const source = { format: detectFormat(doc.state().fileName, text), text, files: new Map(files) };
  return { ...versionOf(label, source), forkPoint };
}
