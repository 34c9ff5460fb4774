import type { Feature } from '../../workspace/feature';
import { createDraftStore } from './draft-store';
import { SchemaDialogs } from './SchemaDialogs';

export const SCHEMAS: Feature = {
  // From the start, so that a kept draft follows a rename made before the studio is first opened.
  attach: (doc) => doc.part(createDraftStore),
  Overlay: SchemaDialogs,
};
