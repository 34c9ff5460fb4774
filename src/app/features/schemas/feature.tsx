import type { Feature } from '../../workspace/feature';
import { resumeDrafts } from './drafts';
import { SchemaDialogs } from './SchemaDialogs';

export const SCHEMAS: Feature = {
  // From the start, so that a kept draft follows a rename made before the studio is first opened.
  attach: resumeDrafts,
  Overlay: SchemaDialogs,
};
